//! The window's events at work on real widgets.

use rasterbob_core::{Color, Point, Size, Surface, Vec2, Xrgb8888};
use rasterbob_egui::{Gui, egui};
use rasterbob_window::{Control, Event, InputQueue, Key, Modifiers, MouseButton};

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

#[test]
fn a_frame_has_the_density_that_the_windows_zoom_leaves() {
    for (zoom, density, expected) in [(1, 2.0, 2.0), (1, 1.25, 1.25), (2, 3.0, 1.5), (3, 1.0, 1.0)]
    {
        let mut editor = Editor::default();
        let window = Size::new(FRAME.width * zoom, FRAME.height * zoom);
        editor.tick(&[Event::Resized(window), Event::DensityChanged(density)]);
        for (x, is_wanted) in [(95.0, true), (110.0, false)] {
            editor.tick(&[Event::MouseMoved(Point::new((x * expected) as i32, 150))]);
            assert_eq!(editor.gui.wants_mouse(), is_wanted, "{x} at {zoom} and {density}");
        }
        let context = editor.gui.context();
        assert_eq!(context.pixels_per_point(), expected);
        assert_eq!(context.content_rect().width().round(), (400.0 / expected).round());
    }
}

#[test]
fn a_button_is_clicked_by_a_release_but_not_by_losing_the_focus() {
    for (ending, expected) in [(Event::ButtonReleased(MouseButton::Left), 1), (Event::FocusLost, 0)]
    {
        let (mut gui, mut queue, mut clicks) = (Gui::new(), InputQueue::default(), 0);
        let over = Event::MouseMoved(Point::new(9, 9));
        for event in [over, over, Event::ButtonPressed(MouseButton::Left), ending, over] {
            queue.push(event);
            gui.run(queue.take().events(), FRAME, |ui| {
                // However slow the machine, the press is not too long for a click.
                ui.options_mut(|options| options.input_options.max_click_duration = 1e9);
                clicks += u32::from(ui.button("Delete").clicked());
            });
        }
        assert_eq!(clicks, expected, "{ending:?}");
        assert!(!gui.context().input(|input| input.pointer.any_down()));
    }
}

#[test]
fn the_interface_can_name_its_window_close_it_and_refuse_to() {
    use egui::ViewportCommand::{CancelClose, Close, Fullscreen, Title};

    let (mut gui, mut window) = (Gui::new(), Control::default());
    let mut tick = |events: &[Event], commands: &[egui::ViewportCommand], window: &mut Control| {
        gui.run(events, FRAME, |ui| {
            commands.iter().for_each(|it| ui.send_viewport_cmd(it.clone()))
        });
        gui.steer(window);
        gui.context().input(|input| input.viewport().close_requested())
    };
    assert!(!tick(&[], &[Title("Draft".into()), Fullscreen(true)], &mut window));
    assert_eq!((window.title(), window.is_fullscreen()), (Some("Draft"), true));

    window.quit();
    assert!(tick(&[Event::CloseRequested], &[CancelClose], &mut window));
    assert!(!tick(&[], &[Close], &mut window));
    assert!(!window.is_quitting());
    assert!(tick(&[], &[], &mut window));
    assert!(window.is_quitting());
}
