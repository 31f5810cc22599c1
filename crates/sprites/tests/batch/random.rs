//! Random frames of every operation, in scopes within scopes, that draw alike on any canvas.

use fastrand::Rng;
use rasterbob_core::*;

/// An operation, or a scope with others in it. All about it follows from its seed.
#[derive(Clone)]
pub(crate) struct Item {
    seed: u64,
    /// One of its choices that comes out otherwise, so that a change can be of a single setting.
    pub(crate) altered: Option<u32>,
    pub(crate) inside: Vec<Self>,
}

pub(crate) fn items(rng: &mut Rng, count: usize, depth: u32) -> Vec<Item> {
    let item = |_| {
        let count = if depth > 0 && rng.u32(..6) == 0 { rng.usize(1..8) } else { 0 };
        Item {
            seed: rng.u64(..),
            altered: None,
            inside: items(rng, count, depth.saturating_sub(1)),
        }
    };
    (0..count).map(item).collect()
}

pub(crate) struct Art {
    pub(crate) pictures: Vec<Surface<AnyColor>>,
    pub(crate) indices: Surface<Indexed8>,
    pub(crate) coverage: Surface<Coverage8>,
    pub(crate) palette: [Color; 4],
    pub(crate) vertices: Vec<Vertex>,
    glass: Box<Translucency>,
    mipmaps: Mipmaps,
    clip: Clip,
}

impl Art {
    pub(crate) fn new(rng: &mut Rng) -> Self {
        use PixelFormat::*;
        let kinds = [
            (Xrgb8888, 300, 200),
            (Bgra8888, 210, 150),
            (Rgba8888, 70, 45),
            (PremulBgra8888, 128, 128),
            (Rgb565, 33, 20),
            (Bgra8888, 9, 100),
        ];
        // An opaque middle, a soft rim and a clear outside.
        let mut picture = |(format, width, height): (_, i32, i32)| {
            let mut picture = Surface::with_format(format, (width as u32, height as u32)).unwrap();
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                let far =
                    (2 * x - width).abs() * 100 / width + (2 * y - height).abs() * 100 / height;
                picture.set(
                    (x, y),
                    Color::hex(rng.u32(..)).with_alpha((3000 - 20 * far).clamp(0, 255) as u8),
                );
            }
            picture
        };
        let pictures: Vec<_> = kinds.map(&mut picture).into();
        let mut vertices = Vec::new();
        for triangle in 0..200 {
            let (at, reach) = ([rng.f32(), rng.f32()], if triangle % 50 == 0 { 0.9 } else { 0.1 });
            vertices.extend([(); 3].map(|()| {
                let [u, v] = at.map(|at| at + reach * (rng.f32() - 0.5));
                Vertex::new([300.0 * u, 200.0 * v, rng.f32()], [u, v])
                    .with_color(Color::hex(rng.u32(..)))
            }));
        }
        Self {
            indices: Surface::from_fn((100, 70), |at| {
                if at.x % 40 < 30 { rng.u8(1..4) } else { rng.u8(..2) }
            })
            .unwrap(),
            coverage: Surface::from_fn((260, 190), |at| {
                Color::WHITE.with_alpha((at.x * at.y / 40).min(255) as u8)
            })
            .unwrap(),
            palette: [Color::MAGENTA, Color::RED, Color::BLUE, Color::WHITE],
            vertices,
            glass: Box::new(Translucency::new([core::array::from_fn(|index| !index as u8); 256])),
            mipmaps: Mipmaps::new(&pictures[1]).unwrap(),
            clip: Clip::new(
                Shape::rounded_rect((20, 10), (400, 260), 50.0),
                Rect::new(0, 0, 999, 999),
            )
            .unwrap(),
            pictures,
        }
    }
}

struct Dice {
    rng: Rng,
    rolls: u32,
    altered: Option<u32>,
    area: Rect,
}

impl Dice {
    fn of(item: &Item, area: Rect) -> Self {
        Self { rng: Rng::with_seed(item.seed), rolls: 0, altered: item.altered, area }
    }

