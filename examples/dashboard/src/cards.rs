//! Drawing the page, card by card.

use rasterbob::Align::{Center, Left, Right};
use rasterbob::{
    Angle, Canvas, Cap, Color, Error, Fill, Filter, Format, Gradient, Join, Layer, Rect, Shape,
    Stroke, Transform, Vec2,
};

use crate::dashboard::{Text, rounded};
use crate::design::*;
use crate::readings::{ACCENTS, SAMPLES, TARGETS, Tile};
use crate::{Dashboard, Readings};

const TITLE: Text = Text(17.0, INK, Left);
const NOTE: Text = Text(13.0, MUTED, Left);

impl Dashboard {
    /// Writes every pixel of the canvas.
    ///
    /// # Errors
    /// If a canvas that draws at once has no memory for the list's clip or the notice's layer.
    pub fn draw<'a, C>(&'a self, canvas: &mut C, readings: &Readings) -> Result<(), Error>
    where
        C: Canvas<'a, Format: Format<Ink = Color>>,
    {
        canvas.clear(PAGE);
        self.header(canvas, readings.clock);
        for ((rect, tile), accent) in TILES.into_iter().zip(&readings.tiles).zip(ACCENTS) {
            self.tile(canvas, rect, tile, accent);
        }
        self.chart(canvas, &readings.curve);
        self.gauge(canvas, readings.clarity);
        self.hours(canvas, &readings.half_hours);
        self.camera(canvas);

        self.card(canvas, LIST, Color::WHITE);
        self.label(canvas, TITLE, within(LIST, 24.0, 35.0), "Tonight’s targets");
        self.label(canvas, Text(13.0, MUTED, Right), within(LIST, 300.0, 35.0), "Exposed");
        let viewport = rounded(ROWS, 12.0).transform(self.place);
        canvas.clip_to_shape(viewport, |mut inside| self.rows(&mut inside, readings.scroll))?;

        let layer = Layer::new().opacity(readings.notice_opacity);
        canvas.clip_mut(self.with_shadow(NOTICE)).layer(layer, |mut group| self.notice(&mut group))
    }

    fn header<'a>(&self, canvas: &mut impl Canvas<'a>, clock: u64) {
        let sunset = Gradient::linear(LOGO.origin(), within(LOGO, 48.0, 48.0), &SUNSET);
        canvas.fill_shape(rounded(LOGO, 14.0).transform(self.place), sunset.transform(self.place));
        let star = Shape::polygon(&STAR).transform(Transform::at(LOGO.center()));
        self.fill(canvas, star, Color::WHITE);
        self.label(canvas, Text(25.0, INK, Left), (96, 50), "Larch Ridge Observatory");
        self.label(
            canvas,
            Text(14.0, MUTED, Left),
            (96, 71),
            "0.8 m reflector  ·  2,140 m above the sea",
        );

        self.fill(canvas, Shape::rounded_rect((1000, 35), (116, 30), 15.0), TEAL.with_alpha(40));
        self.fill(canvas, Shape::circle((1017, 50), 4.5), TEAL);
        self.label(canvas, Text(14.0, INK, Left), (1029, 55), "Dome open");
        let (hours, minutes, seconds) = (clock / 3600, clock / 60 % 60, clock % 60);
        let time = format_args!("{hours:02}:{minutes:02}:{seconds:02}");
        self.label(canvas, Text(28.0, INK, Left), (1136, 60), time);
    }

    fn tile<'a>(&'a self, canvas: &mut impl Canvas<'a>, rect: Rect, tile: &Tile, accent: Color) {
        self.card(canvas, rect, Color::WHITE);
        let Tile { name, value, unit, past } = tile;
        self.label(
            canvas,
            Text(14.0, MUTED, Left),
            within(rect, 24.0, 32.0),
            format_args!("{name}, {unit}"),
        );
        self.label(
            canvas,
            Text(36.0, INK, Left),
            within(rect, 23.0, 74.0),
            format_args!("{value:.2}"),
        );
        for (age, share) in past.iter().enumerate() {
            let top_left = within(rect, 151.0 + 12.0 * age as f32, 74.0 - 50.0 * share);
            let color = if age == past.len() - 1 { accent } else { accent.with_alpha(90) };
            self.fill(canvas, Shape::rounded_rect(top_left, (7.0, 50.0 * share), 3.5), color);
        }
    }

    fn chart<'a>(&'a self, canvas: &mut impl Canvas<'a>, curve: &[Vec2]) {
        self.card(canvas, CHART, NIGHT);
        self.label(
            canvas,
            Text(19.0, Color::WHITE, Left),
            within(CHART, 24.0, 38.0),
            "Light curve",
        );
        let (note, right) = ("Relative brightness  ·  2,000 samples", within(CHART, 848.0, 38.0));
        self.label(canvas, Text(13.0, PALE, Right), right, note);

        for ends in grid() {
            let dashes = Stroke::new(1.0).dashes(&[4.0, 4.0], 0.0);
            self.fill(canvas, Shape::polyline(&ends).stroke(dashes), GRID);
        }
        for (row, level) in ["101%", "100%", "99%", "98%"].into_iter().enumerate() {
            let at = within(PLOT, -12.0, 4.0 + 60.0 * row as f32);
            self.label(canvas, Text(13.0, PALE, Right), at, level);
        }
        for (column, age) in ["5 h ago", "4 h", "3 h", "2 h", "1 h", "now"].into_iter().enumerate()
        {
            let at = within(PLOT, 155.2 * column as f32, 204.0);
            self.label(canvas, Text(13.0, PALE, Center), at, age);
        }

        let glow = Gradient::linear((0, PLOT.top()), (0, PLOT.bottom()), &GLOW);
        canvas.fill_shape(Shape::polygon(curve).transform(self.place), glow.transform(self.place));
        self.fill(canvas, Shape::polyline(&curve[..SAMPLES]).stroke(round(1.0)), CYAN);
        self.fill(canvas, Shape::circle(curve[SAMPLES - 1], 10.0), CYAN.with_alpha(70));
        self.fill(canvas, Shape::circle(curve[SAMPLES - 1], 4.5), Color::WHITE);
    }

    fn gauge<'a>(&'a self, canvas: &mut impl Canvas<'a>, clarity: f32) {
        self.card(canvas, GAUGE, Color::WHITE);
        let arc = |share: f32| {
            let [start, sweep] = [DIAL_START, DIAL_SWEEP * share].map(Angle::degrees);
            Shape::arc(DIAL_CENTER, DIAL_RADIUS, DIAL_WIDTH, start, sweep).round_ends()
        };
        self.fill(canvas, arc(1.0), TRACK);
        let reach = Vec2::new(DIAL_RADIUS + DIAL_WIDTH, 0.0);
        let sunset = Gradient::linear(DIAL_CENTER - reach, DIAL_CENTER + reach, &SUNSET);
        canvas.fill_shape(arc(clarity).transform(self.place), sunset.transform(self.place));
        let end = Angle::degrees(DIAL_START + DIAL_SWEEP * clarity).direction() * DIAL_RADIUS;
        self.fill(canvas, Shape::circle(DIAL_CENTER + end, 4.0), Color::WHITE);
        let percent = format_args!("{:.0}%", 100.0 * clarity);
        self.label(canvas, Text(32.0, INK, Center), DIAL_CENTER + Vec2::new(1.0, 10.0), percent);
        self.label(canvas, Text(13.0, MUTED, Center), DIAL_CENTER + Vec2::new(0.0, 42.0), "clear");

        self.label(canvas, TITLE, within(GAUGE, 192.0, 35.0), "Sky");
        let facts = [("Cloud", "1 okta"), ("Humidity", "38%"), ("Moon", "41% lit")];
        for (row, ((name, value), accent)) in facts.into_iter().zip(ACCENTS).enumerate() {
            let at = |x, y: f32| within(GAUGE, x, y + 32.0 * row as f32);
            self.fill(canvas, Shape::circle(at(196.0, 67.0), 4.0), accent);
            self.label(canvas, Text(14.0, MUTED, Left), at(210.0, 72.0), name);
            self.label(canvas, Text(14.0, INK, Right), at(352.0, 72.0), value);
        }
    }

    fn hours<'a>(&'a self, canvas: &mut impl Canvas<'a>, half_hours: &[f32]) {
        self.card(canvas, HOURS, Color::WHITE);
        self.label(canvas, TITLE, within(HOURS, 24.0, 35.0), "Shutter open");
        self.label(canvas, Text(13.0, MUTED, Right), within(HOURS, 452.0, 35.0), "Last night");
        for (half, &share) in half_hours.iter().enumerate() {
            let (x, height) = (24.0 + 21.8 * half as f32, 76.0 * share.min(1.0));
            let bar =
                |height| Shape::rounded_rect(within(HOURS, x, 128.0 - height), (14.0, height), 5.0);
            self.fill(canvas, bar(76.0), TRACK);
            self.fill(canvas, bar(height), if share > 0.85 { PINK } else { VIOLET });
            if half % 4 == 0 {
                let hour = format_args!("{:02}:00", (20 + half / 2) % 24);
                self.label(canvas, Text(12.0, MUTED, Left), within(HOURS, x, 147.0), hour);
            }
        }
    }

    fn camera<'a>(&'a self, canvas: &mut impl Canvas<'a>) {
        self.cast_shadow(canvas, PHOTO);
        let photo = Fill::sprite(self.photo.sprite().filter(Filter::Bilinear), self.photo_place());
        canvas.fill_shape(rounded(PHOTO, RADIUS).transform(self.place), photo);
        let badge = Shape::rounded_rect(within(PHOTO, 16.0, 16.0), (116, 28), 14.0);
        self.fill(canvas, badge, Color::WHITE.with_alpha(48));
        self.fill(canvas, Shape::circle(within(PHOTO, 32.0, 30.0), 4.0), PINK);
        self.label(
            canvas,
            Text(13.0, Color::WHITE, Left),
            within(PHOTO, 44.0, 35.0),
            "West camera",
        );
    }

    /// From the photo's pixels to the canvas's. It covers its card, with a little to spare.
    pub fn photo_place(&self) -> Transform {
        let zoom = (PHOTO.width() + 4) as f32 / self.photo.width() as f32;
        (self.place * Transform::at(PHOTO.center()))
            .scale(zoom)
            .pivot(self.photo.visible().center())
    }

    /// What the list's clip shows. It scrolls by whole pixels, so that shapes and text move as one.
    pub fn rows<'a>(&self, canvas: &mut impl Canvas<'a>, scroll: f32) {
        self.fill(canvas, ROWS.inset(-1).into(), PAGE);
        for (number, row, rise) in self.visible_rows(scroll) {
            let canvas = &mut canvas.translate_mut((0, rise));
            self.row(canvas, number, row);
        }
    }

    /// Each row that shows: its target's number, its place before the last part of a row is scrolled,
    /// and that part in pixels.
    pub fn visible_rows(&self, scroll: f32) -> impl Iterator<Item = (usize, Rect, i32)> {
        let rise = -self.pixels((scroll - scroll.floor()) * ROW_HEIGHT as f32);
        (0..=ROWS.height() as i32 / ROW_HEIGHT + 1).map(move |row| {
            let number = (scroll.floor() as i64 + i64::from(row)).rem_euclid(TARGETS.len() as i64);
            let rect = Rect::new(ROWS.left() + 6, ROWS.top() + 3 + row * ROW_HEIGHT, 288, 48);
            (number as usize, rect, rise)
        })
    }

    pub fn row<'a>(&self, canvas: &mut impl Canvas<'a>, number: usize, rect: Rect) {
        let ((code, name, constellation, done), accent) = (TARGETS[number], ACCENTS[number % 4]);
        self.fill(canvas, Shape::rect(within(rect, -6.0, 50.0), (300, 2)), Color::WHITE);
        self.fill(canvas, Shape::circle(within(rect, 26.0, 24.0), 17.0), accent.with_alpha(56));
        self.label(canvas, Text(11.5, INK, Center), within(rect, 26.0, 28.0), code);
        self.label(canvas, Text(14.5, INK, Left), within(rect, 54.0, 22.0), name);
        self.label(canvas, Text(12.0, MUTED, Left), within(rect, 54.0, 38.0), constellation);
        for (share, color) in [(1.0, Color::WHITE), (done, accent)] {
            let bar = Shape::rounded_rect(within(rect, 208.0, 21.0), (68.0 * share, 6.0), 3.0);
            self.fill(canvas, bar, color);
        }
    }

    /// What the notice's layer holds.
    pub fn notice<'a>(&'a self, canvas: &mut impl Canvas<'a>) {
        self.card(canvas, NOTICE, Color::WHITE);
        let badge = within(NOTICE, 34.0, 32.0);
        self.fill(canvas, Shape::circle(badge, 18.0), TEAL);
        let check = Shape::polyline(&CHECK).stroke(round(2.5)).transform(Transform::at(badge));
        self.fill(canvas, check, Color::WHITE);
        self.label(canvas, TITLE, within(NOTICE, 64.0, 28.0), "Transit confirmed");
        self.label(
            canvas,
            NOTE,
            within(NOTICE, 64.0, 47.0),
            "Third dip of 1.5%, right on schedule",
        );
    }
}

fn round(width: f32) -> Stroke<'static> {
    Stroke::new(width).join(Join::Round).cap(Cap::Round)
}
