//! What the viewer of a demo controls: its speed, and a camera of their own.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use temblor_console::Variables;
use temblor_net::{Buttons, ClientData};
use temblor_scene::{Axes, SoundEvent};

use super::DemoLevel;
use crate::client::Link;
use crate::view::chase;
use crate::{Client, Placement, Signon};

/// Units a second at which the jump key lifts the free camera.
const JUMP_RISE: f32 = 300.0;

/// Where a demo has got to, and how it is being watched. Times are in seconds from its first frame.
#[derive(Debug, Clone, PartialEq)]
pub struct Timeline {
    pub position: f64,
    pub length: f64,
    /// 1 is as it was recorded.
    pub speed: f32,
    pub paused: bool,
    /// Whether the keys and the mouse fly the camera.
    pub free_camera: bool,
    pub levels: Arc<[DemoLevel]>,
}

impl Timeline {
    pub const SLOWEST: f32 = 1.0 / 16.0;
    pub const FASTEST: f32 = 16.0;

    /// The place in `levels` of the one that is shown at `time`.
    pub fn level_at(&self, time: f64) -> usize {
        self.levels.partition_point(|level| level.start < time).saturating_sub(1)
    }
}

impl Client {
    /// Holds the demo and its sound, or lets them go on.
    pub fn pause_demo(&mut self, paused: bool) {
        if self.steer(|timeline| timeline.paused = paused) {
            self.sounds.push(SoundEvent::Pause(paused || self.status.paused));
        }
    }

    /// Plays the demo at `speed`, or the nearest that [`Timeline`] allows.
    pub fn set_demo_speed(&mut self, speed: f32) {
        self.steer(|timeline| timeline.speed = speed.clamp(Timeline::SLOWEST, Timeline::FASTEST));
    }

    /// Has the keys and the mouse fly the camera, from behind the demo's player, or gives the view back.
    pub fn set_free_camera(&mut self, is_free: bool) {
        self.steer(|timeline| timeline.free_camera = is_free);
        if let (Link::Demo(playback), false) = (&mut self.link, is_free) {
            playback.flight = None;
        }
    }

    /// Says whether there is a timeline to change.
    pub(super) fn steer(&mut self, change: impl FnOnce(&mut Timeline)) -> bool {
        let Link::Demo(playback) = &mut self.link else { return false };
        let Some(timeline) = &mut playback.timeline else { return false };
        change(timeline);
        self.status.timeline = Some(timeline.clone());
        true
    }

    /// The camera, if it is not the player's.
    pub(crate) fn detached_camera(&self) -> Option<Placement> {
        match &self.link {
            Link::Demo(playback) => self.camera.or(playback.flight),
            _ => self.camera,
        }
    }

    /// Moves the free camera through walls as the player would move, and says whether there is one.
    pub(crate) fn fly(&mut self, mouse: Vec2, seconds: f32, variables: &Variables) -> bool {
        let (Link::Demo(playback), Some(game), Signon::Playing, true) =
            (&mut self.link, &self.game, self.status.signon, self.status.has_free_camera())
        else {
            return false;
        };
        let camera =
            playback.flight.get_or_insert_with(|| chase(game.view.eye, game.precache.walls(), variables));
        let recorded = std::mem::replace(&mut self.input.angles, camera.angles);
        self.input.look(mouse, seconds, &ClientData::default(), variables);
        let wish = self.input.take_move(0.0, variables);
        camera.angles = std::mem::replace(&mut self.input.angles, recorded);

        let rise = if wish.buttons.contains(Buttons::JUMP) { JUMP_RISE } else { wish.up.into() };
        let Axes { forward, right, .. } = Axes::new(camera.angles);
        let velocity = forward * f32::from(wish.forward) + right * f32::from(wish.side) + Vec3::Z * rise;
        camera.origin += velocity * seconds;
        true
    }
}
