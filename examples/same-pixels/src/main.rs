//! Prints the SIMD level in use, and then each scene's hash.

fn main() {
    println!("{}", rasterbob_core::SimdLevel::current());
    (0..same_pixels::scene_count())
        .for_each(|scene| println!("{}", same_pixels::scene_hash(scene)));
}
