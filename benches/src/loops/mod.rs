//! Each job as the obvious loop: safe Rust, special to its formats, left to the compiler.

/// A [`Draw`] whose body is compiled once for each SIMD level, and runs at `$level`.
macro_rules! compiled {
    ($level:expr, |$target:ident, $frame:pat_param| $body:expr) => {
        Box::new(move |$target: &mut $crate::Image, $frame: u32| {
            $level.vectorize(
                #[inline(always)]
                || $body,
            )
        })
    };
}

mod blit;
mod color;
mod effects;
mod sample;
#[cfg(feature = "peers")]
pub(crate) mod sweep;

use bytemuck::Pod;
use rasterbob_core::{Color, Filter, PixelFormat, SimdLevel};

use crate::{Draw, Job, Scan, Work, encode};

/// Gets ready to draw `work` with code compiled for `level`. At the scalar level that is whatever
/// an ordinary build gives, which on x86-64 may use SSE2.
///
/// # Panics
/// If it is an everyday job, which only libraries are timed at.
pub fn prepare(work: &Work, level: SimdLevel) -> Draw<'_> {
    match work.working_format().bits_per_pixel() {
        8 => prepare_in::<u8>(work, level),
        16 => prepare_in::<u16>(work, level),
        _ => prepare_in::<u32>(work, level),
    }
}

trait Pixel: Pod + Eq + Send + Sync {}
impl<P: Pod + Eq + Send + Sync> Pixel for P {}

fn pixel<P: Pixel>(format: PixelFormat, color: Color) -> P {
    bytemuck::pod_read_unaligned(&encode(format, color).to_le_bytes()[..size_of::<P>()])
}

fn prepare_in<P: Pixel>(work: &Work, level: SimdLevel) -> Draw<'_> {
    match &work.job {
        Job::Fill(color) if color.a < 255 => shade(work.format, *color, level),
        Job::Fill(color) => {
            let pixel: P = pixel(work.format, *color);
            compiled!(level, |target, _| target.pixels_mut().fill(pixel))
        }
        Job::Blit(blit) => blit::prepare::<P>(blit, work.format, level),
        Job::Draws(_) => panic!("everyday draws have no loop"),
        Job::Stretch(source) => match source.filter {
            Filter::Nearest => sample::stretch::<P>(&source.image, level),
            _ => sample::stretch_bilinear(&source.image, level),
        },
        Job::Rotate(..) => sample::rotate::<P>(work, level),
        Job::Quad(..) | Job::VortexMesh(_) | Job::Triangles(..) => sample::triangles(work, level),
        Job::Scan(search) => scan::<P>(search, level),
        Job::Anis(texture) => effects::anis(texture, work.size, level),
        Job::AnisTable => effects::anis_table(level),
        Job::Vortex(source) => effects::vortex(&source.image, level),
    }
}

fn shade(format: PixelFormat, color: Color, level: SimdLevel) -> Draw<'static> {
    let shade = encode(PixelFormat::PremulBgra8888, color);
    if format == PixelFormat::Rgb565 {
        return compiled!(level, |target, _| for pixel in target.pixels_mut() {
            *pixel = color::to_565(color::over(shade, color::from_565(*pixel)));
        });
    }
    compiled!(level, |target, _| for pixel in target.pixels_mut() {
        *pixel = color::over(shade, *pixel);
    })
}

fn scan<P: Pixel>(Scan { image, rect }: &Scan, level: SimdLevel) -> Draw<'_> {
    let [first, later] = [0, 1].map(|frame| pixel::<P>(image.format(), Scan::wanted(frame)));
    let columns = rect.left() as usize..rect.right() as usize;
    compiled!(level, |target, frame| {
        let wanted = if frame == 0 { first } else { later };
        let rows = image.pixels::<P>().chunks_exact(image.size().width as usize);
        let mut rows = rows.skip(rect.top() as usize).take(rect.height() as usize);
        #[allow(clippy::manual_contains, reason = "this is the loop that stops at the first hit")]
        let found = rows.any(|row| row[columns.clone()].iter().any(|&pixel| pixel == wanted));
        Scan::answer(target, found);
    })
}
