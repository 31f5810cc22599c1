//! Which vector instructions are in use.

use core::ffi::c_char;

use rasterbob_core::SimdLevel;

/// The vector instructions that drawing uses, named as `RASTERBOB_SIMD` names them: "scalar", "sse2",
/// "sse4.2", "avx2", "avx512", "neon" or "simd128". The string lasts for ever.
#[unsafe(no_mangle)]
pub extern "C" fn rasterbob_simd_level() -> *const c_char {
    let name = SimdLevel::current().name().as_bytes();
    let names = [c"sse2", c"sse4.2", c"avx2", c"avx512", c"neon", c"simd128"];
    names.into_iter().find(|known| known.to_bytes() == name).unwrap_or(c"scalar").as_ptr()
}
