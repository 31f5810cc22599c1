//! The frame. It neither knows nor cares whether it is drawn whole or in strips.

use rasterbob::{Angle, Color, Flip, Font, Rect, Rgb565Swapped, Stamp, Transform, ViewMut};

include!(concat!(env!("OUT_DIR"), "/art.rs"));

pub fn draw(screen: &mut ViewMut<'_, Rgb565Swapped>, tick: i32) {
    let cell = |number: i32| Rect::new(number % 8 * 16, number / 8 * 16, 16, 16);
    screen.clear(TILES_PALETTE[1]);
    screen.fill_circle((260, 50), 24, Color::hex(0xfff0a0));

    let ground = (12..15).flat_map(|row| (0..21).map(move |column| (column, row)));
    let tile = |(column, row)| {
        Stamp::new(cell(if row == 12 { 1 } else { 2 }), (column * 16 - tick % 16, row * 16))
    };
    screen.blit_parts(TILES.keyed(0).with_palette(TILES_PALETTE), ground.map(tile));

    let player = PLAYER.keyed(0).with_palette(PLAYER_PALETTE).crop(cell(2 + tick / 4 % 4));
    screen.stretch(player, Rect::new(96, 144, 48, 48));
    screen.blit(player.flip(Flip::Horizontal).opacity(128), (200, 176));
    screen.draw(
        FACE,
        Transform::at((160.0, 90.0)).rotate(Angle::degrees(tick as f32)).pivot((16.0, 16.0)),
    );
    screen.text(&Font::BUILT_IN, (8, 12), format_args!("TICK {tick}"), Color::WHITE);
}
