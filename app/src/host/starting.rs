//! Making a host: which game it opens, and what it shows if that cannot be opened.

use std::sync::Arc;

use glam::Vec2;
use temblor_assets::discovery::Environment;
use temblor_audio::Audio;
use temblor_client::Client;
use temblor_console::Source;
use temblor_scene::Hardware;
use temblor_ui::Ui;

use super::network::Networking;
use super::network::variables::MAXPLAYERS;
use super::scripts::Scripts;
use super::settings::StoredSettings;
use super::{Host, Role, declarations};
use crate::CommandLine;
use crate::clipboard::Clipboard;
use crate::error::Result;
use crate::library::{self, Library, Opening};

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
            console: declarations::console(),
            client: Client::default(),
            ui: Ui::new(&assets, Some(Arc::new(library::built_in()?))),
            audio: Audio::silent(),
            size: [640, 480],
            hardware: Hardware::default(),
            clipboard: Clipboard::default(),
            role,
            scripts: Scripts::new(line, role),
            settings: StoredSettings::new(&library.user, role),
            library,
            selection,
            assets: Arc::new(assets),
            start: start.filter(|_| !line.starts_something()),
            lacks_quake: false,
            dropped: None,
            game: None,
            networking: Networking::new(line, role),
            demos: Default::default(),
            saves: Default::default(),
            drawing: Default::default(),
            photos: Default::default(),
            mapping: Default::default(),
            ticker: Default::default(),
            video: Default::default(),
            pads: Default::default(),
            mouse: Vec2::ZERO,
            failure: None,
            quitting: false,
            was_held_back: false,
        };
        host.console.print_line(concat!("Temblor ", env!("CARGO_PKG_VERSION")));
        host.greet_game(is_choice, &left_out);
        host.print_findings(&findings);
        fault.into_iter().for_each(|fault| host.fail(fault));
        host.load_settings();
        host.take_flags(line);
        host.queue_start_up();
        Ok(host)
    }

    /// Sets the variables that the command line's flags stand for.
    fn take_flags(&mut self, line: &CommandLine) {
        let variables = &mut self.console.variables;
        if self.role == Role::Tool {
            variables.set(temblor_server::variables::PR_WRITEFILES.name, "0", Source::Launch);
        }
        for (name, value) in &line.variables {
            variables.set(name, value, Source::Launch);
        }
        if let Some(players) = line.dedicated.or(line.listen) {
            variables.set(MAXPLAYERS.name, players.to_string(), Source::Launch);
            variables.set_number("deathmatch", (players > 1).into(), Source::Game);
        }
    }
}
