//! The window's events at work on real widgets.

use rasterbob_core::{Color, Point, Size, Surface, Vec2, Xrgb8888};
use rasterbob_egui::{Gui, egui};
use rasterbob_window::{Event, Key, Modifiers, MouseButton};

const FRAME: Size = Size::new(400, 200);

/// A line of text to edit, on a panel over the left 100 points.
#[derive(Default)]
struct Editor {
    gui: Gui,
    text: String,
}

impl Editor {
    fn tick(&mut self, events: &[Event]) {
        self.gui.run(events, FRAME, |ui| {
            let panel = egui::Panel::left("panel").exact_size(100.0).resizable(false);
            panel.show(ui, |ui| ui.text_edit_singleline(&mut self.text));
        });
    }

    fn press_at(&mut self, x: i32, y: i32) {
        self.tick(&[Event::MouseMoved(Point::new(x, y))]);
        self.tick(&[Event::ButtonPressed(MouseButton::Left)]);
    }

    fn editing(text: &str) -> Self {
        let mut editor = Self::default();
        editor.press_at(50, 10);
        editor.tick(&[Event::ButtonReleased(MouseButton::Left)]);
        editor.tick(&Vec::from_iter(text.chars().map(Event::Typed)));
        editor
    }

    /// Taps a key that shows this letter, with Control or a Mac's Command.
    fn command(&mut self, key: Key, letter: char) {
        let mut held = Modifiers::default();
        *(if cfg!(target_os = "macos") { &mut held.super_key } else { &mut held.control }) = true;
        self.tick(&[
            Event::ModifiersChanged(held),
            Event::KeyPressed(key),
            Event::Shortcut(letter),
            Event::KeyReleased(key),
            Event::ModifiersChanged(Modifiers::default()),
        ]);
    }
}

#[test]
fn typing_and_repeats_take_effect_in_their_order() {
    let mut editor = Editor::editing("cafe au");
    let [press, repeat] =
        [Event::KeyPressed, Event::KeyRepeated].map(|event| event(Key::Backspace));
    editor.tick(&[
        press,
        repeat,
        repeat,
        repeat,
        Event::Typed('é'),
        Event::KeyPressed(Key::Home),
        Event::Typed('¡'),
    ]);
    assert_eq!(editor.text, "¡café");
}

#[test]
fn shortcuts_follow_the_layout_and_leave_no_key_held() {
    let mut editor = Editor::editing("ab");
    // Where a French keyboard has its A.
    editor.command(Key::Q, 'a');
    editor.command(Key::X, 'x');
    assert_eq!(editor.text, "");
    editor.command(Key::V, 'v');
    // A Russian one has no V, so the place counts.
    editor.command(Key::V, 'м');
    assert_eq!(editor.text, "abab");
    assert!(editor.gui.context().input(|input| input.keys_down.is_empty()));
}

#[test]
fn the_keyboard_is_wanted_only_while_editing() {
    let mut editor = Editor::editing("");
    assert!(editor.gui.wants_keyboard());
    editor.tick(&[Event::KeyPressed(Key::Enter)]);
    assert!(!editor.gui.wants_keyboard());
}

#[test]
fn a_click_is_wanted_only_on_the_panel_at_any_zoom() {
    for (zoom, x, is_wanted) in
        [(1.0, 90, true), (1.0, 110, false), (2.0, 190, true), (2.0, 210, false)]
    {
        let mut editor = Editor::default();
        editor.gui.context().set_zoom_factor(zoom);
        editor.tick(&[]);
        editor.press_at(x, 150);
        assert_eq!(editor.gui.wants_mouse(), is_wanted, "{x} at zoom {zoom}");

        let mut screen = Surface::<Xrgb8888>::new(FRAME).unwrap();
        editor.gui.redraw(&mut screen, Color::RED);
        assert_eq!(screen.get((x, 150)) != Some(Color::RED), is_wanted, "{x} at zoom {zoom}");
    }
}

#[test]
fn the_wheel_and_the_focus_reach_egui() {
    let mut editor = Editor::default();
    editor.tick(&[Event::WheelTurned(Vec2::new(1.0, -2.0))]);
    let scroll = editor.gui.context().input(|input| input.smooth_scroll_delta);
    assert!(scroll.x > 0.0 && scroll.y < 0.0, "{scroll}");
    for (events, focused) in
        [(&[Event::FocusLost][..], false), (&[], false), (&[Event::FocusGained], true)]
    {
        editor.tick(events);
        assert_eq!(editor.gui.context().input(|input| input.focused), focused);
    }
}

#[test]
fn a_photograph_is_not_too_large_for_a_texture() {
    let photograph = egui::ColorImage::filled([6000, 2], egui::Color32::GREEN);
    let (mut gui, mut screen) = (Gui::new(), Surface::<Xrgb8888>::new(FRAME).unwrap());
    let mut texture = None;
    gui.run(&[], FRAME, |ui| {
        let texture = texture.insert(ui.load_texture("", photograph.clone(), Default::default()));
        ui.image((texture.id(), egui::vec2(100.0, 100.0)));
    });
    gui.paint(&mut screen);
    assert_eq!(screen.get((50, 50)), Some(Color::rgb(0, 255, 0)));
}
