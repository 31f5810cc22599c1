//! The ground, the buildings and the scenery.

use glam::{Vec2, vec2};

use super::{letter, over};
use crate::paint::repeat;

const TURF: &str = "
    llllllllllllllll
    lgllglllgllglllg
    gggggggggggggggg
    ggGgggggggGggggg
    gGDGgggGgGDGggGG
    GDDDGGGDGDDDGGDD
    D...DDD.D...DD..";
const DIRT: &str = "
    dddddddddddddddd
    ddddddddddtddddd
    ddttdddddddddddd
    dtttDddddddddDdd
    ddDDdddddddddddd
    ddddddddDddddddd
    dddddddddddddddd
    dddddddddddttddd
    dDddddddddttttdd
    ddddddddddtttDdd
    dddddtdddddDDddd
    dddddddddddddddd
    dddddddddddddddd
    ddddttdddddddddd
    ddddDDddddDdddtd
    dddddddddddddddd";
const PLATFORM: &str = "
    kkkkkkkkkkkkkkkk
    tttttttttttttttD
    tDtttddtttttdDdD
    ddddddddtttddddD
    ddDDDddddddddddD
    DDDDDDDDDDDDDDDD
    kkkkkkkkkkkkkkkk";
const FLOWERS: &str = "
    ....w...........
    ...wyw..........
    ....w......r....
    ....G.....ryr...
    ..g.G......r....
    ...gG.g....G.g..
    ....Gg...g.Gg...
    ....G.....gG....";
const TUFT: &str = "
    .......l........
    ....l..g..l.....
    ....g.gg.g...l..
    .l..ggGg.g..g...
    ..g.GgGGgG.gG...";
const FLAG: &str = "
    .kk.............
    kyYk............
    kYYkkkkk....kkk.
    kWSkrrrrkkkkrrk.
    kWSkrrrrrrrrrk..
    kWSkrrwwrrrrk...
    kWSkrrwwrrrrRk..
    kWSkRRRRrrrrRRk.
    kWSkkkkkRRRRkkk.
    kWSk....kkkk....";

pub(super) fn pixel(tile: usize, x: usize, y: usize) -> char {
    let point = vec2(x as f32, y as f32) + 0.5;
    let along = |first: usize| point + vec2(16.0 * (tile - first) as f32, 0.0);
    match tile {
        1 => grass(x, y),
        2 => letter(DIRT, 0, x, y),
        3 => brick(x, y),
        4 => letter(PLATFORM, 0, x, y),
        5 => block(x, y),
        6 => letter(FLOWERS, 8, x, y),
        7 => letter(TUFT, 11, x, y),
        8..=10 => cloud(along(8)),
        11..=13 => bush(along(11)),
        14 if y < 10 => letter(FLAG, 0, x, y),
        14 | 15 => letter("kWSk", y, x, y),
        16 => hill(point.x + point.y - 16.0, x, y),
        17 => hill(16.0, x, y),
        18 => hill(point.y - point.x, x, y),
        19 => hill(point.y - 12.0 - (point.x - 8.0) * (point.x - 8.0) / 16.0, x, y),
        20 => cliff(x, x, y),
        21 => cliff(15 - x, x, y),
        22 => spikes(point),
        23 => '_',
        _ => '.',
    }
}

fn grass(x: usize, y: usize) -> char {
    over(letter(TURF, 0, x, y), letter(DIRT, 0, x, y))
}

/// Grass with a rounded end, `inset` columns away.
fn cliff(inset: usize, x: usize, y: usize) -> char {
    match (inset, y) {
        _ if inset + y < 2 => '.',
        (0, ..=5) => 'G',

        _ => grass(x, y),
    }
}

fn brick(x: usize, y: usize) -> char {
    match ((x + y / 4 * 4) % 8, y % 4) {
        (7, _) | (_, 3) => 'R',
        (..=4, 0) => 'o',
        _ => 'r',
    }
}

fn block(x: usize, y: usize) -> char {
    match (x.min(y), x.max(y)) {
        (_, 15) => 'k',
        (_, 14) => 'S',
        (0, _) => 'W',
        (3 | 11, 3 | 11) => 'S',
        (2 | 10, 2 | 10) => 'W',
        _ => 's',
    }
}

fn spikes(point: Vec2) -> char {
    let aside = repeat(point.x - 4.0, 8.0);
    match (point.y - 6.0) * 0.42 - aside.abs() {
        ..0.0 => '.',
        ..0.9 => 'k',
        _ if aside < 0.0 => 'w',
        _ => 's',
    }
}

/// The distance to a row of puffs three tiles wide, whose middle tile may repeat.
fn puffs(point: Vec2, base: f32) -> f32 {
    let puff =
        |column: f32, lift: f32, radius: f32| point.distance(vec2(column, base - lift)) - radius;
    let large = [16.0, 32.0].map(|column| puff(column, 1.5, 7.2));
    let small = [7.0, 24.0, 41.0].map(|column| puff(column, -1.0, 5.2));
    large.into_iter().chain(small).fold(f32::MAX, f32::min)
}

fn cloud(point: Vec2) -> char {
    if puffs(point, 9.5) > 0.0 || point.y > 15.0 {
        '.'
    } else if point.y > 13.0 || puffs(point + vec2(1.0, 2.5), 9.5) > 0.0 {
        'W'
    } else {
        'w'
    }
}

fn bush(point: Vec2) -> char {
    let leaf = vec2(repeat(point.x + 4.0 * (point.y / 4.0).floor(), 8.0), point.y % 4.0);
    match puffs(point, 12.5) {
        0.0.. => '.',
        -1.0.. => 'G',
        _ if puffs(point - vec2(1.0, 2.0), 12.5) > -1.0 && point.y < 13.0 => 'l',
        _ if point.y > 15.0 || leaf.x.abs() < 2.0 && (leaf.y + leaf.x.abs() - 2.0).abs() < 0.5 => {
            'G'
        }
        _ => 'g',
    }
}

/// A distant hill, `depth` pixels below its skyline.
fn hill(depth: f32, x: usize, y: usize) -> char {
    let speck = matches!((x, y), (3 | 5, 12) | (4, 13) | (10 | 12, 5) | (11, 6));
    match depth {
        ..0.0 => '.',
        ..1.5 => 'H',
        _ if speck => 'H',
        _ => 'h',
    }
}
