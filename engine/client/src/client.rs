//! The client, and the steps of its frame.

use std::collections::VecDeque;

use glam::{Vec2, Vec3};
use temblor_assets::Assets;
use temblor_console::{Console, Variables};
use temblor_formats::bsp::Skyroom;
use temblor_net::{ClientMessage, EntityState, Protocol, Writer};
use temblor_scene::{Axes, Listener, SoundEvent};

use crate::demo::{Playback, Preamble, Recorder};
use crate::directives::Directives;
use crate::game::Game;
use crate::input::Input;
use crate::light::LightStyles;
use crate::precache::Precache;
use crate::remote::Remote;
use crate::view::submerges;
use crate::{ClientError, Hooks, Placement, Signon, Status, effects};

/// The listener of a free camera, who owns no sound.
const NOBODY: u32 = u32::MAX - 1;

/// Something that the program round the client has to act on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// The server is changing level. The client joins the next one by itself.
    Reconnect,
    /// The server ended the game. The last picture stays until [`Client::disconnect`].
    Disconnected,
    /// The demo is over. The last picture stays until [`Client::disconnect`].
    DemoEnded,
}

/// Where packets come from.
#[derive(Default)]
pub(crate) enum Link {
    #[default]
    None,
    Server,
    Demo(Box<Playback>),
    /// A map on its own, whose time runs freely.
    Map,
}

/// One player's side of a game. See the [crate's docs](crate) for the order of calls.
#[derive(Default)]
pub struct Client {
    pub(crate) status: Status,
    pub(crate) link: Link,
    /// For a server on another machine.
    pub(crate) remote: Option<Box<Remote>>,
    pub(crate) protocol: Protocol,
    /// The last stage of signing on is the first entity update after `begin`.
    pub(crate) awaits_first_frame: bool,
    pub(crate) game: Option<Game>,
    /// See [`Client::align_clock`].
    frame_age: Option<f64>,
    pub(crate) input: Input,
    pub(crate) camera: Option<Placement>,
    pub(crate) directives: Directives,
    /// Whether the last stuffed text had no line break at its end.
    pub(crate) has_open_line: bool,
    /// Whether the player has been told, in this level, that an event could not be read.
    pub(crate) has_missed_event: bool,
    pub(crate) preamble: Preamble,
    pub(crate) recorder: Option<Recorder>,
    /// Encoded messages that wait for the next packet.
    pub(crate) outgoing: Vec<u8>,
    pub(crate) sounds: Vec<SoundEvent>,
    pub(crate) events: VecDeque<Event>,
}

impl Client {
    /// What the HUD is drawn from.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// Leaves the current level and waits for a server's packets. A recording goes on.
    pub fn connect(&mut self) {
        self.start_over(Link::Server);
    }

    /// Leaves the level or the demo, and ends its music. A recording goes on until [`Client::stop_recording`].
    pub fn disconnect(&mut self) {
        if self.game.is_some() {
            self.sounds.push(SoundEvent::Music { track: 0 });
        }
        self.start_over(Link::None);
    }

    pub(crate) fn start_over(&mut self, link: Link) {
        (self.link, self.remote) = (link, None);
        self.leave_level();
        self.preamble = Preamble::default();
        self.events.clear();
    }

    fn leave_level(&mut self) {
        if self.status.paused {
            self.sounds.push(SoundEvent::Pause(false));
        }
        if self.game.take().is_some() {
            self.sounds.push(SoundEvent::StopAll);
        }
        let signon = if matches!(self.link, Link::None) { Signon::Disconnected } else { Signon::Loading };
        self.status = Status {
            signon,
            remote: self.remote.is_some(),
            demo: matches!(self.link, Link::Demo(_)),
            ..Status::default()
        };
        (self.awaits_first_frame, self.has_missed_event) = (false, false);
        self.directives = Directives::default();
        self.outgoing.clear();
    }

    pub(crate) fn enter_level(&mut self, precache: Precache, console: &mut Console, assets: &Assets) {
        self.leave_level();
        self.input.enter_level();
        self.remote.iter_mut().for_each(|remote| remote.enter_level());
        self.status.map_name = precache.map_name().into();
        let sounds = precache.sounds.iter().cloned().chain(effects::sound_names().map(Into::into));
        self.sounds.push(SoundEvent::Precache(sounds.collect()));
        self.game = Some(Game::new(precache, console, assets));
    }

    /// Stops taking packets, and keeps the picture.
    pub(crate) fn end(&mut self) {
        match std::mem::take(&mut self.link) {
            Link::Server => self.events.push_back(Event::Disconnected),
            Link::Demo(_) => self.events.push_back(Event::DemoEnded),
            Link::None | Link::Map => {}
        }
    }

    /// Shows the map in the file `name`, such as `maps/start.bsp`, from `camera` with no server.
    pub fn show_map(
        &mut self,
        name: &str,
        camera: Placement,
        console: &mut Console,
        assets: &Assets,
    ) -> Result<(), ClientError> {
        let parts = (1..assets.map(name)?.models.len()).map(|part| format!("*{part}"));
        let precache = Precache::load(
            [name.to_owned()].into_iter().chain(parts).collect(),
            Vec::new(),
            assets,
            &console.variables,
        )?;
        self.start_over(Link::Map);
        self.enter_level(precache, console, assets);
        self.game.iter_mut().for_each(|game| game.styles = LightStyles::standard());
        self.status.signon = Signon::Playing;
        self.camera = Some(camera);
        Ok(())
    }

