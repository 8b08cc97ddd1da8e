//! Keys, mouse and sticks. The view turns in every frame; wishes to move are summed until the next tick takes them.

mod buttons;
mod drift;
pub mod sticks;
mod zoom;

use glam::{Vec2, Vec3};
use temblor_console::Variables;
use temblor_net::{ClientData, Move};

use crate::Button;
use crate::variables::*;
use buttons::Buttons;
use drift::PitchDrift;
use sticks::Sticks;
use zoom::Zoom;

const MOST_ROLL: f32 = 50.0;
/// The speed beyond which Quake's server takes no notice.
const USUAL_TOP_SPEED: f32 = 320.0;

#[derive(Debug, Clone, Default)]
pub struct Input {
    /// Where the player looks: pitch, yaw and roll in degrees.
    pub angles: Vec3,
    pub impulse: u8,
    pub drift: PitchDrift,
    pub zoom: Zoom,
    buttons: Buttons,
    sticks: Sticks,
    /// Speed forward and sideways that the mouse has asked for since the last tick.
    mouse_move: Vec2,
    last_forward: f32,
}

impl Input {
    pub fn press(&mut self, button: Button, key: Option<i32>) {
        self.buttons.press(button, key);
        self.zoom.wanted |= button == Button::Zoom;
    }

    pub fn release(&mut self, button: Button, key: Option<i32>, variables: &Variables) {
        self.buttons.release(button, key);
        if button == Button::Zoom {
            self.zoom.wanted = self.buttons.is_held(button);
        } else if button == Button::MouseLook && !self.mouse_looks(variables) && variables.flag(&LOOKSPRING) {
            self.drift.start(variables);
        }
    }

    /// Forgets all but the buttons that are held.
    pub fn enter_level(&mut self) {
        *self = Self { buttons: std::mem::take(&mut self.buttons), impulse: self.impulse, ..Self::default() };
    }

    fn mouse_looks(&self, variables: &Variables) -> bool {
        self.buttons.is_held(Button::MouseLook) || variables.flag(&FREELOOK)
    }

    fn runs(&self, variables: &Variables) -> bool {
        self.buttons.is_held(Button::Speed) != variables.flag(&CL_ALWAYSRUN)
    }

    /// Applies a frame's mouse movement, right and down, and `seconds` of the keys that turn.
    pub fn look(&mut self, mouse: Vec2, seconds: f32, player: &ClientData, variables: &Variables) {
        self.zoom.step(seconds, variables);
        if player.on_ground {
            let ideal = player.ideal_pitch.into();
            self.angles.x = self.drift.step(self.angles.x, ideal, self.last_forward, seconds, variables);
        }
        let scale = self.zoom.turn_scale(variables);
        let turn = (self.key_turn(variables) + self.sticks.turn(variables)) * seconds * scale
            + self.mouse_turn(mouse * variables.number(&SENSITIVITY) * scale, variables);
        if !turn.is_finite() {
            return;
        }
        if turn.x != 0.0 {
            self.drift.stop();
        }
        self.angles = Vec3::new(
            (self.angles.x + turn.x).min(variables.number(&CL_MAXPITCH)).max(variables.number(&CL_MINPITCH)),
            (self.angles.y + turn.y).rem_euclid(360.0),
            self.angles.z.clamp(-MOST_ROLL, MOST_ROLL),
        );
    }

    /// Pitch and yaw in degrees a second.
    fn key_turn(&mut self, variables: &Variables) -> Vec2 {
        let mut turn = Vec2::new(self.buttons.take_axis(Button::LookDown, Button::LookUp), 0.0);
        if self.buttons.is_held(Button::KeyLook) {
            turn.x += self.buttons.take_axis(Button::Back, Button::Forward);
        }
        if !self.buttons.is_held(Button::Strafe) {
            turn.y = self.buttons.take_axis(Button::Left, Button::Right);
        }
        let haste = if self.runs(variables) { variables.number(&CL_ANGLESPEEDKEY) } else { 1.0 };
        turn * Vec2::new(variables.number(&CL_PITCHSPEED), variables.number(&CL_YAWSPEED)) * haste
    }

    /// Pitch and yaw in degrees. Movement that does not turn the view moves the player.
    fn mouse_turn(&mut self, mouse: Vec2, variables: &Variables) -> Vec2 {
        let (looks, strafes) = (self.mouse_looks(variables), self.buttons.is_held(Button::Strafe));
        let mut turn = Vec2::ZERO;
        if strafes || looks && variables.flag(&LOOKSTRAFE) {
            self.mouse_move.y += mouse.x * variables.number(&M_SIDE);
        } else {
            turn.y = -mouse.x * variables.number(&M_YAW);
        }
        if looks && !strafes {
            turn.x = mouse.y * variables.number(&M_PITCH);
        } else {
            self.mouse_move.x -= mouse.y * variables.number(&M_FORWARD);
        }
        turn
    }

    /// What the player has asked for since the last tick.
    pub fn take_move(&mut self, time: f32, variables: &Variables) -> Move {
        let speed = self.key_move(variables)
            + (std::mem::take(&mut self.mouse_move) + self.stick_move(variables)).extend(0.0);
        self.last_forward = speed.x;
        let mut buttons = temblor_net::Buttons::empty();
        buttons.set(temblor_net::Buttons::ATTACK, self.buttons.take_share(Button::Attack) > 0.0);
        buttons.set(temblor_net::Buttons::JUMP, self.buttons.take_share(Button::Jump) > 0.0);
        let [forward, side, up] = speed.to_array().map(|speed| speed as i16);
        Move {
            time,
            angles: self.angles,
            forward,
            side,
            up,
            buttons,
            impulse: std::mem::take(&mut self.impulse),
        }
    }

    /// Speed forward and right. A full push is the top speed and no more, so that all of the stick's travel counts.
    fn stick_move(&self, variables: &Variables) -> Vec2 {
        let haste = if self.runs(variables) { variables.number(&CL_MOVESPEEDKEY) } else { 1.0 };
        let top = variables.find_number("sv_maxspeed").unwrap_or(USUAL_TOP_SPEED);
        Vec2::new(self.sticks.walk.y, self.sticks.walk.x)
            * (variables.number(&CL_FORWARDSPEED) * haste).min(top)
    }

    /// Speed forward, right and up.
    fn key_move(&mut self, variables: &Variables) -> Vec3 {
        let buttons = &mut self.buttons;
        let mut speed = Vec3::new(
            0.0,
            buttons.take_axis(Button::MoveRight, Button::MoveLeft) * variables.number(&CL_SIDESPEED),
            buttons.take_axis(Button::MoveUp, Button::MoveDown) * variables.number(&CL_UPSPEED),
        );
        if !buttons.is_held(Button::KeyLook) {
            speed.x = buttons.take_share(Button::Forward) * variables.number(&CL_FORWARDSPEED)
                - buttons.take_share(Button::Back) * variables.number(&CL_BACKSPEED);
        }
        if buttons.is_held(Button::Strafe) {
            speed.y += buttons.take_axis(Button::Right, Button::Left) * variables.number(&CL_SIDESPEED);
        }
        speed * if self.runs(variables) { variables.number(&CL_MOVESPEEDKEY) } else { 1.0 }
    }
}
