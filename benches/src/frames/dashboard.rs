//! The dashboard at 1080p: the example itself for rasterbob, and its shapes once more for the peers.

use std::time::Duration;

use anyhow::Result;
use rasterbob_core::{
    Angle, Color, FillRule, Filter, PremulBgra8888, Rect, Segment, Size, Transform, Vec2,
};
use rasterbob_dashboard::design::*;
use rasterbob_dashboard::readings::{ACCENTS, SAMPLES, TARGETS};
use rasterbob_dashboard::{Dashboard, Readings, Renderer};
use rasterbob_sprites::Batch;

use super::transcript::{Piece, Transcript};
use crate::paths::{Drawing, Geometry, Group, Item, Operation, Stops, Style};
use crate::{Draw, Image, Tolerance};

const SIZE: Size = Size::new(1920, 1080);
const SCALE: f32 = SIZE.width as f32 / PAGE_SIZE.width as f32;
const FILL: Operation = Operation::Fill(FillRule::NonZero);
const HAS_MEMORY: &str = "a frame fits in memory";

/// The dashboard with its notice showing, and its list between two rows.
#[derive(Debug)]
pub struct Observatory {
    dashboard: Dashboard,
    readings: Readings,
}

impl Observatory {
    /// Loads its art.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn new() -> Result<Self> {
        let readings = Readings::at(Duration::from_millis(5600));
        Ok(Self { dashboard: Dashboard::new(SIZE)?, readings })
    }

    /// A clear target of its size.
    pub fn target(&self) -> Image {
        Image::blank(Drawing::FORMAT, SIZE)
    }

    /// Draws it one call at a time.
    pub fn direct(&self) -> Draw<'_> {
        Box::new(|target, _| {
            let screen = &mut target.view_mut::<PremulBgra8888>();
            self.dashboard.draw(screen, &self.readings).expect(HAS_MEMORY);
        })
    }

    /// Records it, and renders all of it.
    pub fn batched(&self) -> Draw<'_> {
        let mut batch = Batch::new();
        Box::new(move |target, _| {
            let mut frame = batch.record(SIZE.into());
            self.dashboard.draw(&mut frame, &self.readings).expect(HAS_MEMORY);
            frame.render(&mut target.view_mut::<PremulBgra8888>());
        })
    }

    /// Records it with its clock as many seconds on as the frame's number, and redraws the damage.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn ticking(&self) -> Result<Draw<'_>> {
        let (mut renderer, mut readings) = (Renderer::new()?, self.readings.clone());
        Ok(Box::new(move |target, frame| {
            readings.clock = self.readings.clock + u64::from(frame % 60);
            let screen = &mut target.view_mut::<PremulBgra8888>();
            renderer.redraw(screen, &readings).expect(HAS_MEMORY);
        }))
    }

    /// The same picture in the peers' terms. Its dashes are cut beforehand, as `Blend2D` has none.
    pub fn drawing(&self) -> Drawing {
        let Self { dashboard, readings } = self;
        let mut sketch = Sketch::default();
        let page = Transcript::of(|canvas| dashboard.draw(canvas, readings).expect(HAS_MEMORY));
        sketch.items.push(Item::plain(Geometry::WholeRect(SIZE.into()), FILL, PAGE));
        sketch.blit(page.shadows);
        sketch.header();
        sketch.chart(&readings.curve);
        sketch.figures(readings);
        sketch.camera(dashboard);
        sketch.card(LIST, Color::WHITE);
        sketch.blit(page.labels);
        sketch.group(dashboard.with_shadow(NOTICE), None, readings.notice_opacity, |group| {
            group.notice(Transcript::of(|canvas| dashboard.notice(canvas)));
        });
        let rows = place().bounds(ROWS);
        sketch.group(rows, Some(12.0 * SCALE), 255, |group| group.rows(dashboard, readings.scroll));
        let Sketch { items, images, groups } = sketch;
        let tolerance = Tolerance::levels(40).but_for_percent(0.1);
        Drawing { size: SIZE, items, images, groups, tolerance }
    }
}

/// A drawing in the making. Its shapes are in the page's points.
#[derive(Default)]
struct Sketch {
    items: Vec<Item>,
    images: Vec<Image>,
    groups: Vec<Group>,
}

fn place() -> Transform {
    Transform::IDENTITY.scale(SCALE)
}

fn rounded(top_left: impl Into<Vec2>, size: impl Into<Vec2>, radius: f32) -> Geometry {
    Geometry::RoundedRect { top_left: top_left.into(), size: size.into(), radius }
}