    /// Draws one of the level's models, such as `*3`, at `place` until the level ends. Says whether it has it.
    pub fn add_model(&mut self, name: &str, Placement { origin, angles }: Placement) -> bool {
        let Some(game) = &mut self.game else { return false };
        let Some(model) = game.precache.find_model(name) else { return false };
        game.statics
            .add(EntityState { model, origin, angles, ..EntityState::default() }, &game.precache.level);
        true
    }

    /// Looks from exactly `camera`, with no weapon, bob or flashes, until it is given `None`.
    pub fn set_camera(&mut self, camera: Option<Placement>) {
        self.camera = camera;
    }

    /// Where the picture is seen from, as of the last [`Client::update`].
    pub fn camera(&self) -> Option<Placement> {
        let game = self.game.as_ref().filter(|_| self.status.signon == Signon::Playing)?;
        Some(self.detached_camera().unwrap_or(game.view.eye))
    }

    /// Where the player looks, before any sway or kick.
    pub fn view_angles(&self) -> Vec3 {
        self.input.angles
    }

    /// Has the player look along `angles`.
    pub fn set_view_angles(&mut self, angles: Vec3) {
        self.input.angles = angles;
    }

    /// The room that is shown as the sky.
    pub fn skyroom(&self) -> Option<Skyroom> {
        self.game.as_ref()?.environment.skyroom
    }

    /// Turns the view by the mouse's movement, right and down, and by `seconds` of game time on the keys.
    pub fn sample_input(&mut self, mouse: Vec2, seconds: f64, variables: &Variables) {
        if self.fly(mouse, seconds as f32, variables) {
            return;
        }
        let Some(game) = &self.game else { return };
        let playing = matches!(self.link, Link::Server) && self.status.signon == Signon::Playing;
        if playing && !self.status.paused && !game.is_cutscene() {
            self.input.look(mouse, seconds as f32, &game.view.player, variables);
        } else {
            self.input.zoom.step(seconds as f32, variables);
        }
    }

    /// Has the server run `line`, such as `god` or `say hello`. With no server it is dropped.
    pub fn send_command(&mut self, line: impl AsRef<[u8]>) {
        if matches!(self.link, Link::Server) {
            Writer::new(&mut self.outgoing, self.protocol)
                .client_message(&ClientMessage::Command(line.as_ref().into()));
        }
    }

    /// Appends one tick's packet for the server: the player's move, and any commands.
    pub fn write_packet(&mut self, variables: &Variables, packet: &mut Vec<u8>) {
        if let (Link::Server, Signon::Playing, Some(game)) = (&self.link, self.status.signon, &self.game) {
            let wish = self.input.take_move(game.clock.newest as f32, variables);
            Writer::new(packet, self.protocol).client_message(&ClientMessage::Move(wish));
        }
        packet.append(&mut self.outgoing);
    }

    /// Says how many seconds ago the newest frame was due, which the owner of a local server knows exactly.
    /// The next [`Client::update`] goes by that, and so neither stalls at the end of a tick nor skips.
    pub fn align_clock(&mut self, frame_age: f64) {
        self.frame_age = Some(frame_age);
    }

    /// Lets `seconds` of game time pass: reads the demo, if there is one, and moves everything that is shown.
    pub fn update(
        &mut self,
        seconds: f64,
        console: &mut Console,
        assets: &Assets,
        hooks: &mut dyn Hooks,
    ) -> Result<(), ClientError> {
        let (time, frame_age) = (self.read_demo(seconds, console, assets, hooks)?, self.frame_age.take());
        let time = time.or(self.play_out(seconds, console, assets, hooks)?);
        let Some(game) = self.game.as_mut().filter(|_| self.status.signon == Signon::Playing) else {
            return Ok(());
        };
        let time =
            time.or(frame_age.map(|age| game.clock.previous + age)).unwrap_or(game.clock.now + seconds);
        if let Link::Map = self.link {
            game.clock.receive(time);
        }
        let (real_seconds, seconds) = (seconds, game.clock.show(time));
        if let Link::Demo(playback) = &self.link {
            self.input.angles = playback.view_angles(game.clock.fraction());
        }
        self.status.time = game.clock.now;
        if let Some(remote) = &mut self.remote {
            remote.foresee(game, &self.input, real_seconds as f32, &self.status, &console.variables);
        }
        game.prepare_stage(console);
        game.step(seconds, &self.status, &console.variables);
        game.place_camera(self.input.angles, seconds, &self.status, &console.variables);
        Ok(())
    }

    /// The ears, while a level is being played.
    pub fn listener(&self) -> Option<Listener> {
        let camera = self.camera()?;
        let leaf = self.game.as_ref()?.leaf_at(camera.origin);
        Some(Listener {
            origin: camera.origin,
            right: Axes::new(camera.angles).right,
            entity: if self.status.has_free_camera() { NOBODY } else { self.status.view_entity.into() },
            ambient_levels: [leaf.ambient_levels[0], leaf.ambient_levels[1]],
            underwater: submerges(leaf.contents),
        })
    }

    /// What has changed in what is heard, in order, since the last call.
    pub fn take_sounds(&mut self) -> impl Iterator<Item = SoundEvent> {
        self.sounds.drain(..)
    }

    /// The next thing that the program has to act on.
    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// The console commands that bring back the current fog and sky, for a saved game.
    pub fn environment_commands(&self) -> Vec<String> {
        self.game.iter().flat_map(|game| game.environment.as_commands()).collect()
    }
}
