//! Declares every crate's names, and sends each command to the crate that owns it.

use bstr::ByteSlice;
use temblor_audio::AudioCommand;
use temblor_client::ClientCommand;
use temblor_console::{Args, Command, Console, Source, Variable};
use temblor_server::{PlayerCommand, ServerCommand};
use temblor_ui::UiCommand;

use super::network::NetworkCommand;
use super::pads::PadCommand;
use super::variables::GL_LOAD24BIT;
use super::video::variables::VideoCommand;
use super::watching::DemoCommand;
use super::{Host, Role};
use crate::error::{Error, Result};

temblor_console::commands! {
    enum HostCommand {
        Map "map" "map NAME: starts a new game on that map.",
        ChangeLevel "changelevel" "changelevel NAME: goes on to that map, keeping weapons and health.",
        Restart "restart" "Starts this map again, as you arrived in it.",
        ReloadMap "reloadmap" "Reads this map again and restarts it, with you where you stand.",
        PointFile "pointfile" "pointfile [off]: shows the way that this map leaks, from its .pts file.",
        Disconnect "disconnect" "Ends the game or the demo, or leaves the server.",
        Save "save" "save NAME: saves the game.",
        Load "load" "load NAME: loads a saved game.",
        DeleteSave "deletesave" "deletesave NAME: removes a saved game.",
        Record "record" "record NAME [MAP [TRACK]]: records a demo, from now on or from the start of the map.",
        Stop "stop" "Ends the recording.",
        PlayDemo "playdemo" "playdemo NAME: plays a demo.",
        TimeDemo "timedemo" "timedemo NAME: draws every frame of a demo as fast as it can, and prints the rate.",
        StartDemos "startdemos" "startdemos NAME...: plays these demos in a loop, unless something is running.",
        Demos "demos" "Goes back to the loop of demos.",
        StopDemo "stopdemo" "Ends the demo.",
        Exec "exec" "exec FILE: runs the commands in a file of the game.",
        StuffCommands "stuffcmds" "Runs the + commands of the command line; quake.rc does this.",
        BindWasd "bindwasd" "Binds W, A, S, D, the space bar and the mouse in the usual way, unless W is bound.",
        WriteConfig "writeconfig" "Stores the settings now. They are also stored soon after every change.",
        Screenshot "screenshot" "screenshot [png|tga|jpg] [QUALITY] [WIDTHxHEIGHT]: writes what is on screen to a new file.",
        Mapshot "mapshot" "Makes what you see, with no HUD or weapon, this map's picture in the menus.",
        Game "game" "game [MOD...]: changes to these mods, or shows the present ones; id1 is no mod.",
        Games "games" "games [NUMBER]: lists the games and mods that were found, or changes to one and remembers it.",
        Open "open" "open PATH: plays a folder, or a .bsp, .dem, .sav, .pak or .zip, from anywhere.",
        Path "path" "path [FILE]: lists where files are sought, or every copy of one file; the first wins.",
        Maps "maps" "maps [WORD]: lists the game's maps, or those with the word in their name.",
        Version "version" "Prints Temblor's version.",
        Quit "quit" "Ends the program. From a key, it asks first.",
    }
}

const VARIABLES: &[&[Variable]] = &[
    super::variables::VARIABLES,
    super::saves::VARIABLES,
    super::photos::VARIABLES,
    super::video::variables::VARIABLES,
    super::pads::VARIABLES,
    super::network::variables::VARIABLES,
    temblor_server::VARIABLES,
    temblor_client::VARIABLES,
    temblor_client::STICK_VARIABLES,
    temblor_csqc::VARIABLES,
    temblor_ui::VARIABLES,
    temblor_audio::VARIABLES,
    temblor_render::VARIABLES,
    temblor_scene::look::VARIABLES,
];

/// A console that knows every name.
pub fn console() -> Console {
    let mut console = Console::default();
    VARIABLES.iter().for_each(|variables| console.variables.declare(variables));
    console.declare_commands::<HostCommand>();
    console.declare_commands::<DemoCommand>();
    console.declare_commands::<VideoCommand>();
    console.declare_commands::<PadCommand>();
    console.declare_commands::<NetworkCommand>();
    console.declare_commands::<ServerCommand>();
    console.declare_commands::<PlayerCommand>();
    console.declare_commands::<ClientCommand>();
    console.declare_commands::<UiCommand>();
    console.declare_commands::<AudioCommand>();
    console
}

impl HostCommand {
    fn needs_a_name(self) -> bool {
        use HostCommand::*;
        matches!(
            self,
            Map | ChangeLevel | Save | Load | DeleteSave | Record | PlayDemo | TimeDemo | Exec | Open
        )
    }
}

