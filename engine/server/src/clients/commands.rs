//! The few commands that clients may run.

use temblor_console::common::TEAMPLAY;
use temblor_console::{Args, Command, Source};
use temblor_net::ServerMessage;

use super::talk::one_line;
use super::{ClientId, Stage};
use crate::game::{Game, Outcome};
use crate::variables::{PAUSABLE, SV_CHEATS};

/// Of a command from another machine.
const LONGEST_LINE: usize = 1023;
const MOST_EARLY_COMMANDS: usize = 64;

temblor_console::commands! {
    /// Commands that a player types and the client passes on to the server, as they were written.
    pub enum PlayerCommand {
        Kill "kill" "Kills your player.",
        Pause "pause" "Stops the game, or lets it go on.",
        Say "say" "say TEXT: talks to every player.",
        SayTeam "say_team" "say_team TEXT: talks to your team.",
        Tell "tell" "tell NAME TEXT: talks to one player.",
        Ping "ping" "Lists how long each player's packets take, in milliseconds.",
        Status "status" "Shows the server's map and players.",
        God "god" "god [0|1]: you take no damage.",
        Noclip "noclip" "noclip [0|1]: you fly, and pass through walls.",
        Notarget "notarget" "notarget [0|1]: monsters do not notice you.",
        Fly "fly" "fly [0|1]: you fly.",
        Give "give" "give WHAT [AMOUNT]: 2 to 8 give a weapon; h, a, s, n, r and c set health, armour, shells, nails, rockets and cells.",
        Setpos "setpos" "setpos X Y Z [PITCH YAW [ROLL]]: moves you there, with noclip on.",
    }
}

impl Game<'_> {
    pub(super) fn take_command(&mut self, slot: ClientId, line: &[u8]) -> Outcome {
        let (now, client) = (self.clients.clock, &mut self.clients[slot]);
        match client.remote.as_mut().map(|remote| remote.commands.take(now)) {
            None => self.hear(slot, &Args::parse(line, Source::Server)),
            Some(true) => self.hear(slot, &Args::parse(one_line(line, LONGEST_LINE), Source::Server)),
            Some(false) => Ok(()),
        }
    }

    /// Game code may take any command but those of joining.
    fn hear(&mut self, slot: ClientId, args: &Args) -> Outcome {
        let (client, parser) = (&mut self.clients[slot], self.level.extras.command_parser);
        match (args.name().to_ascii_lowercase().as_slice(), client.stage, parser) {
            (b"prespawn", Stage::Introduced, _) => self.prepare(slot),
            (b"spawn", Stage::Prepared, _) => self.spawn_player(slot)?,
            (b"begin", Stage::Spawned, _) => {
                client.stage = Stage::Playing;
                for line in std::mem::take(&mut client.early_commands) {
                    self.hear(slot, &Args::parse(line, Source::Server))?;
                }
            }
            (b"prespawn" | b"spawn" | b"begin", ..) | (_, _, None) => self.obey(slot, args)?,
            (_, Stage::Playing, Some(parser)) => {
                let line = self.machine.strings.temporary(args.line());
                self.machine.globals.set_argument(0, line);
                self.call_now(parser, self.edict_of(slot))?;
            }
            (b"name" | b"color", ..) => self.obey(slot, args)?,
            _ if client.early_commands.len() < MOST_EARLY_COMMANDS => {
                client.early_commands.push(args.line().into())
            }
            _ => {}
        }
        Ok(())
    }

    /// Runs one of the engine's own commands for a client.
    pub fn obey(&mut self, slot: ClientId, args: &Args) -> Outcome {
        match (args.name().to_ascii_lowercase().as_slice(), self.clients[slot].stage) {
            (
                b"name" | b"color" | b"say" | b"say_team" | b"tell" | b"pause" | b"kill",
                Stage::Spawned | Stage::Playing,
            ) if !self.may_announce(slot) => {}
            (b"name", _) if args.count() > 0 => self.rename(slot, &args.joined(1)),
            (b"color", _) if args.count() > 0 => self.recolor(slot, args),
            (name, stage) => match PlayerCommand::parse(name).filter(|_| stage >= Stage::Spawned) {
                Some(command) => self.run_player_command(slot, command, args)?,
                None => self.console.debug(format!(
                    "Ignoring \"{}\" from {}\n",
                    args.line(),
                    self.clients[slot].name
                )),
            },
        }
        Ok(())
    }

    fn run_player_command(&mut self, slot: ClientId, command: PlayerCommand, args: &Args) -> Outcome {
        let player = self.edict_of(slot);
        let (team, has_teams) = (self[player].team, self.console.variables.flag(&TEAMPLAY));
        match command {
            PlayerCommand::Kill if self[player].health <= 0.0 => self.reply(slot, "You are already dead.\n"),
            PlayerCommand::Kill => self.call_now(self.machine.globals.client_kill, player)?,
            PlayerCommand::Pause => self.toggle_pause(slot),
            PlayerCommand::SayTeam if has_teams => {
                self.chat(slot, &args.joined(1), |game, other| game[game.edict_of(other)].team == team);
            }
            PlayerCommand::Say | PlayerCommand::SayTeam => {
                let line = self.chat(slot, &args.joined(1), |_, _| true);
                // A dedicated server's console has no player to show it.
                if args.count() > 0
                    && self
                        .clients
                        .at_least(Stage::Arriving)
                        .all(|other| self.clients[other].remote.is_some())
                {
                    self.console.print(line);
                }
            }
            PlayerCommand::Tell => {
                self.chat(slot, &args.joined(2), |game, other| {
                    game.clients[other].name.eq_ignore_ascii_case(args.bytes(1))
                });
            }
            PlayerCommand::Ping => self.list_pings(slot),
            PlayerCommand::Status => self.reply(slot, self.clients.status(self.level, self.console)),
            _ if self.machine.globals.deathmatch != 0.0 => self.reply(slot, "No cheats in deathmatch.\n"),
            _ if self.clients[slot].remote.is_some() && !self.console.variables.flag(&SV_CHEATS) => {
                self.reply(slot, "No cheats unless the server sets sv_cheats 1.\n")
            }
            PlayerCommand::God | PlayerCommand::Notarget | PlayerCommand::Noclip | PlayerCommand::Fly => {
                self.toggle_cheat(slot, command, args);
            }
            PlayerCommand::Give => self.give_goods(slot, args),
            PlayerCommand::Setpos => self.set_position(slot, args),
        }
        Ok(())
    }

    pub(super) fn toggle_pause(&mut self, slot: ClientId) {
        if !self.level.paused && !self.console.variables.flag(&PAUSABLE) {
            return self.reply(slot, "Pausing is not allowed.\n");
        }
        let paused = !self.level.paused;
        (self.level.paused, self.clients.pauser) = (paused, paused.then_some(slot));
        self.level.reliable().message(&ServerMessage::SetPause(paused));
        let deed = if paused { " paused the game\n" } else { " unpaused the game\n" };
        self.announce(&[&self.clients[slot].name[..], deed.as_bytes()].concat());
    }

    fn list_pings(&mut self, slot: ClientId) {
        for other in self.clients.at_least(Stage::Spawned) {
            let client = &self.clients[other];
            let line = [format!("{:4} ", client.milliseconds()).as_bytes(), &client.name, b"\n"].concat();
            self.reply(slot, line);
        }
    }
}
