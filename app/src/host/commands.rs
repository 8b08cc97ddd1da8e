//! The host's own commands.

use bstr::ByteSlice;
use temblor_console::{Args, Command, Source};
use temblor_ui::UiCommand;

use super::routing::{needs_a_game, needs_a_player};
use super::{Host, Role};
use crate::error::{Error, Result};

temblor_console::commands! {
    pub(super) enum HostCommand {
        Map "map" "map NAME: starts a new game on that map.",
        ChangeLevel "changelevel" "changelevel NAME: goes on to that map, keeping weapons and health.",
        Restart "restart" "Starts this map again, as you arrived in it. If you are dead, sv_autoload may load a save instead.",
        ReloadMap "reloadmap" "Reads this map again and restarts it, with you where you stand.",
        PointFile "pointfile" "pointfile [off]: shows the way that this map leaks, from its .pts file.",
        Disconnect "disconnect" "Ends the game or the demo, or leaves the server.",
        Save "save" "save NAME: saves the game.",
        Load "load" "load NAME: loads a saved game.",
        DeleteSave "deletesave" "deletesave NAME: removes a saved game.",
        Record "record" "record NAME [MAP [TRACK]]: records a demo from now on, or of a new game on that map, with that music track.",
        Stop "stop" "Ends the recording of a demo.",
        PlayDemo "playdemo" "playdemo NAME: plays a demo.",
        TimeDemo "timedemo" "timedemo NAME: draws every frame of a demo as fast as it can, and prints the rate.",
        StartDemos "startdemos" "startdemos NAME...: plays these demos in a loop, unless something is running.",
        Demos "demos" "Goes back to the loop of demos.",
        StopDemo "stopdemo" "Ends the demo.",
        Exec "exec" "exec FILE: runs the commands in a file of the game.",
        StuffCommands "stuffcmds" "Runs the + commands of the command line; quake.rc does this.",
        BindWasd "bindwasd" "Binds W, A, S, D, the space bar and the mouse in the usual way, unless the game binds W.",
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
    pub(super) fn run_host_command(&mut self, command: HostCommand, args: &Args) -> Result {
        use HostCommand::*;
        let name = args.text(1);
        if command.needs_a_name() && name.is_empty() {
            return Err(Error::refused(command.usage()));
        }
        match command {
            Record | PlayDemo | TimeDemo | Demos | Screenshot | Mapshot if self.role == Role::Dedicated => {
                return Err(needs_a_player(args));
            }
            Screenshot | Mapshot if self.role == Role::Tool => {
                return Err(Error::refused(format!("{} needs a window", args.name())));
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
            Load => self.load(&name, args.provenance())?,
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
            Exec => self.exec(&name, args.provenance())?,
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
            Quit if self.role == Role::Player && args.source == Source::Player => {
                self.quit_if_all_is_stored()?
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
