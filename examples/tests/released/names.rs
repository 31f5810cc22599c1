//! The calls that the same release's tables and prose name. They are only built.

#![allow(dead_code, unused_must_use, reason = "the compiler is the test")]

use std::error::Error;
use std::time::Duration;

use rasterbob::*;

type Screen = Surface<Xrgb8888>;
type Outcome = Result<(), Box<dyn Error>>;

fn porting(screen: &mut Screen, image: &Screen, rect: Rect, at: Point, color: Color) -> Outcome {
    ViewMut::<Rgb565>::from_bytes(&mut [0; 8], (2, 2), 4)?.bottom_up();
    screen.crop_mut(rect).blit(image.crop(rect), at);
    screen.clip_mut(rect).fill(rect, Paint::new(color, Blend::Replace));
    Rgb565::encode(Color::from_vga([63, 0, 0]));
    screen.set(at, image.get(at).unwrap_or(color));
    screen.line(at, at, color);
    screen.fill_polygon(&[at; 3], color);

    let sprite = image.keyed(color).opacity(128).tint(color).blend(Blend::Add);
    screen.stretch(sprite.flip(Flip::Vertical), rect);
    screen.tile(sprite, rect);
    screen.nine_slice(sprite, rect, rect);
    screen.draw_mesh(&Mesh::unindexed(&[Vertex::new([0.0; 3], [0.0; 2]); 3]).texture(sprite));
    screen.scroll(at);
    screen.copy_within(rect, at);
    let mask = Mask::new(sprite, 128);
    assert!(rect.overlaps(rect) && mask.overlaps(&mask, at));
    Ok(())
}

fn palettes(palette: &mut Palette, frame: &Surface<Indexed8>, time: Duration) {
    palette.set(1, Color::RED);
    palette.nearest(Color::RED);
    Fade::new(Color::BLACK, time).apply(palette, time);
    Cycle::new(1..=2, time).apply(palette, time);
    Blink::new(1, time, time).apply(palette, time);
    let light = LightTable::from_palette(palette, Color::BLACK);
    let glass = Translucency::from_palette(palette, |over, under| over.mix(under, 128));
    frame.sprite().remap(&Remap::IDENTITY).remap(light.level(128)).translucent(&glass);
}

fn guide(screen: &mut Screen, sprite: Sprite<'_>, rect: Rect) -> Outcome {
    screen.blit_parts(sprite, [Stamp::new(rect, (0, 0))]);
    screen.warp(sprite.extended(Address::Wrap), |_, _, _| ());
    screen.draw(sprite.filter(Filter::SharpBilinear), Transform::camera((0.0, 0.0), 1.5));
    screen.stretch(sprite.filter(Filter::Area).dithered(), rect);
    screen.bands(16).for_each(|mut band| band.blur(3));
    screen.strips(240, |mut strip| strip.clear(Color::BLACK));
    Surface::<Gray8>::new((8, 1))?.pack(Packing::ONE_BIT, &mut [0], 1)?;
    screen.blit(Bitmap::new(Packing::ONE_BIT, &[0], Size::new(8, 1), 1)?.coverage(), (0, 0));
    Vec2::ZERO.snap();
    SimdLevel::cap("avx2".parse()?);

    effects::Vortex::new(0.5, Angle::ZERO).draw(screen, sprite, rect);
    effects::Warp::new(|at| at).draw(screen, sprite, rect);
    let table = effects::OffsetTable::from_fn((8, 8), |_| [0, 0])?;
    effects::Scroller::new(table, &*screen)?.draw(screen, effects::Shift::new(0, 0));
    Ok(())
}

const MODES: [Blend; 15] = {
    use Blend::*;
    [
        Over,
        Replace,
        Add,
        Subtract,
        Multiply,
        Screen,
        Darken,
        Lighten,
        Overlay,
        Difference,
        Clear,
        SourceIn,
        SourceOut,
        DestinationIn,
        Fade,
    ]
};

type Formats = (
    (Indexed8, Coverage8, Gray8, AnyColor),
    (Rgb565, Rgb565Swapped, Bgr565, Rgb555, Bgr555, Argb1555, Argb4444),
    (Rgb888, Bgr888, Rgba8888, Bgra8888, PremulRgba8888, PremulBgra8888, Rgbx8888, Xrgb8888),
);

fn game(screen: &mut Screen, sheet: &sprites::OwnedSheet<Xrgb8888>) -> Outcome {
    use sprites::{Batch, Bob, Grid, LastFrame, PairFinder, Playhead, Tile, TileMap};

    let bob = Bob::new((0, 0)).with_playhead(Playhead::once(sheet.sequence("run")?));
    sheet.frame_named("run_2.png")?;
    PairFinder::new().find([bob.hit_rect(sheet)]);
    TileMap::constant(&[Tile::EMPTY], 1, Grid::cells_of(8, 8));
    let mut last = LastFrame::new(Color::BLACK);
    last.vouch(&*screen, 1);
    Batch::new().redraw(&mut last, screen, &[]);
    Ok(())
}

fn input(game: &mut impl window::Game, gui: &mut rasterbob_egui::Gui) {
    let mut queue = window::InputQueue::default();
    queue.push(window::Event::KeyPressed(window::Key::Right));
    let input = queue.take();
    game.tick(&input, &mut window::Control::default());
    _ = (input.wheel(), input.typed(), input.events(), gui.wants_mouse(), gui.wants_keyboard());
    game.redraw();
    game.closing();
}

fn files(screen: &mut Screen, bytes: &[u8]) -> Outcome {
    let picture = io::decode(bytes)?;
    _ = (io::decode_animation(bytes)?, io::decode_palette(bytes)?, io::load_animation("a.gif")?);
    let loader = io::Loader::new().embedded(&[]).max_side(1).max_pixels(1).max_total_pixels(1);
    loader.max_file_bytes(1).load_layers("a.aseprite", &["body"])?;
    io::to_color::<Rgb565>(&picture, io::Dither::Ordered);
    io::find_palette([&picture], 16);
    io::to_rust("SHIP", &picture);
    io::check_save("a.png")?;
    io::encode(io::FileFormat::Png, &picture)?;
    io::FileFormat::Gif.losses(&picture);
    io::AnimationWriter::create("a.apng", Duration::from_millis(20))?.push(&picture)?;

    let letters = io::load_font("title.fnt")?;
    letters.font().measure("A");
    if let Some(colors) = letters.colors() {
        screen.blit_parts(colors, letters.font().stamps((0, 0), "A"));
    }
    Ok(())
}

fn map(level: &maps::Map, layer: &mut maps::Layer, rect: Rect) {
    let cell = level.cell_at((0.0, 0.0));
    layer.set(cell, layer.get(cell).unwrap_or(sprites::Tile::EMPTY));
    _ = (level.tiles_in(layer, rect), &level.palettes);
}
