//! A platform game. Type a name; then Left and Right run, Up or Space jumps, and Esc quits.

use std::error::Error;
use std::time::Duration;

use rasterbob::io::{Loader, OwnedFont};
use rasterbob::maps::{Camera, Map, TileKind};
use rasterbob::sprites::{Bob, HitBox, Life, OwnedSheet, Playhead, SequenceId};
use rasterbob::window::{Control, Event, Game, Input, Key, Window};
use rasterbob::{
    Align, Blend, Color, Flip, Gradient, Point, PremulBgra8888, Rect, Shape, Size, Sprite, Surface,
    Vec2, Xrgb8888,
};

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_bytes!(concat!("../../../", $name)))),*] };
}

/// The files are part of the program, so it runs from any folder.
const ART: Loader = Loader::new().embedded(files![
    "examples/art/level.tmx",
    "examples/art/tiles.tsx",
    "examples/art/fox.json",
    "examples/art/coin.json",
    "examples/art/stout.bdf",
    "assets/art/tiles.png",
    "assets/art/player.png",
    "assets/art/coin.png"
]);

const SCREEN: Size = Size::new(320, 192);
const INK: Color = Color::hex(0x281c34);
const GLOOM: Color = Color::hex(0x282440);
const FLAME: [(f32, Color); 2] = [(0.3, Color::hex(0xffecc0)), (1.0, Color::TRANSPARENT)];
const LONGEST_NAME: usize = 12;

// In pixels a tick.
const RUN_SPEED: f32 = 1.75;
const JUMP_SPEED: f32 = 5.5;
const GRAVITY: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Title,
    Playing,
    Won,
}

struct Platformer {
    screen: Surface<Xrgb8888>,
    light: Surface<Xrgb8888>,
    level: Map,
    letters: OwnedFont,
    fox_sheet: OwnedSheet<PremulBgra8888>,
    coin_sheet: OwnedSheet<PremulBgra8888>,
    /// Idling, running and leaping.
    gaits: [SequenceId; 3],
    start: Vec2,
    cave: Rect,
    fox: Bob,
    coins: Vec<Bob>,
    stage: Stage,
    name: String,
    score: u32,
    ticks: u32,
}

impl Platformer {
    fn new() -> Result<Self, Box<dyn Error>> {
        let level = Map::load_with(&ART, "examples/art/level.tmx")?;
        let fox_sheet = OwnedSheet::from_animation(&ART.load_atlas("examples/art/fox.json")?)?;
        let gait = |name| fox_sheet.sequence(name);
        let named = |name: &'static str| level.objects().filter(move |object| object.name == name);
        let start = named("start").next().ok_or("the level has no start")?.position;
        Ok(Self {
            screen: Surface::new(SCREEN)?,
            light: Surface::new(SCREEN)?,
            letters: ART.load_font("examples/art/stout.bdf")?,
            coin_sheet: OwnedSheet::from_animation(&ART.load_atlas("examples/art/coin.json")?)?,
            gaits: [gait("idle")?, gait("run")?, gait("leap")?],
            cave: named("cave").map(|cave| cave.bounds()).fold(Rect::default(), Rect::union),
            fox: Bob::new(start).with_hit_box(HitBox::Centered(Size::new(10, 16))),
            coins: named("coin").map(|coin| Bob::new(coin.position)).collect(),
            stage: Stage::Title,
            name: String::new(),
            score: 0,
            ticks: 0,
            start,
            level,
            fox_sheet,
        })
    }

    fn type_name(&mut self, input: &Input) {
        for event in input.events() {
            match *event {
                Event::Typed(letter) if self.name.chars().count() < LONGEST_NAME => {
                    self.name.push(letter);
                }
                Event::KeyPressed(Key::Backspace) | Event::KeyRepeated(Key::Backspace) => {
                    self.name.pop();
                }
                Event::KeyPressed(Key::Enter) if !self.name.is_empty() => {
                    self.stage = Stage::Playing
                }
                _ => {}
            }
        }
    }

    fn ground(&self, rect: Rect) -> impl Iterator<Item = (Rect, &TileKind)> {
        self.level.layer("ground").into_iter().flat_map(move |it| self.level.tiles_in(it, rect))
    }

    fn move_fox(&mut self, heading: f32, jumps: bool) {
        let (mut fox, [idle, run, leap]) = (self.fox, self.gaits);
        let feet = fox.hit_rect(&self.fox_sheet).bottom();
        // A plank holds him only from above.
        let stops = |(cell, tile): (Rect, &TileKind)| {
            tile.class == "solid" || tile.class == "plank" && cell.top() >= feet
        };
        fox.velocity = Vec2::new(heading * RUN_SPEED, fox.velocity.y + GRAVITY);
        let contact = fox.tick_against(&self.fox_sheet, |rect| self.ground(rect).any(stops));
        if contact.bottom && jumps {
            fox.velocity.y = -JUMP_SPEED;
        }
        if heading != 0.0 {
            fox.flip = if heading < 0.0 { Flip::Horizontal } else { Flip::None };
        }
        let on_foot = if fox.velocity.x == 0.0 { idle } else { run };
        fox.playhead.play(if contact.bottom { on_foot } else { leap });
        self.fox = fox;
    }

    fn meet_things(&mut self) {
        let body = self.fox.hit_rect(&self.fox_sheet);
        for coin in &mut self.coins {
            if coin.hit_rect(&self.coin_sheet).overlaps(body) {
                (coin.life, coin.velocity.y) = (Life::Dying, -1.5);
                coin.playhead = Playhead::once(SequenceId::default());
                self.score += 100;
            }
            coin.tick(&self.coin_sheet);
        }
        let touches = |class| self.ground(body.inset(4)).any(|(_, tile)| tile.class == class);
        if touches("flag") {
            self.stage = Stage::Won;
        } else if touches("spikes") || body.top() > self.level.bounds().bottom() {
            (self.fox.position, self.fox.velocity) = (self.start, Vec2::ZERO);
        }
    }