fn rounded_rect(rect: Rect, radius: f32) -> Geometry {
    rounded(rect.origin(), (rect.width() as f32, rect.height() as f32), radius)
}

fn circle(center: impl Into<Vec2>, radius: f32) -> Geometry {
    rounded(center.into() - Vec2::from(radius), 2.0 * radius, radius)
}

fn linear(from: impl Into<Vec2>, to: impl Into<Vec2>, stops: Stops) -> Style {
    Style::Linear { from: from.into(), to: to.into(), stops }
}

/// The middle of the dial, as four cubics.
fn dial(share: f32) -> Geometry {
    let step = DIAL_SWEEP * share / 4.0;
    let handle = 4.0 / 3.0 * (step / 4.0).to_radians().tan();
    let point = |quarter: u8, along: f32| {
        let out = Angle::degrees(DIAL_START + step * f32::from(quarter)).direction();
        DIAL_CENTER + (out + Vec2::new(-out.y, out.x) * along) * DIAL_RADIUS
    };
    let cubic = |to| Segment::CubicTo(point(to - 1, handle), point(to, -handle), point(to, 0.0));
    Geometry::path([Segment::MoveTo(point(0, 0.0))].into_iter().chain((1..=4).map(cubic)))
}

impl Sketch {
    fn add(&mut self, geometry: Geometry, operation: Operation, style: Style) {
        self.items.push(Item { geometry, operation, style, transform: Some(place()) });
    }

    fn fill(&mut self, geometry: Geometry, color: Color) {
        self.add(geometry, FILL, Style::Color(color));
    }

    fn card(&mut self, rect: Rect, color: Color) {
        self.fill(rounded_rect(rect, RADIUS), color);
    }

    fn image(&mut self, image: Image, origin: Vec2, filter: Filter) -> Style {
        self.images.push(image);
        Style::Image { number: self.images.len() - 1, origin, filter }
    }

    fn blit(&mut self, pieces: Vec<Piece>) {
        for (image, rect) in pieces {
            let style = self.image(image, rect.origin().into(), Filter::Nearest);
            let geometry = Geometry::WholeRect(rect);
            self.items.push(Item { geometry, operation: FILL, style, transform: None });
        }
    }

    fn group(
        &mut self,
        bounds: Rect,
        radius: Option<f32>,
        opacity: u8,
        draw: impl FnOnce(&mut Self),
    ) {
        let first = self.items.len();
        draw(self);
        self.groups.push(Group { items: self.items.split_off(first), bounds, opacity });
        let geometry = radius.map_or(Geometry::WholeRect(bounds), |it| rounded_rect(bounds, it));
        let style = Style::Group { number: self.groups.len() - 1 };
        self.items.push(Item { geometry, operation: FILL, style, transform: None });
    }

    fn header(&mut self) {
        let sunset = linear(LOGO.origin(), within(LOGO, 48.0, 48.0), SUNSET);
        self.add(rounded_rect(LOGO, 14.0), FILL, sunset);
        let star = STAR.map(|corner| corner + LOGO.center().into());
        self.fill(Geometry::Polygon(star.into()), Color::WHITE);
        self.fill(rounded((1000, 35), (116, 30), 15.0), TEAL.with_alpha(40));
        self.fill(circle((1017, 50), 4.5), TEAL);
    }

    fn chart(&mut self, curve: &[Vec2]) {
        self.card(CHART, NIGHT);
        for [from, to] in grid() {
            let length = (to - from).length();
            let at = |distance: f32| from + (to - from) * (distance.min(length) / length);
            let dashes = (0..length.ceil() as u16)
                .step_by(8)
                .map(f32::from)
                .flat_map(|start| [Segment::MoveTo(at(start)), Segment::LineTo(at(start + 4.0))]);
            self.add(Geometry::path(dashes), Operation::Stroke(1.0), Style::Color(GRID));
        }
        let glow = linear((0, PLOT.top()), (0, PLOT.bottom()), GLOW);
        self.add(Geometry::Polygon(curve.into()), FILL, glow);
        let line = Geometry::Polyline(curve[..SAMPLES].into());
        self.add(line, Operation::RoundStroke(1.0), Style::Color(CYAN));
        self.fill(circle(curve[SAMPLES - 1], 10.0), CYAN.with_alpha(70));
        self.fill(circle(curve[SAMPLES - 1], 4.5), Color::WHITE);
    }

