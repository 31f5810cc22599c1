//! The ways to paint a scene: ours, and `egui_software_backend`'s.

use egui_software_backend::{BufferMutRef, ColorFieldOrder, EguiSoftwareRender};
use rasterbob_core::{Color, DisplayList, Surface, Xrgb8888};

use crate::Scene;

/// What the interface lies on.
pub const BACKGROUND: Color = Color::rgb(40, 70, 110);

const STRIP_ROWS: u32 = 16;

type Screen = Surface<Xrgb8888>;
type Paint<'a> = Box<dyn FnMut(&mut Screen, usize) + Send + 'a>;

/// One way to paint a scene again and again.
#[expect(missing_debug_implementations, reason = "it is mostly a closure")]
pub struct Contestant<'a> {
    /// Whose it is.
    pub library: &'static str,
    /// What it does.
    pub work: &'static str,
    /// How many threads it is to be given.
    pub threads: usize,
    /// Paints the frame of this number, on a screen that began as the background.
    pub paint: Paint<'a>,
}

/// Which of the scene's two frames a contestant shows at each turn.
#[derive(Clone, Copy)]
enum Cursor {
    Steady,
    Blinking,
}

impl Cursor {
    fn phase(self, frame: usize) -> usize {
        match self {
            Self::Steady => 0,
            Self::Blinking => frame % 2,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Cache {
    Off,
    /// Its picture is blended over the screen in every frame.
    On,
    /// The screen is left alone after the first frame, as a host may if it knows of no change.
    OnWithoutCopying,
}

/// Everyone who is timed. The first is rasterbob's plain painting.
pub fn contestants(scene: &Scene) -> Vec<Contestant<'_>> {
    let ours = |work, threads, paint| Contestant { library: "rasterbob", work, threads, paint };
    let theirs =
        |work, paint| Contestant { library: "egui_software_backend", work, threads: 1, paint };
    vec![
        ours("whole", 1, whole(scene)),
        ours("whole, on 2 threads", 2, whole(scene)),
        ours("whole, in strips of 16 rows", 1, in_strips(scene)),
        ours("unchanged", 1, changes(scene, Cursor::Steady)),
        ours("a blinking cursor", 1, changes(scene, Cursor::Blinking)),
        theirs("whole, uncached", peer(scene, Cache::Off, Cursor::Steady)),
        theirs("unchanged, cached", peer(scene, Cache::On, Cursor::Steady)),
        theirs(
            "unchanged, cached, not copied out",
            peer(scene, Cache::OnWithoutCopying, Cursor::Steady),
        ),
        theirs("a blinking cursor, cached", peer(scene, Cache::On, Cursor::Blinking)),
    ]
}

fn whole(scene: &Scene) -> Paint<'_> {
    let (mut painter, [frame, _]) = (scene.painter(), scene.upgraded_blink());
    Box::new(move |screen, _| painter.paint(screen, &frame, scene.pixels_per_point))
}

/// The frame is recorded once. Each strip is cleared, painted and copied out, as if to a small display.
fn in_strips(scene: &Scene) -> Paint<'_> {
    let (painter, [frame, _]) = (scene.painter(), scene.upgraded_blink());
    let ((width, height), mut list) = (scene.size(), DisplayList::new());
    let mut memory = Screen::new((width, STRIP_ROWS)).expect("a strip is small");
    Box::new(move |screen, _| {
        let mut recording = list.record(screen.visible());
        painter.draw(&mut recording, &frame, scene.pixels_per_point);
        memory.strips(height, |mut strip| {
            strip.clear(BACKGROUND);
            recording.render(&mut strip);
            screen.blit(&strip, (0, 0));
        });
    })
}

fn changes(scene: &Scene, cursor: Cursor) -> Paint<'_> {
    let (mut painter, blink) = (scene.painter(), scene.upgraded_blink());
    Box::new(move |screen, frame| {
        painter.redraw(screen, &blink[cursor.phase(frame)], scene.pixels_per_point, BACKGROUND);
    })
}

fn peer(scene: &Scene, cache: Cache, cursor: Cursor) -> Paint<'_> {
    let mut renderer =
        EguiSoftwareRender::new(ColorFieldOrder::Bgra).with_caching(cache != Cache::Off);
    let mut first_textures = Some(scene.textures.clone());
    Box::new(move |screen, frame| {
        let (width, height) = (screen.width() as usize, screen.height() as usize);
        let (primitives, scale) = (&scene.blink[cursor.phase(frame)], scene.pixels_per_point);
        let copies = first_textures.is_some() || cache != Cache::OnWithoutCopying;
        let textures = first_textures.take().unwrap_or_default();
        if copies {
            let mut buffer = BufferMutRef::new(screen.bytes_mut().as_chunks_mut().0, width, height);
            renderer.render(&mut buffer, primitives, &textures, scale);
        } else {
            renderer.render_to_canvas(width, height, primitives, &textures, scale);
        }
    })
}