    /// Multiplies the cave by a picture of its light: gloom, to which each flame is added.
    fn light_cave(&mut self, camera: Point) {
        let mut world = self.light.translate_mut(-camera);
        let mut light = world.clip_mut(self.cave);
        light.clear(GLOOM);
        let lamps = self.level.objects().filter(|object| object.name == "lamp");
        let radius = 60.0 + (self.ticks / 6 % 3) as f32;
        for flame in lamps.map(|lamp| lamp.position).chain([self.fox.position]) {
            let glow = Gradient::radial(flame, radius, &FLAME);
            light.fill_shape(Shape::circle(flame, radius), glow.blend(Blend::Screen));
        }
        self.screen.blit(light.sprite().blend(Blend::Multiply), -camera);
    }

    fn write_words(&mut self) {
        let Self { screen, name, score, .. } = self;
        let small = self.letters.font().outlined(INK);
        let centered = small.wrap(SCREEN.width).align(Align::Center);
        let mut say = |top, scale, text: &str| {
            screen.text(&centered.scale(scale), (0, top), text, Color::WHITE);
        };
        match self.stage {
            Stage::Title => {
                let cursor = if self.ticks % 40 < 24 { '_' } else { '\u{a0}' };
                say(20, 3, "Fox Hollow");
                say(52, 1, "Type your name, and press Enter");
                say(82, 2, &format!("{name}{cursor}"));
            }
            Stage::Playing => {
                screen.text(&small, (20, 4), format_args!("{name}  {score}"), Color::WHITE)
            }
            Stage::Won => say(40, 2, &format!("You made it, {name}!\n{score} points")),
        }
    }
}

impl Game for Platformer {
    fn tick(&mut self, input: &Input, window: &mut Control) {
        let held = |key| input.key(key).is_held();
        self.ticks = self.ticks.wrapping_add(1);
        match self.stage {
            Stage::Title => self.type_name(input),
            Stage::Playing => {
                let heading = f32::from(held(Key::Right)) - f32::from(held(Key::Left));
                self.move_fox(heading, held(Key::Up) || held(Key::Space));
                self.meet_things();
            }
            Stage::Won => window.set_title(format!("{} scored {}", self.name, self.score)),
        }
        window.set_cursor_visible(self.stage != Stage::Playing);
        if held(Key::Escape) {
            window.quit();
        }
    }

    fn draw(&mut self) -> Sprite<'_> {
        let last_view = self.level.bounds().right() - SCREEN.width as i32;
        let left = (self.fox.position.snap().x - SCREEN.width as i32 / 2).clamp(0, last_view);
        let (camera, time) = (Point::new(left, 0), Duration::from_secs(self.ticks.into()) / 60);

        self.screen.clear(self.level.background.unwrap_or(INK));
        self.level.draw(&mut self.screen, Camera::at(camera).viewport(SCREEN.into()).time(time));
        let mut world = self.screen.translate_mut(-camera);
        self.coins.iter().for_each(|coin| coin.draw(&mut world, &self.coin_sheet));
        self.fox.draw(&mut world, &self.fox_sheet);
        self.light_cave(camera);
        self.write_words();
        self.screen.sprite()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    Ok(Window::new("Platformer").run(&mut Platformer::new()?)?)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rasterbob::window::InputQueue;

    use super::*;

    /// For each tick of a run to the right that reaches the flag, whether to hold Up.
    fn winning_jumps() -> Vec<bool> {
        let mut game = Platformer::new().unwrap();
        let (mut untried, mut seen) = (vec![(game.fox, Vec::new())], HashSet::new());
        loop {
            let (fox, before) = untried.pop().expect("a way on");
            for jumps in [true, false] {
                game.fox = fox;
                game.move_fox(1.0, jumps);
                game.meet_things();
                let moves = [&before[..], &[jumps]].concat();
                if game.stage == Stage::Won {
                    return moves;
                }
                let state = (game.fox.position.snap(), game.fox.velocity.y.to_bits());
                untried.extend(seen.insert(state).then_some((game.fox, moves)));
            }
        }
    }

    #[test]
    fn it_is_played_from_the_title_through_the_cave_to_the_flag() {
        let (mut game, mut window) = (Platformer::new().unwrap(), Control::default());
        let mut player = InputQueue::default();
        player.type_text("Zoëx");
        player.push(Event::KeyPressed(Key::Backspace));
        player.push(Event::KeyPressed(Key::Enter));
        game.tick(&player.take(), &mut window);
        assert!(!window.is_cursor_visible());

        player.push(Event::KeyPressed(Key::Right));
        let mut is_cave_seen = false;
        for jumps in winning_jumps() {
            player.push(if jumps {
                Event::KeyPressed(Key::Up)
            } else {
                Event::KeyReleased(Key::Up)
            });
            game.tick(&player.take(), &mut window);
            if !is_cave_seen && game.fox.position.snap().x > game.cave.center().x {
                _ = game.draw();
                let red = |x, y| game.screen.get((x, y)).unwrap().r;
                assert!(red(1, 30) < 40 && red(172, game.fox.position.snap().y - 12) > 40);
                is_cave_seen = true;
            }
        }
        player.push(Event::KeyPressed(Key::Escape));
        game.tick(&player.take(), &mut window);
        assert!(is_cave_seen && game.score > 0 && window.is_quitting());
        assert_eq!(window.title(), Some(&*format!("Zoë scored {}", game.score)));
    }
}
