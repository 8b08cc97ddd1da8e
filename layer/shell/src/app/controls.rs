use temblor_canvas::Vec2;

use crate::{Event, Key, MouseButton};

/// The keyboard and the mouse as a frame finds them, for programs that would rather ask than be told.
#[derive(Debug, Default)]
pub struct Controls {
    keys: Switches<Key>,
    buttons: Switches<MouseButton>,
    /// Where the pointer last was, in pixels from the top left corner.
    pub cursor: Vec2,
    /// How far the [grabbed](crate::Window::grab_mouse) mouse has moved since the last frame.
    pub motion: Vec2,
    /// Notches that the wheel has turned since the last frame, positive away from the user.
    pub wheel: i32,
}

impl Controls {
    /// Whether `key` is held.
    pub fn is_down(&self, key: Key) -> bool {
        self.keys.held.contains(&key)
    }

    /// Whether `key` has gone down since the last frame, even if it is up again. Repeats do not count.
    pub fn was_pressed(&self, key: Key) -> bool {
        self.keys.pressed.contains(&key)
    }

    /// Whether `button` is held.
    pub fn is_button_down(&self, button: MouseButton) -> bool {
        self.buttons.held.contains(&button)
    }

    /// Whether `button` has gone down since the last frame, even if it is up again.
    pub fn was_button_pressed(&self, button: MouseButton) -> bool {
        self.buttons.pressed.contains(&button)
    }

    pub(super) fn note(&mut self, event: &Event) {
        match *event {
            Event::Key { key, down } => self.keys.set(key, down),
            Event::Button { button, down } => self.buttons.set(button, down),
            Event::Cursor(place) => self.cursor = place.into(),
            Event::Motion(motion) => self.motion += Vec2::from(motion),
            Event::Wheel(notches) => self.wheel += notches,
            Event::Focus(false) => (self.keys.held, self.buttons.held) = Default::default(),
            _ => {}
        }
    }

    pub(super) fn end_frame(&mut self) {
        self.keys.pressed.clear();
        self.buttons.pressed.clear();
        (self.motion, self.wheel) = Default::default();
    }
}

#[derive(Debug)]
struct Switches<T> {
    held: Vec<T>,
    pressed: Vec<T>,
}

impl<T> Default for Switches<T> {
    fn default() -> Self {
        Self { held: Vec::new(), pressed: Vec::new() }
    }
}

impl<T: Copy + PartialEq> Switches<T> {
    fn set(&mut self, switch: T, down: bool) {
        if !down {
            self.held.retain(|&held| held != switch);
        } else if !self.held.contains(&switch) {
            self.held.push(switch);
            self.pressed.push(switch);
        }
    }
}

#[test]
fn a_tap_counts_once_a_repeat_never_and_losing_focus_lets_go() {
    let mut controls = Controls::default();
    for (key, down) in [(Key::KeyA, true), (Key::KeyA, false), (Key::KeyB, true)] {
        controls.note(&Event::Key { key, down });
    }
    assert!(controls.was_pressed(Key::KeyA) && !controls.is_down(Key::KeyA));
    controls.end_frame();
    controls.note(&Event::Key { key: Key::KeyB, down: true });
    assert!(controls.is_down(Key::KeyB) && !controls.was_pressed(Key::KeyB));
    controls.note(&Event::Focus(false));
    assert!(!controls.is_down(Key::KeyB));
}
