//! Turns winit's events into ours.

use winit::event::{DeviceEvent, ElementState, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::PhysicalKey;

use crate::{Event, Key, MouseButton};

/// How far a touch pad scrolls to make one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;

/// What has to be remembered from one event to the next.
///
/// X11 says two things twice. While the pointer is grabbed, the server sends each raw motion both to the grab and
/// to the root window, and winit is listening at both. And a wheel that is only a pair of buttons (XTEST, VNC)
/// scrolls in winit on release as well as on press.
#[derive(Default)]
pub(crate) struct Input {
    x11: bool,
    expected_echo: Option<(f64, f64)>,
    wheel_button_released: bool,
    notches: f32,
}

impl Input {
    pub fn new(x11: bool) -> Self {
        Self { x11, ..Self::default() }
    }

    pub fn window_event(&mut self, event: WindowEvent, grabbed: bool, mut emit: impl FnMut(Event)) {
        match event {
            // Keys found held when focus arrives, such as the Tab of Alt+Tab, were not meant for this window.
            WindowEvent::KeyboardInput { event, is_synthetic: true, .. } if event.state.is_pressed() => {}
            WindowEvent::KeyboardInput { event, .. } => key_events(&event).for_each(emit),
            WindowEvent::MouseInput { button, state, .. } => {
                if let Some(button) = mouse_button(button) {
                    emit(Event::Button { button, down: state.is_pressed() });
                }
            }
            WindowEvent::MouseWheel { delta, .. } => self.wheel(delta).into_iter().for_each(emit),
            WindowEvent::CursorMoved { position, .. } if !grabbed => emit(Event::Cursor(position.into())),
            WindowEvent::Focused(focused) => emit(Event::Focus(focused)),
            WindowEvent::Resized(size) => emit(Event::Resize(size.into())),
            WindowEvent::DroppedFile(path) => emit(Event::Drop(path)),
            WindowEvent::CloseRequested => emit(Event::Close),
            _ => {}
        }
    }

    pub fn device_event(&mut self, event: DeviceEvent, grabbed: bool) -> Option<Event> {
        match event {
            DeviceEvent::MouseMotion { delta } if grabbed => {
                if self.expected_echo.take() == Some(delta) {
                    return None;
                }
                self.expected_echo = self.x11.then_some(delta);
                return Some(Event::Motion([delta.0 as f32, delta.1 as f32]));
            }
            DeviceEvent::Button { button: 4 | 5, state } if self.x11 => {
                self.wheel_button_released = state == ElementState::Released;
            }
            _ => {}
        }
        None
    }

    fn wheel(&mut self, delta: MouseScrollDelta) -> Option<Event> {
        if std::mem::take(&mut self.wheel_button_released) {
            return None;
        }
        self.notches += match delta {
            MouseScrollDelta::LineDelta(_, lines) => lines,
            MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
        };
        let whole = self.notches as i32;
        self.notches = self.notches.fract();
        (whole != 0).then_some(Event::Wheel(whole))
    }
}

fn key_events(event: &KeyEvent) -> impl Iterator<Item = Event> {
    let down = event.state.is_pressed();
    let key = match event.physical_key {
        PhysicalKey::Code(code) => Key::from_code(code),
        PhysicalKey::Unidentified(_) => None,
    };
    let text = event.text.as_deref().filter(|_| down).unwrap_or_default();
    let typed = text.chars().filter(|character| !character.is_control()).map(Event::Text);
    key.map(|key| Event::Key { key, down }).into_iter().chain(typed)
}

fn mouse_button(button: winit::event::MouseButton) -> Option<MouseButton> {
    use winit::event::MouseButton as Winit;
    match button {
        Winit::Left => Some(MouseButton::Left),
        Winit::Right => Some(MouseButton::Right),
        Winit::Middle => Some(MouseButton::Middle),
        Winit::Back => Some(MouseButton::Back),
        Winit::Forward => Some(MouseButton::Forward),
        Winit::Other(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn motions(x11: bool, grabbed: bool, deltas: &[f64]) -> Vec<Event> {
        let mut input = Input::new(x11);
        let events = deltas.iter().map(|&x| DeviceEvent::MouseMotion { delta: (x, 0.0) });
        events.filter_map(|event| input.device_event(event, grabbed)).collect()
    }

    #[test]
    fn only_the_echo_of_a_motion_is_dropped() {
        let expected = [1.0, 1.0, 2.0].map(|x| Event::Motion([x, 0.0]));
        assert_eq!(motions(true, true, &[1.0, 1.0, 1.0, 1.0, 2.0, 2.0]), expected);
        assert_eq!(motions(false, true, &[1.0, 1.0, 2.0]), expected);
        assert_eq!(motions(false, false, &[1.0]), []);
    }

    #[test]
    fn fine_scrolling_adds_up_to_notches() {
        let mut input = Input::new(false);
        let events =
            [0.5, 0.75, 0.5, -2.75].map(|lines| input.wheel(MouseScrollDelta::LineDelta(0.0, lines)));
        assert_eq!(events, [None, Some(Event::Wheel(1)), None, Some(Event::Wheel(-2))]);
    }

    #[test]
    fn a_wheel_made_of_buttons_scrolls_once_a_click() {
        let mut input = Input::new(true);
        let events = [ElementState::Pressed, ElementState::Released].map(|state| {
            input.device_event(DeviceEvent::Button { button: 4, state }, false);
            input.wheel(MouseScrollDelta::LineDelta(0.0, 1.0))
        });
        assert_eq!(events, [Some(Event::Wheel(1)), None]);
    }
}
