//! The host joins console, server, client, interface and sound. It has no window, GPU or clock of its own:
//! whoever runs it gives it input and time, and takes its frames.

mod choosing;
mod commands;
mod demos;
mod games;
mod input;
mod mapping;
mod network;
mod pads;
mod photos;
mod pictures;
mod saves;
mod scripts;
mod ticker;
pub(crate) mod variables;
pub(crate) mod video;
mod watching;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use glam::Vec2;
use temblor_assets::discovery::Environment;
use temblor_assets::{Assets, UserFolder};
use temblor_audio::Audio;
use temblor_client::{Client, Event};
use temblor_console::{Console, Source, Variables};
use temblor_scene::Hardware;
use temblor_server::Server;
use temblor_ui::Ui;

use self::demos::Demos;
pub(crate) use self::demos::UNTIMED_FRAMES;
use self::games::Game;
use self::mapping::Mapping;
use self::network::Networking;
use self::network::variables::MAXPLAYERS;
use self::pads::Pads;
pub use self::pads::Rumble;
use self::photos::Photos;
use self::pictures::Pictures;
use self::saves::Saves;
use self::scripts::Scripts;
pub(crate) use self::ticker::TICK;
use self::ticker::Ticker;
use self::variables::{HOST_MAXFPS, SYS_TICRATE};
use self::video::Video;
pub use self::video::{Cover, VideoPlan};
pub(crate) use self::watching::parse_time;
use crate::CommandLine;
use crate::clipboard::Clipboard;
use crate::error::{Error, Result};
use crate::library::{self, Library, Opening, Selection, Start};

/// Whom a [`Host`] runs for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A person, whose settings are read and stored.
    Player,
    /// Nobody: there is a server and no client.
    Dedicated,
    /// A tool, whose result must not depend on anyone's settings.
    Tool,
}

/// A running Temblor.
pub struct Host {
    pub console: Console,
    pub client: Client,
    pub ui: Ui,
    /// Silent until it is replaced, or [`Host::open_sound_card`] is called.
    pub audio: Audio,
    /// The size of the picture in pixels.
    pub size: [u32; 2],
    /// Whoever has the window fills this in.
    pub hardware: Hardware,
    pub(crate) clipboard: Clipboard,
    role: Role,
    library: Library,
    selection: Selection,
    assets: Arc<Assets>,
    /// What begins once the game's scripts have run.
    start: Option<Start>,
    /// Whether to say, once that has begun, that it needs a Quake.
    lacks_quake: bool,
    dropped: Option<PathBuf>,
    game: Option<Game>,
    networking: Networking,
    demos: Demos,
    saves: Saves,
    scripts: Scripts,
    pictures: Pictures,
    photos: Photos,
    mapping: Mapping,
    ticker: Ticker,
    video: Video,
    pads: Pads,
    /// The mouse's movement since the last frame.
    mouse: Vec2,
    failure: Option<Error>,
    quitting: bool,
}

impl Host {
    /// Opens the game that `line` names, or else the best one on this machine, and queues its start-up scripts.
    pub fn new(line: &CommandLine, role: Role) -> Result<Self> {
        Self::in_environment(line, role, Environment::of_this_machine())
    }

    /// The same, on a machine as it is described.
    pub fn in_environment(line: &CommandLine, role: Role, environment: Environment) -> Result<Self> {
        match Self::start(line, role, environment.clone()) {
            // A launcher hides the terminal, so some game has to show the fault. The commands were meant for another.
            Err(fault) if role == Role::Player => {
                let no_mod =
                    CommandLine { mods: Vec::new(), path: None, commands: Vec::new(), ..line.clone() };
                let any_game =
                    CommandLine { bases: Vec::new(), base_games: Vec::new(), store: None, ..no_mod.clone() };
                let started = Self::start(&no_mod, role, environment.clone());
                let Ok(mut host) = started.or_else(|_| Self::start(&any_game, role, environment)) else {
                    return Err(fault);
                };
                host.fail(fault);
                Ok(host)
            }
            started => started,
        }
    }

    fn start(line: &CommandLine, role: Role, environment: Environment) -> Result<Self> {
        let mut library = Library::new(line, environment)?;
        let findings = library.search();
        let selection = library.first_choice(&findings.games, role == Role::Player)?;
        let (opening, fault) = match line.path.as_ref().map(|path| library.open_path(path, &selection)) {
            None => (library.at_menu(selection)?, None),
            // Whoever opened it from a file manager has no terminal to read.
            Some(Err(fault)) if role == Role::Player => (library.at_menu(selection)?, Some(fault)),
            Some(opening) => (opening?, None),
        };
        let Opening { selection, assets, start, is_choice, left_out } = opening;
        let mut host = Self {
            console: commands::console(),
            client: Client::default(),
            ui: Ui::new(&assets, Some(Arc::new(library::built_in()?))),
            audio: Audio::silent(),
            size: [640, 480],
            hardware: Hardware::default(),
            clipboard: Clipboard::default(),
            role,
            scripts: Scripts::new(&library.user, line, role),
            library,
            selection,
            assets: Arc::new(assets),
            start: start.filter(|_| !line.starts_something()),
            lacks_quake: false,
            dropped: None,
            game: None,
            networking: Networking::new(line, role),
            demos: Demos::default(),
            saves: Saves::default(),
            pictures: Pictures::default(),
            photos: Photos::default(),
            mapping: Mapping::default(),
            ticker: Ticker::default(),
            video: Video::default(),
            pads: Pads::default(),
            mouse: Vec2::ZERO,
            failure: None,
            quitting: false,
        };
        host.console.print_line(concat!("Temblor ", env!("CARGO_PKG_VERSION")));
        host.greet_game(is_choice, &left_out);
        host.print_findings(&findings);
        fault.into_iter().for_each(|fault| host.fail(fault));
        host.load_settings();
        if role == Role::Tool {
            host.console.variables.set(temblor_server::variables::PR_WRITEFILES.name, "0", Source::Launch);
        }
        for (name, value) in &line.variables {
            host.console.variables.set(name, value, Source::Launch);
        }
        if let Some(players) = line.dedicated.or(line.listen) {
            host.console.variables.set(MAXPLAYERS.name, players.to_string(), Source::Launch);
            host.console.variables.set_number("deathmatch", (players > 1).into(), Source::Game);
        }
        host.queue_start_up();
        Ok(host)
    }

