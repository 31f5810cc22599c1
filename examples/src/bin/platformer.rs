//! A platform game. Left and Right run, Up or Space jumps, and Esc quits.

use std::error::Error;

use rasterbob::sprites::{
    Anchor, Bob, Cut, Grid, HitBox, Life, OwnedSheet, Sequence, SequenceId, Tile, TileMap, Wrap,
};
use rasterbob::window::{Control, Game, Input, Key, Window};
use rasterbob::{
    Color, Flip, Font, Index, Indexed8, Palette, Rect, Size, Sprite, Surface, Vec2, io,
};
use rasterbob_assets::{PLATFORMER_COIN, PLATFORMER_PLAYER, PLATFORMER_TILES};

const SCREEN: Size = Size::new(320, 192);
const CELL: Grid = Grid::cells_of(16, 16);
const TRANSPARENT: Index = 0;
const SKY: Index = 1;

const START: Vec2 = Vec2::new(40.0, 120.0);
// In pixels a tick.
const RUN_SPEED: f32 = 1.75;
const JUMP_SPEED: f32 = 5.5;
const GRAVITY: f32 = 0.25;

/// The letter of each tile, in the tile set's order. An `o` in the level is a coin.
const LEGEND: &[u8] = br"?=#B-S*,(~){w}F|/m\_[]^";

const LEVEL: [&str; 12] = [
    "S                                                                              S",
    "S                                                                              S",
    "S                                       ooo                                    S",
    "S                                      -----                 o o               S",
    "S            ooo                                            BBBBB              S",
    "S           -----                  o                                           S",
    "S                     o           ---                o  ---                F   S",
    "S        o           o o                                           S       |   S",
    "S       BBB                   *,            o o     SS            SS  o    |   S",
    "S {w} *       ,  *           [==]  {ww}   ,  ^^    SSS  ,  ^^ *  SSS     * | , S",
    "====================]   [====####================]  [===============]  [========",
    "#####################   ##########################  #################  #########",
];

const BACKDROP: [&str; 12] = [
    r"                        ",
    r"  (~)          (~~)     ",
    r"                        ",
    r"        (~~)         () ",
    r"                        ",
    r"     _                  ",
    r"    /m\                 ",
    r"   /mmm\   _       _    ",
    r"  /mmmmm\ /m\     /m\   ",
    r" /mmmmmmmmmmm\   /mmm\  ",
    r"mmmmmmmmmmmmmmmmmmmmmmmm",
    r"mmmmmmmmmmmmmmmmmmmmmmmm",
];

/// A letter of a map.
#[derive(Clone, Copy)]
struct Block(u8);

impl From<Block> for Tile {
    fn from(Block(letter): Block) -> Self {
        let number = LEGEND.iter().position(|&known| known == letter);
        number.map_or(Self::EMPTY, |number| Self::new(number as u16))
    }
}

struct Platformer {
    screen: Surface<Indexed8>,
    palette: Palette,
    tiles: Surface<Indexed8>,
    level: TileMap<Vec<Block>>,
    backdrop: TileMap<Vec<Block>>,
    fox_sheet: OwnedSheet<Indexed8>,
    coin_sheet: OwnedSheet<Indexed8>,
    idle: SequenceId,
    run: SequenceId,
    leap: SequenceId,
    vanish: SequenceId,
    fox: Bob,
    coins: Vec<Bob>,
    score: u32,
    has_won: bool,
}

impl Platformer {
    fn new() -> Result<Self, Box<dyn Error>> {
        let load =
            |file| io::decode(file)?.into_indexed().ok_or(Box::<dyn Error>::from("no palette"));
        let sheet = |picture| OwnedSheet::new(picture, Cut::Grid(CELL));
        let map = |rows: &[&str]| {
            TileMap::new(rows.concat().bytes().map(Block).collect(), rows[0].len() as u32, CELL)
        };
        let (tiles, palette) = load(PLATFORMER_TILES)?;
        let mut fox_sheet = sheet(load(PLATFORMER_PLAYER)?.0)?.keyed(TRANSPARENT);
        let mut coin_sheet = sheet(load(PLATFORMER_COIN)?.0)?.keyed(TRANSPARENT);
        coin_sheet.add_sequence(Sequence::range("spin", 0..4).ticks(8))?;

        let level: TileMap<Vec<Block>> = map(&LEVEL)?;
        let coins = level.cells_in(level.size().into()).filter(|(_, block)| block.0 == b'o');
        let mut fox = Bob::new(START);
        (fox.anchor, fox.hit_box) = (Anchor::Center, HitBox::Centered(Size::new(10, 16)));
        Ok(Self {
            idle: fox_sheet.add_sequence(Sequence::range("idle", 0..2).ticks(30))?,
            run: fox_sheet.add_sequence(Sequence::range("run", 2..6).ticks(5))?,
            leap: fox_sheet.add_sequence(Sequence::new("leap", &[6]))?,
            vanish: coin_sheet.add_sequence(Sequence::range("vanish", 0..4).ticks(3).once())?,
            coins: coins.map(|(cell, _)| Bob::new(cell.origin())).collect(),
            backdrop: map(&BACKDROP)?.wrap(Wrap::Horizontal),
            screen: Surface::new(SCREEN)?,
            palette,
            tiles,
            level,
            fox_sheet,
            coin_sheet,
            fox,
            score: 0,
            has_won: false,
        })
    }

