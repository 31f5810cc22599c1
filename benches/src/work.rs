//! What is to be drawn, as plain data that no library is favoured by.

use std::borrow::Cow;

use rasterbob_core::{Angle, Blend, Color, Filter, PixelFormat, Point, Rect, Size, Transform};

use crate::{CHECKED_FRAMES, Draws, Image, art, image};

/// Draws one frame of a [`Work`], given its number. Whatever can be prepared already has been.
pub type Draw<'a> = Box<dyn FnMut(&mut Image, u32) + Send + 'a>;

/// A job and the target that it is done on.
#[derive(Debug)]
pub struct Work {
    /// The target's format.
    pub format: PixelFormat,
    /// The target's size.
    pub size: Size,
    /// What is drawn.
    pub job: Job,
}

/// One kind of drawing.
#[derive(Debug)]
pub enum Job {
    /// Fills the target. A translucent colour is blended.
    Fill(Color),
    /// Draws sprites at their own size.
    Blit(Blit),
    /// Makes many small draws of another kind.
    Draws(Draws),
    /// Draws a picture over the whole target.
    Stretch(Source),
    /// Draws a sprite turned about its centre, in the middle of the target.
    Rotate(Source, Angle),
    /// The same as two textured triangles.
    Quad(Source, Angle),
    /// Searches a picture, and stores the answer in the target.
    Scan(Scan),
    /// Shows a 256x256 texture through the polar table, moved by [`Work::anis_shift`].
    Anis(Image),
    /// Builds the polar table. Checked frames copy it to the target.
    AnisTable,
    /// Swirls a picture by [`Work::vortex_angle`], pixel by pixel.
    Vortex(Source),
    /// The same on a mesh of [`Work::MESH_CELLS`] cells a side.
    VortexMesh(Source),
    /// Draws textured triangles, each of three indices into the corners.
    Triangles(Source, Vec<Corner>, Vec<u32>),
}

/// A picture and how it is to look.
#[derive(Clone, Debug)]
pub struct Source {
    /// The pixels.
    pub image: Image,
    /// Whether [`art::KEY`] is transparent.
    pub keyed: bool,
    /// The colours of an indexed image on a colour target.
    pub palette: Option<Vec<Color>>,
    /// What every pixel is multiplied by. Its alpha is the opacity.
    pub tint: Color,
    /// Whether left and right change places.
    pub mirrored: bool,
    /// How it meets the target.
    pub blend: Blend,
    /// How it is read between pixels.
    pub filter: Filter,
}

impl Source {
    /// A picture as it stands.
    pub fn new(image: Image) -> Self {
        let (tint, blend, filter) = (Color::WHITE, Blend::Over, Filter::Nearest);
        Self { image, keyed: false, palette: None, tint, mirrored: false, blend, filter }
    }

    /// The key as the image stores it, if there is one.
    pub fn key(&self) -> Option<u32> {
        self.keyed.then(|| image::encode(self.image.format(), art::KEY))
    }

    /// Whether it hides everything that it covers.
    pub fn is_opaque(&self) -> bool {
        let see_through = self.keyed || self.image.format().has_alpha() || self.tint.a < 255;
        !see_through && self.blend == Blend::Over
    }

    /// Whether it asks for no more than a key, alpha, opacity and a filter.
    pub fn is_plain(&self) -> bool {
        self.is_plain_in_any_mode() && self.blend == Blend::Over
    }

    /// The same, however it meets the target.
    pub fn is_plain_in_any_mode(&self) -> bool {
        self.tint.with_alpha(255) == Color::WHITE && !self.mirrored
    }

    /// The picture in premultiplied BGRA, for libraries that know no key or palette.
    pub fn premultiplied(&self) -> Image {
        let indexed = self.image.format() == PixelFormat::Indexed8;
        self.image.map(PixelFormat::PremulBgra8888, |color| {
            let is_key = if indexed { color.g == art::KEY.g } else { color == art::KEY };
            match &self.palette {
                _ if self.keyed && is_key => Color::TRANSPARENT,
                Some(palette) => palette[usize::from(color.g)],
                None => color,
            }
        })
    }
}

/// Sprites of one size and look, and where they go.
#[derive(Debug)]
pub struct Blit {
    /// The different sprites.
    pub kinds: Vec<Source>,
    /// Where they are drawn, in order.
    pub places: Vec<Place>,
    /// How rasterbob is asked for them.
    pub route: Route,
}

/// How sprites get to the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// A blit for each.
    Direct,
    /// Recorded in a batch first.
    Batched,
    /// The same, with a camera that shows each where it is.
    Projected,
}

/// One sprite on the target.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// Which of [`Blit::kinds`] it is.
    pub kind: usize,
    /// Its top left corner.
    pub at: Point,
}

/// A search for one pixel value in a rectangle.
#[derive(Debug)]
pub struct Scan {
    /// What is searched. In the rectangle, only the last pixel is [`art::KEY`] and none is white.
    pub image: Image,
    /// Where.
    pub rect: Rect,
}

impl Scan {
    /// The first frame finds the last pixel, which shows that the search gets there. The others
    /// find nothing.
    #[inline]
    pub fn wanted(frame: u32) -> Color {
        if frame == 0 { art::KEY } else { Color::WHITE }
    }