impl Host {
    /// Runs queued commands until none is left, or one has to wait.
    pub fn run_commands(&mut self) {
        while !self.quitting
            && !self.photos.holds_commands()
            && let Some(args) = self.console.next_command()
        {
            self.choose_art();
            if let Err(error) = self.route(&args) {
                match error {
                    // A slip at the console, or a quick-save key at the wrong moment, is not worth a banner.
                    Error::Refused(reason) if self.role != Role::Tool => self.console.print_line(reason),
                    error => self.fail(error),
                }
            }
        }
        self.choose_art();
        if self.demos.asked_to_end && self.console.is_idle() {
            self.disconnect();
        }
    }

    fn choose_art(&self) {
        self.assets.set_replacing(self.console.variables.flag(&GL_LOAD24BIT));
    }

    fn route(&mut self, args: &Args) -> Result {
        let name = args.name();
        if let Some(command) = ClientCommand::parse(name) {
            self.client.command(command, args, &mut self.console, &self.assets);
        } else if let Some(command) = UiCommand::parse(name) {
            self.with_ui(|ui, host| ui.command(command, host));
        } else if self.console.is_game_command(name) {
            self.with_ui(|ui, host| ui.game_command(args, host));
        } else if let Some(command) = AudioCommand::parse(name) {
            if !self.demos.is_seeking || !matches!(command, AudioCommand::Play | AudioCommand::PlayVolume) {
                self.audio.command(command, args, &mut self.console);
            }
        } else if args.source == Source::Server && self.client.status().demo {
            return self.run_for_demo(args);
        } else if let Some(command) = HostCommand::parse(name) {
            return self.run(command, args);
        } else if let Some(command) = DemoCommand::parse(name) {
            return self.run_demo_command(command, args);
        } else if let Some(command) = VideoCommand::parse(name) {
            return self.run_video_command(command, args.source);
        } else if let Some(command) = PadCommand::parse(name) {
            self.run_pad_command(command, args.source);
        } else if let Some(command) = NetworkCommand::parse(name) {
            return self.run_network_command(command, args);
        } else if let Some(command) = ServerCommand::parse(name) {
            let game = self.game.as_mut().ok_or_else(|| needs_a_game(args))?;
            game.server.command(command, args, &mut self.console);
        } else if let Some(command) = PlayerCommand::parse(name) {
            return self.run_as_player(command, args);
        }
        Ok(())
    }

    /// A demo is a stranger's file. It may change the picture and the sound; and, as a mod's cutscenes do, it may
    /// tell a player's host what comes after it.
    fn run_for_demo(&mut self, args: &Args) -> Result {
        match HostCommand::parse(args.name()).filter(|_| self.role == Role::Player && !self.demos.is_timed())
        {
            // For one player, so that it opens no port.
            Some(HostCommand::Map) => return self.start_map_for(1, &args.text(1)),
            Some(HostCommand::PlayDemo) => return self.run(HostCommand::PlayDemo, args),
            // Ending it at once would drop its next command, which is often `map`.
            Some(HostCommand::Disconnect | HostCommand::StopDemo) => self.demos.asked_to_end = true,
            _ => {}
        }
        Ok(())
    }

    fn run_as_player(&mut self, command: PlayerCommand, args: &Args) -> Result {
        match (&mut self.game, command) {
            (None, PlayerCommand::Pause) if self.client.status().demo => {
                return self.run_demo_command(DemoCommand::Pause, args);
            }
            (None, _) if self.networking.is_visiting() => self.client.send_command(args.line()),
            (None, _) => return Err(needs_a_game(args)),
            (Some(game), PlayerCommand::Status | PlayerCommand::Ping)
                if self.role == Role::Dedicated || command == PlayerCommand::Status =>
            {
                self.console.print(game.server.status(&self.console));
                self.print_addresses();
            }
            (Some(game), PlayerCommand::Say) if self.role == Role::Dedicated => {
                game.server.say(&args.joined(1), &mut self.console)
            }
            _ if self.role == Role::Dedicated => {
                return Err(Error::refused(format!("{} needs a player", args.name())));
            }
            _ => self.client.send_command(args.line()),
        }
        Ok(())
    }