    fn move_fox(&mut self, heading: f32, jumps: bool) {
        let fox = &mut self.fox;
        let feet = fox.hit_rect(&self.fox_sheet).bottom();
        let stops = |(cell, Block(letter)): (Rect, Block)| match letter {
            b'-' => cell.top() >= feet, // A plank holds him only from above.
            _ => b"=#BS[]".contains(&letter),
        };
        fox.velocity = Vec2::new(heading * RUN_SPEED, fox.velocity.y + GRAVITY);
        let contact =
            fox.tick_against(&self.fox_sheet, |rect| self.level.cells_in(rect).any(stops));
        if contact.bottom && jumps {
            fox.velocity.y = -JUMP_SPEED;
        }
        if heading != 0.0 {
            fox.flip = if heading < 0.0 { Flip::Horizontal } else { Flip::None };
        }
        let on_foot = if fox.velocity.x == 0.0 { self.idle } else { self.run };
        fox.playhead.play(if contact.bottom { on_foot } else { self.leap });
    }

    fn meet_things(&mut self) {
        let body = self.fox.hit_rect(&self.fox_sheet);
        for coin in &mut self.coins {
            if coin.hit_rect(&self.coin_sheet).overlaps(body) {
                (coin.life, coin.velocity.y) = (Life::Dying, -2.0);
                coin.playhead.play(self.vanish);
                self.score += 100;
            }
            coin.tick(&self.coin_sheet);
        }
        let touches =
            |letter| self.level.cells_in(body.inset(4)).any(|(_, block)| block.0 == letter);
        self.has_won |= touches(b'F') || touches(b'|');
        if touches(b'^') || body.top() > SCREEN.height as i32 {
            (self.fox.position, self.fox.velocity) = (START, Vec2::ZERO);
        }
    }
}

impl Game for Platformer {
    fn tick(&mut self, input: &Input, window: &mut Control) {
        let held = |key| input.key(key).is_held();
        let heading = f32::from(held(Key::Right)) - f32::from(held(Key::Left));
        self.move_fox(heading, held(Key::Up) || held(Key::Space));
        self.meet_things();
        if held(Key::Escape) {
            window.quit();
        }
    }

    fn draw(&mut self) -> Sprite<'_> {
        let (screen, tiles) = (&mut self.screen, self.tiles.keyed(TRANSPARENT));
        let last_view = (self.level.size().width - SCREEN.width) as i32;
        let camera = (self.fox.position.snap().x - SCREEN.width as i32 / 2).clamp(0, last_view);

        screen.clear(SKY);
        // The clouds, above row 80, are further off than the hills.
        self.backdrop.draw_scanlines(screen, tiles, |y| (-camera / if y < 80 { 6 } else { 3 }, 0));
        let mut world = screen.translate_mut((-camera, 0));
        self.level.draw(&mut world, tiles, (0, 0));
        self.coins.iter().for_each(|coin| coin.draw(&mut world, &self.coin_sheet));
        self.fox.draw(&mut world, &self.fox_sheet);

        let ink = self.palette.nearest(Color::BLACK);
        screen.text(&Font::BUILT_IN, (20, 4), format_args!("SCORE {}", self.score), ink);
        if self.has_won {
            screen.text(&Font::BUILT_IN, (132, 48), "YOU MADE IT!", ink);
        }
        self.screen.with_palette(&self.palette)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    Ok(Window::new("Platformer").run(&mut Platformer::new()?)?)
}

#[test]
fn some_timing_of_jumps_reaches_the_flag() {
    let mut game = Platformer::new().unwrap();
    let (mut untried, mut seen) = (vec![game.fox], std::collections::HashSet::new());
    while !game.has_won {
        let fox = untried.pop().expect("a way on");
        for jumps in [true, false] {
            game.fox = fox;
            game.move_fox(1.0, jumps);
            game.meet_things();
            let state = (game.fox.position.snap(), game.fox.velocity.y.to_bits());
            untried.extend(seen.insert(state).then_some(game.fox));
        }
    }
    assert!(game.score > 0);
}