    fn below(&mut self, count: u32) -> u32 {
        self.rolls += 1;
        (self.rng.u32(..1 << 30) + u32::from(self.altered == Some(self.rolls))) % count
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.below(count) == 0
    }

    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.below(all.len() as u32) as usize]
    }

    fn number(&mut self, limit: u32) -> f32 {
        self.below(4 * limit) as f32 / 4.0
    }

    fn point(&mut self) -> Point {
        let Size { width, height } = self.area.inset(-50).size();
        self.area.inset(-50).origin()
            + Point::new(self.below(width) as i32, self.below(height) as i32)
    }

    fn near(&mut self, at: Point, reach: u32) -> Vec2 {
        Vec2::from(at) + Vec2::new(self.number(reach), self.number(reach))
    }

    fn rect(&mut self) -> Rect {
        let (Point { x, y }, side) = (self.point(), self.pick(&[20, 90, 90, 400]));
        Rect::new(x, y, self.below(side), self.below(side))
    }

    fn transform(&mut self) -> Transform {
        let (at, degrees) = (self.point(), self.pick(&[0.0, 0.0, 90.0, 33.0, 200.0]));
        let scales = [1.0, 1.0, 0.4, 1.7, -1.0];
        Transform::at(self.near(at, 1))
            .rotate(Angle::degrees(degrees))
            .scale((self.pick(&scales), self.pick(&scales)))
    }

    fn color(&mut self) -> Color {
        Color::hex(self.below(1 << 24) << 4).with_alpha(self.pick(&[255, 255, 130, 20]))
    }

    fn blend(&mut self) -> Blend {
        match self.below(8) {
            0 => self.pick(Blend::ALL),
            1 => Blend::Replace,
            _ => Blend::Over,
        }
    }

    fn styled<'a, I: Ink>(&mut self, mut sprite: Sprite<'a, I>, art: &'a Art) -> Sprite<'a, I> {
        for _ in 0..2 {
            sprite = match self.below(16) {
                0 => sprite.flip(self.pick(&[Flip::Horizontal, Flip::Vertical, Flip::Both])),
                1 => sprite.crop(Rect::new(self.below(9) as i32, 3, 10 + self.below(200), 90)),
                2 => sprite.masked(&art.coverage, self.point()),
                3 if self.one_in(3) => sprite.extended(self.pick(&[
                    Address::Clamp,
                    Address::Wrap,
                    Address::Transparent,
                ])),
                4 => sprite.dithered(),
                _ => sprite,
            };
        }
        sprite
    }

    /// Lends a shape that borrows the stack.
    fn shape(&mut self, draw: impl FnOnce(&mut Self, Shape<'_>)) {
        let (at, reach) = (self.point(), self.pick(&[30, 150, 400]));
        let corners = [(); 9].map(|()| self.near(at, reach));
        let ([a, b, c, d, e, ..], size) = (corners, self.near(Point::ZERO, reach));
        let segments = [
            Segment::MoveTo(a),
            Segment::CubicTo(b, c, d),
            Segment::QuadTo(e, corners[5]),
            Segment::Close,
            Segment::MoveTo(d),
            Segment::LineTo(a),
            Segment::LineTo(corners[8]),
        ];
        let (contours, dashes) = ([&corners[..5], &corners[3..]], [1.0 + self.number(9), 4.0]);
        let mut shape = match self.below(10) {
            0 => Shape::rect(a, size),
            1 | 2 => Shape::rounded_rect(a, size, [self.number(40), 9.0, 0.0, self.number(40)]),
            3 => Shape::ellipse(a, size * 0.5),
            4 => Shape::arc(
                a,
                size.x,
                self.number(20),
                Angle::ZERO,
                Angle::degrees(self.number(360)),
            ),
            5 => Shape::line(a, b, self.number(9)),
            6 => Shape::polyline(&corners),
            7 => Shape::contours(&contours),
            _ => Shape::path(&segments),
        };
        let stroke = Stroke::new(self.number(8))
            .join(self.pick(&[Join::Miter, Join::Round, Join::Bevel]))
            .cap(self.pick(&[Cap::Butt, Cap::Round]));
        for _ in 0..2 {
            shape = match self.below(14) {
                0 | 1 => shape.stroke(stroke),
                2 => shape.stroke(stroke.dashes(&dashes, self.number(5))),
                3 => shape.fill_rule(FillRule::EvenOdd),
                4 => shape.border(self.number(6)),
                5 => shape.hard_edges(),
                6 => shape.transform(self.transform() * Transform::at(-at)),
                _ => shape,
            };
        }
        draw(self, shape);
    }
}

/// What differs between colours and indices.
trait Kind: Ink {
    fn ink(dice: &mut Dice) -> Self;
    fn paint(dice: &mut Dice) -> Paint<Self>;
    fn sprite<'a>(dice: &mut Dice, art: &'a Art) -> Sprite<'a, Self>;
}

impl Kind for Color {
    fn ink(dice: &mut Dice) -> Self {
        dice.color()
    }

    fn paint(dice: &mut Dice) -> Paint {
        Paint::new(dice.color(), dice.blend())
    }