    /// Lets `real_seconds` pass: commands, server ticks, the client and sound.
    pub fn advance(&mut self, real_seconds: f64) {
        self.console.log.time += real_seconds;
        if let Some(Err(error)) = self.dropped.take().map(|path| self.open(&path)) {
            self.fail(error);
        }
        self.run_commands();
        self.ask_for_quake();
        self.watch_map();
        self.record_automatically();
        self.follow_pads(real_seconds);
        if let Err(error) = self.simulate(real_seconds) {
            self.abandon_game(error);
        }
        self.tend_saves();
        self.follow_search();
        self.follow_post_effect();
        self.assets.take_warnings().into_iter().for_each(|warning| self.console.print_line(warning));
        let listener = self.client.listener().unwrap_or_default();
        let sounds = self.client.take_sounds().chain(self.ui.take_sounds());
        let sounds = sounds.inspect(|sound| self.pads.feeling.hear(sound, &listener));
        self.audio.update(&listener, sounds, &mut self.console);
        self.follow_video(real_seconds);
        // The player may be looking at a black screen, and about to pull the plug.
        if self.hardware.seconds_to_confirm.is_none() {
            self.store_settings_now_and_then();
        }
    }

    fn simulate(&mut self, real_seconds: f64) -> Result {
        // Another machine's game goes at its own speed, whatever host_timescale is here.
        let (usual, is_visiting) = (Variables::default(), self.networking.is_visiting());
        let span =
            self.ticker.advance(real_seconds, if is_visiting { &usual } else { &self.console.variables });
        self.client.sample_input(std::mem::take(&mut self.mouse), span.seconds, &self.console.variables);
        self.talk_to_server(span.seconds)?;
        self.hear_guests()?;
        let time_before = self.server().map(Server::time);
        for _ in 0..span.ticks {
            self.tick(span.step, self.role == Role::Player && self.ui.pauses_game())?;
            // Between ticks too, so that a `wait` lasts one tick at any frame rate.
            self.console.resume();
            self.run_commands();
        }
        self.answer_guests()?;
        if self.server().map(Server::time) != time_before {
            self.client.align_clock(span.left_over);
        }
        let updated = self.client.update(span.seconds, &mut self.console, &self.assets, &mut self.ui);
        updated.map_err(|error| self.demos.blame(error))?;
        if self.client.status().demo {
            // A cutscene's last words say what comes next, and would be dropped at its end.
            self.run_commands();
        }
        while let Some(event) = self.client.next_event() {
            match event {
                Event::Reconnect => {
                    self.console.variables.forget_level();
                    self.assets.forget_unused();
                }
                Event::Disconnected => self.disconnect(),
                Event::DemoEnded => self.demo_ended()?,
            }
        }
        Ok(())
    }

    /// The least time from the start of one frame to the start of the next.
    pub fn frame_period(&self) -> Duration {
        let variables = &self.console.variables;
        let limit = variables.number(&HOST_MAXFPS);
        Duration::from_secs_f32(match self.role {
            Role::Dedicated => variables.number(&SYS_TICRATE).clamp(0.0, 0.25),
            _ if self.demos.is_timed() || limit <= 0.0 => 0.0,
            _ => 1.0 / limit.max(10.0),
        })
    }

    /// Plays sound through the default card, or says why not.
    pub fn open_sound_card(&mut self) {
        self.audio = Audio::open(self.assets.clone(), &mut self.console);
    }

    /// The game's files.
    pub fn assets(&self) -> &Arc<Assets> {
        &self.assets
    }

    /// The folder that holds everything that Temblor writes.
    pub fn user_folder(&self) -> &UserFolder {
        &self.library.user
    }

    /// The folder in it for the saves and demos of the present game and mod.
    pub fn game_folder(&self) -> UserFolder {
        self.library.for_game(&self.assets)
    }

    /// The game that is running here, if one is.
    pub fn server(&self) -> Option<&Server> {
        self.game.as_ref().map(|game| &game.server)
    }

    /// Whether `quit` has been given, and no picture of a save is on its way to the renderer.
    pub fn wants_to_quit(&self) -> bool {
        self.quitting && !self.photos.are_out
    }

    /// Whether an error has been shown since a map or demo was last started.
    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// That error.
    pub(crate) fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }

    /// That error, once.
    pub fn take_failure(&mut self) -> Result {
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Ends the game or demo, and shows why.
    pub fn abandon_game(&mut self, error: Error) {
        self.disconnect();
        self.fail(error);
    }

    /// Ends the game, and writes what is still to be written.
    pub fn shut_down(&mut self) -> Result {
        self.disconnect();
        self.finish_photos();
        self.settle_video();
        self.finish_saves().and(self.store_everything())
    }

    /// Shows `error` until the player has seen it. A tool reports it in its own way.
    fn fail(&mut self, error: Error) {
        if self.role != Role::Tool {
            self.ui.show_error(&mut self.console, &error);
        }
        self.failure = Some(error);
    }

    /// Takes away the console, the menu and any error, for something that the player asked to see.
    fn raise_curtain(&mut self) {
        self.failure = None;
        self.ui.return_to_game();
    }
}
