//! Instructions a pixel on a Cortex-M4, for rasterbob and for the obvious loop. See `run.sh`.
//!
//! It fails if the two give different bytes, or if rasterbob takes more on the large square.

#![no_std]
#![no_main]

mod art;
mod counter;
mod loops;

use core::array;
use core::hint::black_box;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use cortex_m_semihosting::{debug, heprintln, hprintln};
use rasterbob_core::{
    Bgra8888, Color, Coverage8, KnownFormat, PremulBgra8888, Rect, Rgb565, Rgb565Swapped, View,
    ViewMut, Xrgb8888,
};

use art::{Art, KEY};
use counter::Counter;
use loops::{STRIDE, Screen, Square};

const LARGE: usize = 64;
const SMALL: usize = 16;
const ROWS: usize = 72;

#[cortex_m_rt::entry]
fn main() -> ! {
    let timer = cortex_m::Peripherals::take().expect("nothing else takes them").SYST;
    let mut table = Table { counter: Counter::new(timer), behind: 0 };
    hprintln!("Instructions a pixel. The ratio is the loop's over rasterbob's.\n");
    hprintln!("| Draw             | Target        | Side | rasterbob |   Loop | Ratio |");
    hprintln!("| ---------------- | ------------- | ---: | --------: | -----: | ----: |");
    for side in [LARGE, SMALL] {
        let square = black_box(Square { left: 5, top: 3, side });
        draws::<Rgb565>(&mut table, "Rgb565", square);
        draws::<Rgb565Swapped>(&mut table, "Rgb565Swapped", square);
        draws::<Xrgb8888>(&mut table, "Xrgb8888", square);
    }
    if table.behind > 0 {
        heprintln!("\nDraws of side {} that take more than the loop: {}", LARGE, table.behind);
        exit(debug::EXIT_FAILURE);
    }
    exit(debug::EXIT_SUCCESS)
}

fn draws<F: Screen>(table: &mut Table, format: &str, square: Square) {
    let (art, side) = (&Art::<F>::new(square.side), square.side as u32);
    let at = (square.left as i32, square.top as i32);
    let rect = Rect::new(at.0, at.1, side, side);
    let (color, key) = black_box((Color::hex(0xd2691e), KEY));
    let veil = black_box(color.with_alpha(100));
    let picture = view::<F>(&art.picture, side);
    let keyed = view::<F>(&art.keyed, side).keyed(key);
    let mask = view::<Coverage8>(&art.mask, side);
    let premultiplied = view::<PremulBgra8888>(&art.premultiplied, side);
    let straight = view::<Bgra8888>(&art.straight, side);

    let draws: [Draw<'_, F>; _] = [
        ("fill", &|to| to.fill(rect, color), &|to| loops::fill::<F>(to, square, color)),
        ("copy", &|to| to.blit(picture, at), &|to| loops::copy::<F>(to, square, &art.picture)),
        ("keyed", &|to| to.blit(keyed, at), &|to| loops::keyed::<F>(to, square, &art.keyed, key)),
        ("mask", &|to| to.fill_mask(mask, at, color), &|to| {
            loops::mask::<F>(to, square, &art.mask, color);
        }),
        ("translucent fill", &|to| to.fill(rect, veil), &|to| {
            loops::translucent_fill::<F>(to, square, veil);
        }),
        ("premultiplied", &|to| to.blit(premultiplied, at), &|to| {
            loops::premultiplied::<F>(to, square, &art.premultiplied);
        }),
        ("straight", &|to| to.blit(straight, at), &|to| {
            loops::straight::<F>(to, square, &art.straight);
        }),
    ];
    for draw in draws {
        table.row(draw, format, square.side);
    }
}

fn view<F: KnownFormat>(pixels: &[impl Pod], side: u32) -> View<'_, F> {
    let pitch = side as usize * size_of_val(&pixels[0]);
    View::from_bytes(cast_slice(pixels), (side, side), pitch).expect("the art holds the square")
}

fn screen<F: Screen>(pixels: &mut [F::Word]) -> ViewMut<'_, F> {
    let (size, pitch) = ((STRIDE as u32, ROWS as u32), STRIDE * size_of::<F::Word>());
    ViewMut::from_bytes(cast_slice_mut(pixels), size, pitch).expect("the target is that large")
}

/// A name, rasterbob's way and the loop's.
type Draw<'a, F> =
    (&'a str, &'a dyn Fn(&mut ViewMut<'_, F>), &'a dyn Fn(&mut [<F as Screen>::Word]));

struct Table {
    counter: Counter,
    /// How many large draws take more than their loops.
    behind: u32,
}

impl Table {
    fn row<F: Screen>(&mut self, (name, ours, obvious): Draw<'_, F>, format: &str, side: usize) {
        let background: [_; STRIDE * ROWS] = array::from_fn(|at| F::pack(art::grain(!at)));
        let (mut drawn, mut expected) = (background, background);
        ours(&mut screen(&mut drawn));
        obvious(&mut expected);
        assert!(expected != background, "{name} on {format}: nothing was drawn");
        if let Some(at) = drawn.iter().zip(&expected).position(|(a, b)| a != b) {
            panic!("{name} on {format}: the bytes differ at {}, {}", at % STRIDE, at / STRIDE);
        }

        let mut screen = screen(&mut drawn);
        let ours = self.counter.count(&mut || ours(black_box(&mut screen)));
        let obvious = self.counter.count(&mut || obvious(black_box(&mut expected)));
        self.behind += u32::from(side == LARGE && ours > obvious);
        let [ours, obvious] = [ours, obvious].map(|count| count as f32 / (side * side) as f32);
        hprintln!(
            "| {:16} | {:13} | {:4} | {:9.2} | {:6.2} | {:5.2} |",
            name,
            format,
            side,
            ours,
            obvious,
            obvious / ours
        );
    }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    heprintln!("{}", info);
    exit(debug::EXIT_FAILURE)
}

fn exit(status: debug::ExitStatus) -> ! {
    loop {
        debug::exit(status);
    }
}
