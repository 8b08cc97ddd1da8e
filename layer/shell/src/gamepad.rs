//! Gamepads. gilrs's types stay here.

use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, Button, EventType, Gamepad, Gilrs, GilrsBuilder};

/// gilrs plays an effect at the tick that it is to end at, and at the next.
const OVERRUN: Duration = Duration::from_millis(100);

/// Something that a gamepad did.
#[derive(Clone, Debug, PartialEq)]
pub enum PadEvent {
    /// It was there at the start, or has been plugged in. This is its name.
    Connected(String),
    /// It is gone. What it held is not reported as released.
    Disconnected,
    /// A button went down or up.
    Button(PadButton, bool),
    /// A stick or a trigger moved. No dead zone has been applied.
    Axis(PadAxis, f32),
}

/// A button by its place, whatever is printed on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PadButton {
    /// The lowest of the four under the right thumb: A on an Xbox pad.
    South,
    /// The right one: B.
    East,
    /// The left one: X.
    West,
    /// The top one: Y.
    North,
    /// Above the left trigger.
    LeftShoulder,
    /// Above the right trigger.
    RightShoulder,
    /// The left stick, pressed in.
    LeftStick,
    /// The right stick, pressed in.
    RightStick,
    /// Up on the cross.
    Up,
    /// Down on the cross.
    Down,
    /// Left on the cross.
    Left,
    /// Right on the cross.
    Right,
    /// Start, Menu or Options.
    Start,
    /// Back, View or Select.
    Back,
}

/// A way that a stick or a trigger moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PadAxis {
    /// The left stick, from -1 at the left to 1 at the right.
    LeftX,
    /// The left stick, from -1 pulled back to 1 pushed forward.
    LeftY,
    /// The right stick, likewise.
    RightX,
    /// The right stick, likewise.
    RightY,
    /// From 0 at rest to 1.
    LeftTrigger,
    /// From 0 at rest to 1.
    RightTrigger,
}

/// Every gamepad, as they come and go. Each has a number that is its own for as long as it is connected.
/// Flight sticks, wheels and pedals are left out, unless `SDL_GAMECONTROLLERCONFIG` describes them as gamepads.
///
/// ```no_run
/// # use temblor_shell::{Gamepads, PadButton, PadEvent};
/// let mut pads = Gamepads::open();
/// // In every frame:
/// for (pad, event) in pads.poll().unwrap_or_default() {
///     if event == PadEvent::Button(PadButton::South, true) {
///         pads.rumble(pad, [0.5, 0.0], std::time::Duration::from_millis(100));
///     }
/// }
/// ```
pub struct Gamepads {
    opening: Option<JoinHandle<std::io::Result<Gilrs>>>,
    gilrs: Option<Gilrs>,
    /// An effect stops when it is dropped, so each is kept until its end.
    effects: Vec<(Effect, Instant)>,
}

impl Gamepads {
    /// Returns at once, and looks for gamepads on another thread.
    pub fn open() -> Self {
        // Its own filters would add a dead zone to the program's, and its state must follow the one filter in use.
        let open = || GilrsBuilder::new().with_default_filters(false).set_update_state(false).build().ok();
        let opening = std::thread::spawn(move || {
            open().ok_or_else(|| std::io::Error::other("this system gives no access to gamepads"))
        });
        Self { opening: Some(opening), gilrs: None, effects: Vec::new() }
    }

