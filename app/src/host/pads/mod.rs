//! Gamepads: their buttons are keys, and their sticks walk and look, or else move through menus.

mod rumble;

use glam::Vec2;
use temblor_client::Sticks;
use temblor_console::{Key, Source};
use temblor_shell::{PadAxis, PadEvent};
use temblor_ui::{Focus, UiCommand};

use self::rumble::Feeling;
pub use self::rumble::Rumble;
use super::Host;
use crate::keys;

temblor_console::variables! {
    JOY_DEVICE "joy_device" = "0", Saved, "The gamepad to play with: 0 is whichever is used, 1 the first, and -1 none.";
    JOY_DEADZONE_TRIGGER "joy_deadzone_trigger" = "0.2", Saved, "How far a trigger is pulled before it counts as pressed.";
    JOY_RUMBLE "joy_rumble" = "0.3", Saved, "How hard the gamepad shakes, from 0 to 1.";
}

temblor_console::commands! {
    pub enum PadCommand {
        Alternate "+altmodifier" "While it is held, a gamepad's buttons run their second bindings, such as ABUTTON_ALT.",
        Usual "-altmodifier" "Ends +altmodifier.",
        Bind "bindpad" "Binds a gamepad's buttons in the usual way, where the game has not bound them.",
    }
}

const USUAL_BINDINGS: [(Key, &str); 12] = [
    (Key::RTRIGGER, "+attack"),
    (Key::LTRIGGER, "+jump"),
    (Key::ABUTTON, "+jump"),
    (Key::BBUTTON, "+movedown"),
    (Key::RSHOULDER, "impulse 10"),
    (Key::LSHOULDER, "impulse 12"),
    (Key::YBUTTON, "impulse 10"),
    (Key::DPAD_RIGHT, "impulse 10"),
    (Key::DPAD_LEFT, "impulse 12"),
    (Key::LTHUMB, "+speed"),
    (Key::RTHUMB, "togglezoom"),
    (Key::BACK, "+showscores"),
];

/// A stick that is pushed so far is a key in a menu, and is no drift.
const FIRM_PUSH: f32 = 0.6;
/// A stick or a trigger lets go of its key at this share of where it pressed it, so that a tremor does not chatter.
const LETTING_GO: f32 = 0.7;
/// Notches of the wheel a second, at a full push of the right stick.
const SCROLL_RATE: f32 = 20.0;

#[derive(Debug)]
struct Pad {
    number: usize,
    /// The left one and the right.
    sticks: [Vec2; 2],
    triggers_down: [bool; 2],
}

#[derive(Debug, Default)]
pub(super) struct Pads {
    /// In the order of `Hardware::pads`.
    connected: Vec<Pad>,
    /// The number of the one that plays.
    active: Option<usize>,
    /// The keys that it holds, each as it was pressed and as the interface was told.
    held: Vec<(Key, Key)>,
    /// The direction that the left stick holds in a menu.
    direction: Option<Key>,
    /// Whether that stick has been let go since the game last had it.
    is_centred: bool,
    scrolled: f32,
    alternates: bool,
    pub is_unfocused: bool,
    pub feeling: Feeling,
}

impl Host {
    /// Something that the gamepad with this number did.
    pub fn pad(&mut self, number: usize, event: PadEvent) {
        let place = self.pads.connected.iter().position(|pad| pad.number == number);
        match (event, place) {
            (PadEvent::Connected(name), None) => {
                self.console.print_line(format_args!("Gamepad: {name}"));
                self.hardware.pads.push(name);
                self.pads.connected.push(Pad { number, sticks: [Vec2::ZERO; 2], triggers_down: [false; 2] });
            }
            (PadEvent::Disconnected, Some(place)) => self.unplug(place),
            (PadEvent::Button(button, down), Some(place)) => {
                self.pad_key(place, keys::from_pad_button(button), down);
            }
            (PadEvent::Axis(axis, value), Some(place)) if value.is_finite() => {
                self.move_axis(place, axis, value)
            }
            _ => {}
        }
    }