    /// Stores an answer where the check will see it.
    #[inline]
    pub fn answer(target: &mut Image, found: bool) {
        target.pixels_mut::<u8>()[0] = u8::from(found);
    }
}

/// A vertex: x and y in pixels, then u and v from 0 to 1.
pub type Corner = [f32; 4];

impl Work {
    /// The cells along each side of the vortex's mesh.
    pub const MESH_CELLS: u32 = 100;
    /// The vortex's radius, in parts of the picture.
    pub const VORTEX_RADIUS: f32 = 0.5;

    /// The format that decides which code runs: the target's or, for a scan, the searched picture's.
    pub(crate) fn working_format(&self) -> PixelFormat {
        if let Job::Scan(scan) = &self.job { scan.image.format() } else { self.format }
    }

    /// The target before anything is drawn.
    pub fn background(&self) -> Image {
        if self.format.has_alpha() {
            art::veil(self.format, self.size)
        } else {
            art::picture(self.format, self.size, 0)
        }
    }

    /// How many frames are checked: one, unless they differ.
    pub fn checked_frames(&self) -> u32 {
        match self.job {
            Job::Scan(_) | Job::Anis(_) | Job::Vortex(_) | Job::VortexMesh(_) => CHECKED_FRAMES,
            _ => 1,
        }
    }

    /// What a frame adds to every offset of the polar table.
    pub fn anis_shift(frame: u32) -> u16 {
        frame.wrapping_add(1).wrapping_mul(40_503) as u16
    }

    /// Keeps a table from being optimised away and, in a checked frame, copies it to the target.
    pub(crate) fn show_table(target: &mut Image, table: &[u16], frame: u32) {
        let table = std::hint::black_box(table);
        if frame < CHECKED_FRAMES {
            target.pixels_mut().copy_from_slice(table);
        }
    }

    /// A frame's angle, near 0.8.
    pub fn vortex_angle(frame: u32) -> f32 {
        0.78 + (frame % 41 * 13 % 41) as f32 * 0.001
    }

    /// Where the vortex samples for the point `(u, v)`.
    #[inline(always)]
    pub fn swirl(u: f32, v: f32, angle: f32) -> (f32, f32) {
        let (x, y) = (u - 0.5, v - 0.5);
        let depth = (Self::VORTEX_RADIUS - (x * x + y * y).sqrt()) / Self::VORTEX_RADIUS;
        if depth <= 0.0 {
            return (u, v);
        }
        let (sin, cos) = (8.0 * angle * depth * depth).sin_cos();
        (0.5 + x * cos + y * sin, 0.5 - x * sin + y * cos)
    }

    /// The one source of a job that samples it, and what takes its texels to the target's pixels.
    pub fn placement(&self) -> Option<(&Source, Transform)> {
        let sides = |size: Size| (size.width as f32, size.height as f32);
        let (width, height) = sides(self.size);
        match &self.job {
            Job::Stretch(source) => {
                let (columns, rows) = sides(source.image.size());
                Some((source, Transform::IDENTITY.scale((width / columns, height / rows))))
            }
            Job::Rotate(source, angle) | Job::Quad(source, angle) => {
                let (columns, rows) = sides(source.image.size());
                let turned = Transform::at((width / 2.0, height / 2.0)).rotate(*angle);
                Some((source, turned.pivot((columns / 2.0, rows / 2.0))))
            }
            _ => None,
        }
    }

    /// The job as triangles: its texture, and three of the [`corners`](Self::corners)
    /// for each triangle.
    pub fn triangles(&self) -> Option<(&Source, Vec<u32>)> {
        let (source, cells) = match &self.job {
            Job::Triangles(source, _, indices) => return Some((source, indices.clone())),
            Job::VortexMesh(source) => (source, Self::MESH_CELLS),
            _ => (self.placement()?.0, 1),
        };
        let cell = |number: u32| {
            let top = number + number / cells;
            let bottom = top + cells + 1;
            [top, top + 1, bottom + 1, top, bottom + 1, bottom]
        };
        Some((source, (0..cells * cells).flat_map(cell).collect()))
    }

    /// The corners of a frame's [`triangles`](Self::triangles), row by row.
    pub fn corners(&self, frame: u32) -> Cow<'_, [Corner]> {
        if let Job::Triangles(_, corners, _) = &self.job {
            return corners.into();
        }
        let grid = |cells: u32| {
            let part = move |step: i32| step as f32 / cells as f32;
            image::points(Size::new(cells + 1, cells + 1)).map(move |at| (part(at.x), part(at.y)))
        };
        if let Some((source, transform)) = self.placement() {
            let Size { width, height } = source.image.size();
            let corner = |(u, v)| {
                let at = transform.apply((u * width as f32, v * height as f32));
                [at.x, at.y, u, v]
            };
            return grid(1).map(corner).collect();
        }
        let corner = |(x, y)| {
            let (u, v) = Self::swirl(x, y, Self::vortex_angle(frame));
            [x * self.size.width as f32, y * self.size.height as f32, u, v]
        };
        grid(Self::MESH_CELLS).map(corner).collect()
    }
}