    fn sprite<'a>(dice: &mut Dice, art: &'a Art) -> Sprite<'a> {
        let sprite = match art.pictures.get(dice.below(8) as usize) {
            Some(picture) if dice.one_in(9) => picture.view().bottom_up().sprite(),
            Some(picture) => picture.sprite(),
            None => Index::sprite(dice, art).with_palette(&art.palette),
        };
        let sprite = match dice.below(16) {
            0 => sprite.tint(dice.color()),
            1 => sprite.flash(dice.color()),
            2 => sprite.outlined(dice.color()),
            3 => sprite.keyed(Self::BLACK),
            4 => sprite.smooth_edges(),
            _ => sprite,
        };
        let filter = dice.pick(&[
            Filter::Nearest,
            Filter::Nearest,
            Filter::Bilinear,
            Filter::SharpBilinear,
            Filter::Area,
        ]);
        let sprite = sprite.filter(filter).blend(dice.blend());
        dice.styled(sprite, art)
    }
}

impl Kind for Index {
    fn ink(dice: &mut Dice) -> Self {
        dice.below(256) as Self
    }

    fn paint(dice: &mut Dice) -> Paint<Self> {
        Self::ink(dice).into()
    }

    fn sprite<'a>(dice: &mut Dice, art: &'a Art) -> Sprite<'a, Self> {
        let sprite = match dice.below(5) {
            0 => art.indices.sprite(),
            1 => art.indices.sprite().translucent(&art.glass),
            _ => art.indices.keyed(dice.below(2) as Self),
        };
        dice.styled(sprite, art)
    }
}

type Stage<'a> = (&'a Art, Rect);

pub(crate) fn draw_indices<'a>(
    canvas: &mut Scope<'_, 'a, Indexed8>,
    items: &[Item],
    stage @ (art, area): Stage<'a>,
) {
    for item in items {
        let dice = &mut Dice::of(item, area);
        match item.inside.is_empty() {
            true => operation::<Index>(canvas, dice, art),
            false => {
                scope::<Index>(canvas, dice, art, &|inner| draw_indices(inner, &item.inside, stage))
            }
        }
    }
}

pub(crate) fn draw_colors<'a>(
    canvas: &mut Scope<'_, 'a, AnyColor>,
    items: &[Item],
    stage @ (art, area): Stage<'a>,
) {
    for item in items {
        let dice = &mut Dice::of(item, area);
        let inside = |inner: &mut Scope<'_, 'a, AnyColor>| draw_colors(inner, &item.inside, stage);
        match (item.inside.is_empty(), dice.below(6)) {
            (true, 0) => color_operation(canvas, dice, art),
            (true, _) => operation::<Color>(canvas, dice, art),
            (false, 0 | 1) => dice.shape(|dice, shape| {
                let layer = Layer::new().opacity(dice.color().a).blend(dice.blend());
                let layer = if dice.one_in(3) { layer.clip(shape) } else { layer };
                canvas.layer(layer, |mut group| inside(&mut group)).unwrap();
            }),
            (false, _) => scope::<Color>(canvas, dice, art, &inside),
        }
    }
}

fn scope<'a, I: Kind>(
    canvas: &mut Scope<'_, 'a, I::AnyFormat>,
    dice: &mut Dice,
    art: &'a Art,
    inside: &dyn Fn(&mut Scope<'_, 'a, I::AnyFormat>),
) {
    let rect = dice.rect().inset(-80);
    match dice.below(6) {
        0 => inside(&mut canvas.clip_mut(rect)),
        1 => inside(&mut canvas.crop_mut(rect)),
        2 => inside(&mut canvas.translate_mut(dice.point() - dice.area.center())),
        3 => canvas.with_mask(&art.coverage, rect.origin(), |mut inner| inside(&mut inner)),
        4 => canvas.with_clip(&art.clip, |mut inner| inside(&mut inner)),
        _ => dice
            .shape(|_, shape| canvas.clip_to_shape(shape, |mut inner| inside(&mut inner)).unwrap()),
    }
}

fn mesh<'a, I: Kind>(dice: &mut Dice, art: &'a Art) -> Mesh<'a, I> {
    let (first, count) = (3 * dice.below(50) as usize, dice.pick(&[3, 12, 450]));
    let mesh = Mesh::unindexed(&art.vertices[first..][..count]).world(dice.transform());
    let mesh = mesh.depth(dice.pick(&[DepthMode::TestAndWrite, DepthMode::Test]));
    let mesh = if dice.one_in(4) { mesh } else { mesh.texture(I::sprite(dice, art)) };
    if dice.one_in(4) { mesh.clip(dice.rect()) } else { mesh }
}