    /// What the gamepad in use should do for all that has happened since the last call, with its number.
    pub fn take_rumble(&mut self) -> Option<(usize, Rumble)> {
        let Rumble { strength, time } = self.pads.feeling.take()?;
        let scale = self.console.variables.number(&JOY_RUMBLE).min(1.0);
        let is_felt = scale > 0.0 && self.hardware.pad_in_use && !self.client.status().demo;
        let pad = self.pads.active.filter(|_| is_felt)?;
        Some((pad, Rumble { strength: strength.map(|motor| motor * scale), time }))
    }

    pub(super) fn run_pad_command(&mut self, command: PadCommand, source: Source) {
        match command {
            PadCommand::Alternate | PadCommand::Usual => {
                self.pads.alternates = command == PadCommand::Alternate
            }
            PadCommand::Bind => {
                for (key, commands) in USUAL_BINDINGS {
                    if self.console.bindings.by_default(key).is_none() {
                        self.console.bindings.set(key, commands, source);
                    }
                }
            }
        }
    }

    pub(super) fn follow_pads(&mut self, real_seconds: f64) {
        self.pads.feeling.watch(self.client.status());
        let place = self.pads.connected.iter().position(|pad| Some(pad.number) == self.pads.active);
        let Some(place) = place.filter(|&place| self.may_play(place)) else { return self.put_pad_down() };
        let sticks = self.pads.connected[place].sticks;
        let in_game = self.game_has_pad();
        let steered = if in_game { sticks } else { [Vec2::ZERO; 2] };
        self.client.hold_sticks(Sticks::new(steered, &self.console.variables));
        self.point(sticks[0]);

        let push = sticks[1].y;
        let scrolls = !in_game && push.abs() > FIRM_PUSH / 2.0;
        self.pads.scrolled =
            if scrolls { self.pads.scrolled + push * push * SCROLL_RATE * real_seconds as f32 } else { 0.0 };
        if self.pads.scrolled >= 1.0 {
            self.pads.scrolled = self.pads.scrolled.fract();
            let notch = if push > 0.0 { Key::MWHEELUP } else { Key::MWHEELDOWN };
            [true, false].into_iter().for_each(|down| self.give_key_to_ui(notch, down));
        }
    }

    /// Lets go of all that the active pad holds.
    pub(super) fn put_pad_down(&mut self) {
        if self.pads.active.take().is_some() {
            let held = std::mem::take(&mut self.pads.held).into_iter().map(|(_, told)| told);
            held.chain(self.pads.direction.take()).for_each(|key| self.give_key_to_ui(key, false));
            self.client.hold_sticks(Sticks::default());
            self.hardware.pad_in_use = false;
        }
    }

    fn game_has_pad(&self) -> bool {
        self.ui.focus() == Focus::Game && !self.ui.console_has_keys(self.client.status())
    }

    /// A pad that was chosen but is not there leaves the game to the others.
    fn may_play(&self, place: usize) -> bool {
        let chosen = self.console.variables.number(&JOY_DEVICE);
        let is_other =
            (1..=self.pads.connected.len()).contains(&(chosen as usize)) && chosen as usize != place + 1;
        !self.pads.is_unfocused && chosen >= 0.0 && !is_other
    }

    /// Makes a pad the one that plays, if it may be.
    fn pick_up(&mut self, place: usize) {
        let number = Some(self.pads.connected[place].number);
        if self.may_play(place) {
            if self.pads.active != number {
                self.put_pad_down();
                (self.pads.active, self.pads.is_centred) = (number, !self.game_has_pad());
            }
            self.hardware.pad_in_use = true;
        }
    }

