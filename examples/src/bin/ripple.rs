//! A warp of your own: rings on water.

use rasterbob::effects::Warp;
use rasterbob::{Filter, Surface, Vec2, Xrgb8888, io};
use rasterbob_examples::{SIZE, draw_card};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut card = Surface::<Xrgb8888>::new(SIZE)?;
    draw_card(&mut card);

    let ripple = Warp::new(|at| {
        let away = at - Vec2::new(0.5, 0.5);
        let phase = (away.x * away.x + away.y * away.y).sqrt() * 12.0;
        // Two parabolas make a wave that vectorises, which `sin` would not.
        let saw = 2.0 * (phase - phase.floor()) - 1.0;
        at + away * (0.2 * saw * (1.0 - saw.abs()))
    });
    let mut screen = Surface::<Xrgb8888>::new(SIZE)?;
    ripple.draw(&mut screen, card.sprite().filter(Filter::Bilinear), card.visible());

    io::save("ripple.png", &screen)?;
    println!("wrote ripple.png");
    Ok(())
}
