//! The window's events as egui's.

use egui::{MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, TouchPhase};
use rasterbob_window::{Event, Key, Modifiers, MouseButton};

/// In points: further than any click may move.
const FAR: f32 = 10_000.0;

/// Remembers what egui wants with each event, but the window says only once.
#[derive(Debug, Default)]
pub(super) struct Translator {
    modifiers: egui::Modifiers,
    /// The middle of the last pixel that the mouse was on.
    mouse: Pos2,
    pub(super) is_unfocused: bool,
    pub(super) clipboard: String,
}

impl Translator {
    pub(super) fn translate(
        &mut self,
        events: &[Event],
        pixels_per_point: f32,
    ) -> Vec<egui::Event> {
        let mut translated = Vec::new();
        let mut events = events.iter().peekable();
        while let Some(&event) = events.next() {
            match event {
                Event::KeyPressed(key) | Event::KeyRepeated(key) => {
                    let shortcut = match events.peek() {
                        Some(Event::Shortcut(letter)) => egui::Key::from_name(&letter.to_string()),
                        _ => None,
                    };
                    self.press(egui_key(key), shortcut, &mut translated);
                }
                // egui cannot be told so, but a pointer that has strayed does not click.
                Event::ClickCancelled => {
                    let mouse = self.mouse / pixels_per_point;
                    let astray = mouse + egui::Vec2::splat(FAR);
                    translated.extend([astray, mouse].map(egui::Event::PointerMoved));
                }
                _ => translated.extend(self.translate_one(event, pixels_per_point)),
            }
        }
        translated
    }

    /// `place` is the key as on a US keyboard, and `shortcut` as in the user's layout.
    fn press(
        &self,
        place: Option<egui::Key>,
        shortcut: Option<egui::Key>,
        to: &mut Vec<egui::Event>,
    ) {
        let Some(key) = shortcut.or(place) else { return };
        match (self.modifiers.command, key) {
            (true, egui::Key::X) => to.push(egui::Event::Cut),
            (true, egui::Key::C) => to.push(egui::Event::Copy),
            (true, egui::Key::V) if self.clipboard.is_empty() => {}
            (true, egui::Key::V) => to.push(egui::Event::Paste(self.clipboard.clone())),
            _ if Some(key) == place => to.push(self.key(key, place, true)),
            // The real release will name the place, and would leave this key held for ever.
            _ => to.extend([true, false].map(|pressed| self.key(key, place, pressed))),
        }
    }

    fn translate_one(&mut self, event: Event, pixels_per_point: f32) -> Option<egui::Event> {
        Some(match event {
            Event::KeyReleased(key) => self.key(egui_key(key)?, egui_key(key), false),
            Event::Typed(character) => egui::Event::Text(character.into()),
            Event::ModifiersChanged(modifiers) => {
                self.modifiers = egui_modifiers(modifiers);
                egui::Event::ModifiersChanged(self.modifiers)
            }
            Event::MouseMoved(pixel) => {
                self.mouse = Pos2::new(pixel.x as f32 + 0.5, pixel.y as f32 + 0.5);
                egui::Event::PointerMoved(self.mouse / pixels_per_point)
            }
            Event::MouseLeft => egui::Event::PointerGone,
            Event::ButtonPressed(button) | Event::ButtonReleased(button) => {
                egui::Event::PointerButton {
                    pos: self.mouse / pixels_per_point,
                    button: egui_button(button)?,
                    pressed: event == Event::ButtonPressed(button),
                    modifiers: self.modifiers,
                }
            }
            Event::WheelTurned(notches) => egui::Event::MouseWheel {
                unit: MouseWheelUnit::Line,
                delta: egui::vec2(notches.x, notches.y),
                phase: TouchPhase::Move,
                source: MouseWheelSource::Unknown,
                modifiers: self.modifiers,
            },
            Event::FocusGained | Event::FocusLost => {
                self.is_unfocused = event == Event::FocusLost;
                egui::Event::WindowFocused(!self.is_unfocused)
            }
            _ => return None,
        })
    }

    fn key(&self, key: egui::Key, physical_key: Option<egui::Key>, pressed: bool) -> egui::Event {
        // egui works out repeats by itself.
        egui::Event::Key { key, physical_key, pressed, repeat: false, modifiers: self.modifiers }
    }
}

/// Both take their names from the W3C's key codes.
fn egui_key(key: Key) -> Option<egui::Key> {
    egui::Key::from_name(&key.to_string())
}

fn egui_button(button: MouseButton) -> Option<PointerButton> {
    match button {
        MouseButton::Left => Some(PointerButton::Primary),
        MouseButton::Right => Some(PointerButton::Secondary),
        MouseButton::Middle => Some(PointerButton::Middle),
        _ => None,
    }
}

fn egui_modifiers(held: Modifiers) -> egui::Modifiers {
    let is_mac = cfg!(target_os = "macos");
    egui::Modifiers {
        alt: held.alt,
        ctrl: held.control,
        shift: held.shift,
        mac_cmd: is_mac && held.super_key,
        command: if is_mac { held.super_key } else { held.control },
    }
}