    /// What has happened since the last call, with the number of the pad. It never waits.
    ///
    /// Where gamepads cannot be had it fails once, and from then on gives nothing.
    pub fn poll(&mut self) -> std::io::Result<Vec<(usize, PadEvent)>> {
        let mut events = Vec::new();
        if let Some(Ok(opened)) = self.opening.take_if(|thread| thread.is_finished()).map(JoinHandle::join) {
            let present = self.gilrs.insert(opened?).gamepads().filter(|(_, pad)| is_gamepad(pad));
            events.extend(present.map(|(id, pad)| (id.into(), PadEvent::Connected(pad.name().into()))));
        }
        let Some(gilrs) = &mut self.gilrs else { return Ok(events) };
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            let pad = gilrs.gamepad(event.id);
            let ours = match event.event {
                _ if !is_gamepad(&pad) => None,
                EventType::Connected => Some(PadEvent::Connected(pad.name().into())),
                EventType::AxisChanged(axis, value, _) => moved(axis, value, has_triggers_on_z(&pad)),
                other => translate(other),
            };
            events.extend(ours.map(|ours| (event.id.into(), ours)));
        }
        Ok(events)
    }

    /// Runs the heavy and the light motor of `pad`, each from 0 to 1, on top of what they are doing. A pad that has
    /// none stays still. Time is counted in twentieths of a second, from two up.
    pub fn rumble(&mut self, pad: usize, strength: [f32; 2], time: Duration) {
        let Some(gilrs) = &mut self.gilrs else { return };
        let Some(id) = gilrs.gamepads().map(|(id, _)| id).find(|&id| usize::from(id) == pad) else { return };
        let time = time.clamp(OVERRUN, Duration::from_secs(60));
        let [strong, weak] = strength.map(|share| (share * f32::from(u16::MAX)) as u16);
        let motor = |kind| BaseEffect {
            kind,
            scheduling: Replay { play_for: Ticks::from(time), ..Replay::default() },
            ..BaseEffect::default()
        };
        let effect = EffectBuilder::new()
            .add_effect(motor(BaseEffectType::Strong { magnitude: strong }))
            .add_effect(motor(BaseEffectType::Weak { magnitude: weak }))
            .repeat(Repeat::For(Ticks::from(time - OVERRUN)))
            .gamepads(&[id])
            .finish(gilrs);
        let now = Instant::now();
        // It may start a twentieth of a second late, and is rounded up by as much.
        let end = now + time + Duration::from_millis(100);
        self.effects.retain(|&(_, end)| end > now);
        self.effects.extend(effect.and_then(|effect| effect.play().map(|()| (effect, end))));
    }
}

impl std::fmt::Debug for Gamepads {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Gamepads").finish_non_exhaustive()
    }
}

/// Linux lists all that has axes, and a throttle or a pedal rests where a stick is pushed all the way.
fn is_gamepad(pad: &Gamepad) -> bool {
    pad.button_code(Button::South).is_some()
}

/// So it is with an Xbox pad on Linux whose model gilrs does not know. On others the Z axes may be the right stick.
fn has_triggers_on_z(pad: &Gamepad) -> bool {
    pad.button_code(Button::RightTrigger2).is_none() && pad.axis_code(Axis::RightStickX).is_some()
}

fn moved(axis: Axis, value: f32, has_triggers_on_z: bool) -> Option<PadEvent> {
    let pull = (value + 1.0) / 2.0;
    Some(match axis {
        Axis::LeftStickX => PadEvent::Axis(PadAxis::LeftX, value),
        Axis::LeftStickY => PadEvent::Axis(PadAxis::LeftY, value),
        Axis::RightStickX => PadEvent::Axis(PadAxis::RightX, value),
        Axis::RightStickY => PadEvent::Axis(PadAxis::RightY, value),
        Axis::LeftZ if has_triggers_on_z => PadEvent::Axis(PadAxis::LeftTrigger, pull),
        Axis::RightZ if has_triggers_on_z => PadEvent::Axis(PadAxis::RightTrigger, pull),
        _ => return None,
    })
}

fn translate(event: EventType) -> Option<PadEvent> {
    Some(match event {
        EventType::Disconnected => PadEvent::Disconnected,
        EventType::ButtonPressed(which, _) => PadEvent::Button(button(which)?, true),
        EventType::ButtonReleased(which, _) => PadEvent::Button(button(which)?, false),
        EventType::ButtonChanged(Button::LeftTrigger2, value, _) => {
            PadEvent::Axis(PadAxis::LeftTrigger, value)
        }
        EventType::ButtonChanged(Button::RightTrigger2, value, _) => {
            PadEvent::Axis(PadAxis::RightTrigger, value)
        }
        _ => return None,
    })
}

fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftShoulder,
        Button::RightTrigger => PadButton::RightShoulder,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::Start => PadButton::Start,
        Button::Select => PadButton::Back,
        _ => return None,
    })
}

#[test]
fn z_axes_are_triggers_from_0_to_1_only_where_nothing_else_is() {
    assert_eq!(moved(Axis::LeftZ, -1.0, true), Some(PadEvent::Axis(PadAxis::LeftTrigger, 0.0)));
    assert_eq!(moved(Axis::RightZ, 0.5, true), Some(PadEvent::Axis(PadAxis::RightTrigger, 0.75)));
    assert_eq!(moved(Axis::RightZ, 0.5, false), None);
    assert_eq!(moved(Axis::RightStickY, -0.5, true), Some(PadEvent::Axis(PadAxis::RightY, -0.5)));
}
