//! Offset tables: anis, the tunnel, and any other.

use rasterbob_core::{Color, Indexed8, KnownFormat, Rect, Size, Surface};
use rasterbob_effects::{OffsetTable, Scroller, Shift};

use super::for_each_format;
use crate::dice::Dice;
use crate::recorder::Recorder;
use crate::{Scene, art};

type Table = fn(Size, &mut Dice) -> OffsetTable;

pub(super) fn scenes() -> Vec<Scene> {
    let tables: [(&str, Table); 3] = [
        ("anis", |size, dice| OffsetTable::anis(size, dice.point(size.into())).expect("small")),
        ("tunnel", |size, dice| OffsetTable::tunnel(size, dice.point(size.into())).expect("small")),
        ("offset_table", |size, dice| {
            let step = dice.int(1..9);
            OffsetTable::from_fn(size, |at| [(at.x * step + at.y) as u8, (at.x * at.y / 16) as u8])
                .expect("small")
        }),
    ];
    let families = |(name, table): (&str, Table)| {
        [
            Scene::new(format!("{name}/formats"), move |recorder, dice| {
                for_each_format!(F => colors::<F>(recorder, table, dice));
            }),
            Scene::new(format!("{name}/indexed"), move |recorder, dice| {
                // The last is large enough for threads.
                for size in [art::TARGET, art::TARGET, art::LARGE_TARGET, Size::new(1031, 520)] {
                    let mut target = art::indexed_background(size);
                    scroll::<Indexed8>(&mut target, &art::LARGE_INDICES, table, dice);
                    recorder.picture(target.bytes(), target.with_palette(&*art::OPAQUE_PALETTE));
                }
            }),
        ]
    };
    tables.into_iter().flat_map(families).collect()
}

fn colors<F: KnownFormat<Ink = Color>>(recorder: &mut Recorder, table: Table, dice: &mut Dice) {
    let mut texture = Surface::<F>::new(art::SPRITE).expect("small");
    texture.bytes_mut().copy_from_slice(art::sprite(F::FORMAT, art::SPRITE).bytes());
    let mut target = Surface::<F>::new(art::TARGET).expect("small");
    scroll(&mut target, &texture, table, dice);
    recorder.picture(target.bytes(), target.sprite());
}

fn scroll<F: KnownFormat>(
    target: &mut Surface<F>,
    texture: &Surface<F>,
    table: Table,
    dice: &mut Dice,
) {
    let scroller = Scroller::new(table(target.size(), dice), texture).expect("a texture");
    scroller.draw(target, Shift::new(dice.int(-300..300), dice.int(-300..300)));
    let clip: Rect = dice.rect(target.visible());
    scroller.draw(&mut target.clip_mut(clip), Shift::orbit(dice.float(0.0..7.0).into()));
}