fn operation<'a, I: Kind>(canvas: &mut Scope<'_, 'a, I::AnyFormat>, dice: &mut Dice, art: &'a Art) {
    let (kind, at, rect, paint) = (dice.rng.u32(..300), dice.point(), dice.rect(), I::paint(dice));
    let corners = [(); 5].map(|()| dice.near(at, 200).snap());
    let sprite = I::sprite(dice, art);
    match kind {
        0 => canvas.clip_mut(rect).scroll((3, 5)),
        1 => canvas.clip_mut(rect.inset(-30)).copy_within(rect, rect.origin() + Point::new(7, -4)),
        2 => canvas.clip_mut(rect).warp(sprite, |first, u, v| {
            (first.x..).zip(u).for_each(|(x, u)| *u = (x * x % 977) as f32 / 977.0);
            v.fill(first.y as f32 / 300.0);
        }),
        3..6 => canvas.clip_mut(rect.inset(-99)).clear(I::ink(dice)),
        6..10 => canvas.set(at, I::ink(dice)),
        10..15 => canvas.line(at, corners[0], paint),
        15..20 => canvas.outline(rect, paint),
        20..24 => canvas.fill_ellipse(rect, paint),
        24..28 => canvas.outline_ellipse(rect, paint),
        28..32 => canvas.fill_circle(at, dice.below(70), paint),
        32..36 => canvas.outline_circle(at, dice.below(70), paint),
        36..40 => canvas.fill_polygon(&corners, paint),
        40..44 => canvas.outline_polygon(&corners, paint),
        44..54 => canvas.fill_mask(&art.coverage, at, paint),
        54..66 => {
            let font = Font::BUILT_IN.scale(1 + dice.below(3) as u8);
            let text = format_args!("The {} quick brown foxes\njumped", dice.below(99));
            match dice.below(3) {
                0 => canvas.text(&font.outlined(I::ink(dice)), at, text, paint),
                1 => canvas.blit_parts(sprite, font.outlined(I::ink(dice)).stamps(at, text)),
                _ => canvas.text(&font, at, text, paint),
            }
        }
        66..74 => {
            let part = Rect::new(dice.below(20) as i32, 2, 30, 30);
            canvas.blit_parts(sprite, corners.map(|at| Stamp::new(part, at).flip(Flip::Vertical)));
        }
        74..100 => {
            let sprites = [sprite, art_of::<I>(dice, art)];
            let places = (0..40).map(|number| (number % 3, dice.near(at, 150).snap()));
            canvas.blit_all(&sprites, places);
        }
        100..116 => canvas.stretch(sprite, rect),
        116..122 => canvas.tile(sprite, rect),
        122..130 => canvas.nine_slice(sprite, Rect::new(3, 4, 5, dice.below(9)), rect),
        130..150 => canvas.draw(sprite, dice.transform()),
        150..166 => canvas.draw_mesh(&mesh(dice, art)),
        166..172 => canvas.draw_meshes_with_depth(&[mesh(dice, art), mesh(dice, art)]).unwrap(),
        172..176 => {
            let inputs =
                [rect.left(), rect.top(), rect.right(), rect.bottom()].map(i32::cast_unsigned);
            canvas.callback(rect, CallbackInputs::new(sprite, &inputs), move |mut view| {
                view.stretch(sprite, rect)
            });
        }
        176..215 => dice.shape(|dice, shape| match dice.below(5) {
            0 => canvas.fill_shape(shape, Fill::from(paint).border(dice.number(5), I::ink(dice))),
            _ => canvas.fill_shape(shape, paint),
        }),
        215..230 => dice.shape(|dice, shape| {
            let fill = Fill::sprite(sprite, dice.transform());
            canvas.fill_shape(shape, if dice.one_in(3) { fill.follow_shape() } else { fill });
        }),
        230..260 => canvas.fill(rect, paint),
        _ => canvas.blit(sprite, at),
    }
}

fn art_of<'a, I: Kind>(dice: &mut Dice, art: &'a Art) -> Sprite<'a, I> {
    I::sprite(dice, art).crop(Rect::new(5, 5, 100, 60))
}

fn color_operation<'a>(canvas: &mut Scope<'_, 'a, AnyColor>, dice: &mut Dice, art: &'a Art) {
    let (kind, at, to) = (dice.rng.u32(..20), dice.point(), dice.point());
    let stops = [(0.0, dice.color()), (dice.number(1), dice.color()), (1.0, dice.color())];
    let gradient = match dice.below(4) {
        0 => Gradient::radial(at, dice.number(200), &stops).focus(to, dice.number(9)),
        1 => {
            Gradient::conic(at, Angle::degrees(dice.number(90)), &stops).transform(dice.transform())
        }
        _ => Gradient::linear(at, to, &stops),
    };
    let gradient =
        gradient.address(dice.pick(&[Address::Clamp, Address::Mirror, Address::Transparent]));
    match kind {
        0 => canvas.clip_mut(dice.rect()).blur(dice.below(6)),
        1 => canvas.blit_scanlines(&art.indices, at, |y| &art.palette[y as usize % 2..]),
        2 => canvas.draw_mesh(&mesh(dice, art).mipmaps(&art.mipmaps)),
        _ => dice.shape(|dice, shape| canvas.fill_shape(shape, gradient.blend(dice.blend()))),
    }
}