    fn unplug(&mut self, place: usize) {
        let name = self.hardware.pads.remove(place);
        self.console.print_line(format_args!("Gamepad unplugged: {name}"));
        if Some(self.pads.connected.remove(place).number) == self.pads.active {
            // Its battery may have run out in a fight.
            let is_stranded = self.hardware.pad_in_use && self.game_has_pad() && !self.client.status().demo;
            self.put_pad_down();
            if is_stranded {
                self.with_ui(|ui, host| ui.command(UiCommand::MenuMain, host));
            }
        }
    }

    fn move_axis(&mut self, place: usize, axis: PadAxis, value: f32) {
        let pad = &mut self.pads.connected[place];
        let side = usize::from(matches!(axis, PadAxis::RightX | PadAxis::RightY | PadAxis::RightTrigger));
        match axis {
            PadAxis::LeftX | PadAxis::RightX => pad.sticks[side].x = value,
            PadAxis::LeftY | PadAxis::RightY => pad.sticks[side].y = value,
            PadAxis::LeftTrigger | PadAxis::RightTrigger => {
                let press = self.console.variables.number(&JOY_DEADZONE_TRIGGER).clamp(0.01, 0.99);
                let down = value > if pad.triggers_down[side] { press * LETTING_GO } else { press };
                if std::mem::replace(&mut pad.triggers_down[side], down) != down {
                    self.pad_key(place, [Key::LTRIGGER, Key::RTRIGGER][side], down);
                }
                return;
            }
        }
        let sticks = pad.sticks;
        // A worn pad on the shelf must not take over from the one in hand, or from the mouse.
        let is_first =
            self.pads.active.is_none() && Sticks::new(sticks, &self.console.variables) != Sticks::default();
        if is_first || sticks[side].length() > FIRM_PUSH {
            self.pick_up(place);
        }
        // A flick may begin and end within one frame.
        if Some(self.pads.connected[place].number) == self.pads.active {
            self.point(sticks[0]);
        }
    }

    fn pad_key(&mut self, place: usize, key: Key, down: bool) {
        if down {
            self.pick_up(place);
        }
        if Some(self.pads.connected[place].number) != self.pads.active {
            return;
        }
        match (self.pads.held.iter().position(|&(own, _)| own == key), down) {
            (None, true) => {
                let is_wanted = self.pads.alternates && self.game_has_pad();
                let alternate =
                    key.alternate().filter(|&key| is_wanted && self.console.bindings.get(key).is_some());
                self.pads.held.push((key, alternate.unwrap_or(key)));
                self.give_key_to_ui(alternate.unwrap_or(key), true);
            }
            (Some(held), false) => {
                let (_, told) = self.pads.held.swap_remove(held);
                self.give_key_to_ui(told, false);
            }
            _ => {}
        }
    }

    /// Has the left stick hold a key of the cross, outside the game.
    fn point(&mut self, stick: Vec2) {
        let pushes = [
            (Key::DPAD_UP, stick.y),
            (Key::DPAD_DOWN, -stick.y),
            (Key::DPAD_RIGHT, stick.x),
            (Key::DPAD_LEFT, -stick.x),
        ];
        // Whoever opens the menu while running does not mean to move through it.
        self.pads.is_centred |= stick.length() < FIRM_PUSH * LETTING_GO;
        self.pads.is_centred &= !self.game_has_pad();
        let kept = pushes
            .iter()
            .find(|&&(key, push)| Some(key) == self.pads.direction && push > FIRM_PUSH * LETTING_GO);
        let firmest = pushes.iter().filter(|(_, push)| *push > FIRM_PUSH).max_by(|a, b| a.1.total_cmp(&b.1));
        let direction = kept.or(firmest).map(|&(key, _)| key).filter(|_| self.pads.is_centred);
        let before = std::mem::replace(&mut self.pads.direction, direction);
        if before != direction {
            before.into_iter().for_each(|key| self.give_key_to_ui(key, false));
            direction.into_iter().for_each(|key| self.give_key_to_ui(key, true));
        }
    }
}