    /// The tiles, the gauge and the bars.
    fn figures(&mut self, readings: &Readings) {
        for ((rect, tile), accent) in TILES.into_iter().zip(&readings.tiles).zip(ACCENTS) {
            self.card(rect, Color::WHITE);
            for (age, share) in tile.past.iter().enumerate() {
                let top_left = within(rect, 151.0 + 12.0 * age as f32, 74.0 - 50.0 * share);
                let color = if age == tile.past.len() - 1 { accent } else { accent.with_alpha(90) };
                self.fill(rounded(top_left, (7.0, 50.0 * share), 3.5), color);
            }
        }

        self.card(GAUGE, Color::WHITE);
        let reach = Vec2::new(DIAL_RADIUS + DIAL_WIDTH, 0.0);
        let sunset = linear(DIAL_CENTER - reach, DIAL_CENTER + reach, SUNSET);
        for (share, style) in [(1.0, Style::Color(TRACK)), (readings.clarity, sunset)] {
            self.add(dial(share), Operation::RoundStroke(DIAL_WIDTH), style);
        }
        let end = Angle::degrees(DIAL_START + DIAL_SWEEP * readings.clarity).direction();
        self.fill(circle(DIAL_CENTER + end * DIAL_RADIUS, 4.0), Color::WHITE);
        for (row, &accent) in ACCENTS[..3].iter().enumerate() {
            self.fill(circle(within(GAUGE, 196.0, 67.0 + 32.0 * row as f32), 4.0), accent);
        }

        self.card(HOURS, Color::WHITE);
        for (half, &share) in readings.half_hours.iter().enumerate() {
            let ink = if share > 0.85 { PINK } else { VIOLET };
            for (height, color) in [(76.0, TRACK), (76.0 * share.min(1.0), ink)] {
                let top_left = within(HOURS, 24.0 + 21.8 * half as f32, 128.0 - height);
                self.fill(rounded(top_left, (14.0, height), 5.0), color);
            }
        }
    }

    /// The photo's outline is in its own pixels, since a transform maps a style too.
    fn camera(&mut self, dashboard: &Dashboard) {
        let mut photo = Image::blank(Drawing::FORMAT, dashboard.photo().size());
        photo.view_mut::<PremulBgra8888>().blit(dashboard.photo(), (0, 0));
        let style = self.image(photo, Vec2::ZERO, Filter::Bilinear);
        let transform = dashboard.photo_place();
        let to_photo = transform.inverse().expect("it has a size") * place();
        let zoom = to_photo.to_columns()[0][0];
        let size = Vec2::new(PHOTO.width() as f32, PHOTO.height() as f32) * zoom;
        let geometry = rounded(to_photo.apply(PHOTO.origin()), size, RADIUS * zoom);
        self.items.push(Item { geometry, operation: FILL, style, transform: Some(transform) });
        self.fill(rounded(within(PHOTO, 16.0, 16.0), (116, 28), 14.0), Color::WHITE.with_alpha(48));
        self.fill(circle(within(PHOTO, 32.0, 30.0), 4.0), PINK);
    }

    fn rows(&mut self, dashboard: &Dashboard, scroll: f32) {
        self.items.push(Item::plain(Geometry::WholeRect(place().bounds(ROWS)), FILL, PAGE));
        for (number, rect, rise) in dashboard.visible_rows(scroll) {
            let at = |x, y| within(rect, x, y + rise as f32 / SCALE);
            let ((.., done), accent) = (TARGETS[number], ACCENTS[number % 4]);
            self.fill(
                Geometry::Rect { top_left: at(-6.0, 50.0), size: Vec2::new(300.0, 2.0) },
                Color::WHITE,
            );
            self.fill(circle(at(26.0, 24.0), 17.0), accent.with_alpha(56));
            for (share, color) in [(1.0, Color::WHITE), (done, accent)] {
                self.fill(rounded(at(208.0, 21.0), (68.0 * share, 6.0), 3.0), color);
            }
            let mut labels = Transcript::of(|canvas| dashboard.row(canvas, number, rect)).labels;
            labels.iter_mut().for_each(|(_, rect)| *rect = rect.translate((0, rise)));
            self.blit(labels);
        }
    }

    fn notice(&mut self, Transcript { shadows, labels, .. }: Transcript) {
        self.blit(shadows);
        self.card(NOTICE, Color::WHITE);
        let badge = within(NOTICE, 34.0, 32.0);
        self.fill(circle(badge, 18.0), TEAL);
        let check = Geometry::Polyline(CHECK.map(|corner| corner + badge).into());
        self.add(check, Operation::RoundStroke(2.5), Style::Color(Color::WHITE));
        self.blit(labels);
    }
}
