//! An interface that fills the screen: panels, text, a colour picker and a plot.

use egui_034::color_picker::{self, Alpha};
use egui_034::{
    CentralPanel, Color32, Frame, Grid, Panel, ProgressBar, ScrollArea, Sense, Shape, Slider,
    Stroke, TextEdit, Ui, Window, vec2,
};

use crate::scene::HINT;

const PLOT_POINTS: u16 = 200;

pub(crate) fn show(ui: &mut Ui) {
    Panel::top("menu").show_inside(ui, |ui| {
        ui.horizontal(|ui| {
            for name in ["File", "Edit", "View", "Signals", "Help"] {
                let _ = ui.button(name);
            }
            ui.add(TextEdit::singleline(&mut String::new()).hint_text(HINT));
        });
    });
    Panel::left("settings").exact_size(300.0).show_inside(ui, settings);
    Panel::right("readings").exact_size(260.0).show_inside(ui, readings);
    CentralPanel::default().show_inside(ui, |ui| {
        Frame::canvas(ui.style()).show(ui, plot);
        ScrollArea::vertical().auto_shrink(false).show(ui, log);
    });
    Window::new("Colour").default_pos([720.0, 60.0]).show(ui, |ui| {
        ui.spacing_mut().slider_width = 240.0;
        let mut color = Color32::from_rgba_unmultiplied(40, 140, 220, 200);
        color_picker::color_picker_color32(ui, &mut color, Alpha::BlendOrAdditive);
    });
}

fn settings(ui: &mut Ui) {
    ui.heading("Channels");
    for channel in 0..13 {
        ui.add(Slider::new(&mut (channel * 37 % 100), 0..=100).text(format!("Gain {channel}")));
        ui.horizontal(|ui| {
            ui.checkbox(&mut (channel % 3 == 0), "Mute");
            let _ = ui.radio(channel % 2 == 0, "Left");
            let _ = ui.button("Reset");
        });
    }
}

fn readings(ui: &mut Ui) {
    ui.heading("Readings");
    ui.add(ProgressBar::new(0.6).show_percentage());
    Grid::new("table").striped(true).show(ui, |ui| {
        for row in 0..30_u16 {
            ui.label(format!("Probe {row}"));
            ui.monospace(format!("{:8.3}", f32::from(row).sin() * 100.0));
            ui.label(if row % 4 == 0 { "settling" } else { "steady" });
            ui.end_row();
        }
    });
}

fn plot(ui: &mut Ui) {
    let (response, painter) =
        ui.allocate_painter(vec2(ui.available_width(), 300.0), Sense::hover());
    let area = response.rect;
    for line in 1..10_u8 {
        let at = area.lerp_inside(vec2(0.1, 0.1) * f32::from(line));
        painter.hline(area.x_range(), at.y, (1.0, Color32::from_gray(50)));
        painter.vline(at.x, area.y_range(), (1.0, Color32::from_gray(50)));
    }
    let additive_green = Color32::from_rgb_additive(30, 160, 60);
    for (waves, color) in
        [(9.0, Color32::LIGHT_RED), (17.0, Color32::LIGHT_BLUE), (31.0, additive_green)]
    {
        let points = (0..=PLOT_POINTS).map(|step| {
            let x = f32::from(step) / f32::from(PLOT_POINTS);
            area.lerp_inside(vec2(x, 0.5 + 0.45 * (x * waves).sin() * (1.0 - 0.7 * x)))
        });
        painter.add(Shape::line(points.collect(), Stroke::new(1.5, color)));
    }
}

fn log(ui: &mut Ui) {
    for line in 0..40 {
        ui.label(format!(
            "12:{line:02}:07  Channel {} passed {} samples to the mixer, which kept {}.",
            line % 13,
            4096 + line * 113,
            4000 + line * 97,
        ));
    }
}