    fn run(&mut self, command: HostCommand, args: &Args) -> Result {
        use HostCommand::*;
        let name = args.text(1);
        if command.needs_a_name() && name.is_empty() {
            return Err(Error::refused(format!("Usage: {}", HostCommand::ALL[command as usize].2)));
        }
        match command {
            Record | PlayDemo | TimeDemo | Demos | Screenshot | Mapshot if self.role == Role::Dedicated => {
                return Err(Error::refused(format!("{} needs a player", args.name())));
            }
            Screenshot | Mapshot if self.role == Role::Tool => {
                return Err(Error::refused(format!("{} needs a window", args.name())));
            }
            // It would overwrite a demo of the player's.
            Record if args.source == Source::Server => {
                return Err(Error::refused("game code may not record a demo"));
            }
            Games | Open | DeleteSave if matches!(args.source, Source::Server | Source::Game) => {
                return Err(Error::refused(format!("only the player may use {}", args.name())));
            }
            // `maxplayers` may be left over from a game that the player hosted.
            Map if args.source == Source::Server
                && self.role == Role::Player
                && self.open_port().is_none() =>
            {
                self.start_map_for(1, &name)?
            }
            Map => self.start_map(&name)?,
            ChangeLevel | Restart | ReloadMap | Save if self.game.is_none() => {
                return Err(needs_a_game(args));
            }
            ChangeLevel => self.take_exit(&name)?,
            Restart => self.restart()?,
            ReloadMap => self.reload_map().map(|()| self.raise_curtain())?,
            PointFile => self.point_file(&name)?,
            Disconnect => self.disconnect(),
            Save => self.save(&name)?,
            Load => self.load(&name, args.source)?,
            DeleteSave => self.delete_save(&name)?,
            Record => self.record(args)?,
            Stop if !self.client.is_recording() => return Err(Error::refused("No demo is being recorded")),
            Stop => self.stop_recording(),
            PlayDemo | TimeDemo => {
                let demo = self.find_demo(&name)?;
                self.play_demo(demo, command == TimeDemo)?;
            }
            StartDemos => self.start_demo_loop(args),
            Demos => self.resume_demo_loop()?,
            StopDemo if self.client.status().demo => self.disconnect(),
            StopDemo => {}
            Exec => self.exec(&name, args.source)?,
            StuffCommands => self.run_launch_commands()?,
            BindWasd => self.bind_wasd(args.source),
            WriteConfig => self.write_config()?,
            Screenshot => self.ask_for_screenshot(args)?,
            Mapshot => self.ask_for_mapshot()?,
            Game => self.change_mods(args)?,
            Games => self.list_or_choose_game(args)?,
            Open => self.open(&args.joined(1).to_path_lossy())?,
            Path => self.print_path(&name),
            Maps => self.print_maps(&name.to_ascii_lowercase()),
            Version => self.console.print_line(concat!("Temblor ", env!("CARGO_PKG_VERSION"))),
            Quit if self.role == Role::Player
                && args.source == Source::Player
                && !self.ui.console_has_keys(self.client.status()) =>
            {
                self.with_ui(|ui, host| ui.command(UiCommand::MenuQuit, host));
            }
            // Whoever is there to see that a save has failed may want to try another.
            Quit if self.role == Role::Player => self.finish_saves().map(|()| self.quitting = true)?,
            Quit => self.quitting = true,
        }
        Ok(())
    }

    fn print_path(&mut self, file: &str) {
        let files = &self.assets.files;
        let paths =
            if file.is_empty() { files.places().map(Into::into).collect() } else { files.locate(file) };
        paths.iter().for_each(|path| self.console.print_line(path.display()));
        if file.is_empty() {
            self.console.print_line(format_args!("Your files go to {}", self.game_folder().root().display()));
        } else if paths.is_empty() {
            self.console.print_line(format_args!("{file}: not found"));
        }
    }

    fn print_maps(&mut self, word: &str) {
        let mut names = self.assets.files.list("maps", "bsp");
        names.retain(|name| name.to_ascii_lowercase().contains(word));
        self.console.print_line(format_args!("{}\n{} found", names.join(" "), names.len()));
    }
}

fn needs_a_game(args: &Args) -> Error {
    Error::refused(format!("{} needs a running game", args.name()))
}

#[test]
fn every_name_is_declared_once_in_lower_case_with_a_line_of_help() {
    let variables: usize = VARIABLES.iter().map(|variables| variables.len()).sum();
    let commands = HostCommand::ALL.len()
        + DemoCommand::ALL.len()
        + VideoCommand::ALL.len()
        + PadCommand::ALL.len()
        + NetworkCommand::ALL.len()
        + ServerCommand::ALL.len()
        + PlayerCommand::ALL.len()
        + ClientCommand::ALL.len()
        + UiCommand::ALL.len()
        + AudioCommand::ALL.len();
    let mut names = console().names();
    names.dedup_by(|one, other| one.name == other.name);
    assert_eq!(names.len(), Console::default().names().len() + variables + commands);
    for name in names {
        assert!(
            name.help.len() > 5 && !name.help.contains('\n') && name.name == name.name.to_lowercase(),
            "{name:?}"
        );
    }
}
