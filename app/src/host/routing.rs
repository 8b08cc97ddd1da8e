//! Sends each command that comes out of the console to the crate that declared it.

use temblor_audio::AudioCommand;
use temblor_client::ClientCommand;
use temblor_console::{Args, Command, Source};
use temblor_server::{PlayerCommand, ServerCommand};
use temblor_ui::UiCommand;

use super::commands::HostCommand;
use super::network::NetworkCommand;
use super::pads::PadCommand;
use super::rights::check_author;
use super::runaway::Requests;
use super::variables::GL_LOAD24BIT;
use super::video::variables::VideoCommand;
use super::watching::DemoCommand;
use super::{Host, Role};
use crate::error::{Error, Result};

impl Host {
    /// Runs queued commands until none is left, or one has to wait.
    pub fn run_commands(&mut self) {
        let mut requests = Requests::default();
        while !self.quitting
            && !self.photos.holds_commands()
            && let Some(args) = self.console.next_command()
        {
            self.choose_art();
            if let Err(error) = requests.count(&args) {
                self.abandon_game(error);
                self.console.forget_server();
                if args.source != Source::Server {
                    // The rest of the config is among the player's commands.
                    self.console.set_queue_aside();
                }
                requests = Requests::default();
            } else if let Err(error) = check_author(&args).and_then(|()| self.route(&args)) {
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

    /// A command that loads a map has to find `gl_load24bit` as the one before it left it.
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
            return self.run_host_command(command, args);
        } else if let Some(command) = DemoCommand::parse(name) {
            return self.run_demo_command(command, args);
        } else if let Some(command) = VideoCommand::parse(name) {
            return self.run_video_command(command);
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
            Some(HostCommand::PlayDemo) => return self.run_host_command(HostCommand::PlayDemo, args),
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
                return Err(needs_a_player(args));
            }
            _ => self.client.send_command(args.line()),
        }
        Ok(())
    }
}

pub(super) fn needs_a_game(args: &Args) -> Error {
    Error::refused(format!("{} needs a running game", args.name()))
}

pub(super) fn needs_a_player(args: &Args) -> Error {
    Error::refused(format!("{} needs a player", args.name()))
}
