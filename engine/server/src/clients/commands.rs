//! What clients send: their moves, and the few commands that they may run.

use bstr::{BString, ByteSlice};
use glam::Vec3;
use temblor_console::common::TEAMPLAY;
use temblor_console::{Args, Command, Source};
use temblor_movement::Steering;
use temblor_net::extension::{Moves, is_extended};
use temblor_net::{Buttons, ClientMessage, Move, Reader, ServerMessage};

use super::{ClientId, Stage};
use crate::game::{Game, Outcome};
use crate::variables::{PAUSABLE, SV_CHEATS};

const LONGEST_NAME: usize = 15;
const LONGEST_CHAT: usize = 255;
/// Of a command from another machine.
const LONGEST_LINE: usize = 1023;
const MOST_EARLY_COMMANDS: usize = 64;
/// The palette's last two rows are fullbright, and no colours for clothes.
const LAST_COLOR: u8 = 13;
/// Leads a print that the client shows as chat, with a sound.
const CHAT_MARK: &[u8] = b"\x01";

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
    /// `client` is as the server's owner knows it.
    pub fn read_packet(&mut self, client: ClientId, packet: &[u8]) -> Outcome {
        let slot = self.clients.seat(client);
        if !self.clients.is_connected(slot) {
            return Ok(());
        }
        if is_extended(packet) && self.clients[slot].extension().is_some() {
            return match Moves::read(packet) {
                Ok(moves) => {
                    self.take_moves(slot, &moves);
                    Ok(())
                }
                Err(fault) => self.drop_for(slot, fault),
            };
        }
        let (protocol, remote) = (self.level.protocol, &self.clients[slot].remote);
        let mut reader = Reader::new(
            packet,
            remote.as_ref().map_or(protocol, |remote| remote.dialect.for_moves(protocol)),
        );
        // Spawning may move it to another slot.
        while let Some(slot) = Some(self.clients.seat(client)).filter(|&slot| self.clients.is_connected(slot))
        {
            match reader.client_message() {
                Ok(None) => break,
                Ok(Some(ClientMessage::Nop)) => {}
                Ok(Some(ClientMessage::Move(_))) if self.clients[slot].stage != Stage::Playing => {}
                Ok(Some(ClientMessage::Move(input))) => {
                    self.clients[slot].note_ping(self.level.time as f32 - input.time);
                    self.take_input(slot, &input);
                }
                Ok(Some(ClientMessage::Command(line))) => self.take_command(slot, line)?,
                Ok(Some(ClientMessage::Disconnect)) => self.dismiss(slot)?,
                // A move from the last level may still be on its way, in that level's protocol.
                Err(_) if self.clients[slot].stage < Stage::Prepared => break,
                Err(fault) => self.drop_for(slot, fault)?,
            }
        }
        Ok(())
    }

    fn drop_for(&mut self, slot: ClientId, fault: temblor_net::Error) -> Outcome {
        self.console.print_line(format_args!("Dropping {}: {fault}", self.clients[slot].name));
        self.dismiss(slot)
    }

    pub(super) fn take_input(&mut self, slot: ClientId, input: &Move) {
        let (now, player) = (self.clients.clock, self.edict_of(slot));
        self.clients[slot].remote.iter_mut().for_each(|remote| remote.last_active = now);
        self.press(slot, [input.forward, input.side, input.up], input.buttons);
        self[player].v_angle = input.angles;
        if input.impulse != 0 {
            self[player].impulse = input.impulse.into();
        }
    }

    pub(super) fn press(&mut self, slot: ClientId, speeds: [i16; 3], buttons: Buttons) {
        let player = self.edict_of(slot);
        self.clients[slot].wish = Vec3::from(speeds.map(f32::from));
        self[player].button0 = buttons.contains(Buttons::ATTACK).into();
        self[player].button2 = buttons.contains(Buttons::JUMP).into();
    }

    fn take_command(&mut self, slot: ClientId, line: &[u8]) -> Outcome {
        let (now, client) = (self.clients.clock, &mut self.clients[slot]);
        match client.remote.as_mut().map(|remote| remote.commands.take(now)) {
            None => self.hear(slot, &Args::parse(line, Source::Server)),
            Some(true) => self.hear(slot, &Args::parse(one_line(line, LONGEST_LINE), Source::Server)),
            Some(false) => Ok(()),
        }
    }

    pub fn steer_players(&mut self) {
        for slot in self.clients.at_least(Stage::Playing) {
            self.steer(self.edict_of(slot), self.clients[slot].wish);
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

    pub(super) fn reply(&mut self, slot: ClientId, text: impl AsRef<[u8]>) {
        self.clients[slot].send(&ServerMessage::Print(text.as_ref().as_bstr()), self.level.protocol);
    }

    /// Prints to every player.
    pub fn announce(&mut self, text: &[u8]) {
        self.clients.send_to_level(&ServerMessage::Print(text.as_bstr()), self.level.protocol);
    }

    fn rename(&mut self, slot: ClientId, name: &[u8]) {
        // Game code puts names into commands, which these would break out of.
        let name: Vec<u8> = name.iter().copied().filter(|byte| !b"\";".contains(byte)).collect();
        // A scoreboard takes a slot with no name for an empty one.
        let name = Some(one_line(&name, LONGEST_NAME)).filter(|name| !name.trim_ascii().is_empty());
        let (name, player) = (name.unwrap_or_else(|| "player".into()), self.edict_of(slot));
        if self.clients.has_body(slot) {
            self[player].netname = self.machine.strings.lasting(&name);
        }
        self.level.reliable().message(&ServerMessage::UpdateName { player: slot.0, name: name.as_bstr() });
        self.clients[slot].name = name;
    }

    fn recolor(&mut self, slot: ClientId, args: &Args) {
        let [shirt, trousers] =
            [1, args.count().min(2)].map(|index| (args.number(index) as i32 as u8 & 15).min(LAST_COLOR));
        let (colors, player) = (shirt << 4 | trousers, self.edict_of(slot));
        if self.clients.has_body(slot) {
            self[player].team = f32::from(trousers) + 1.0;
        }
        self.level.reliable().message(&ServerMessage::UpdateColors { player: slot.0, colors });
        self.clients[slot].colors = colors;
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

    /// Gives the line that was heard.
    fn chat(&mut self, slot: ClientId, text: &[u8], hears: impl Fn(&Self, ClientId) -> bool) -> Vec<u8> {
        let line = chat_line(&[&self.clients[slot].name[..], b":"].concat(), text);
        for other in self.clients.at_least(Stage::Spawned) {
            if !text.is_empty() && hears(self, other) {
                self.reply(other, &line);
            }
        }
        line
    }

    fn list_pings(&mut self, slot: ClientId) {
        for other in self.clients.at_least(Stage::Spawned) {
            let client = &self.clients[other];
            let line = [format!("{:4} ", client.milliseconds()).as_bytes(), &client.name, b"\n"].concat();
            self.reply(slot, line);
        }
    }
}

pub(super) fn chat_line(speaker: &[u8], text: &[u8]) -> Vec<u8> {
    [CHAT_MARK, speaker, b" ", &one_line(text, LONGEST_CHAT), b"\n"].concat()
}

/// A player's text, cut short and with nothing by which to forge another message: no line break, and no byte 255,
/// which ends a string in the original game.
fn one_line(text: &[u8], longest: usize) -> BString {
    text.iter().copied().filter(|byte| !matches!(byte, b'\n' | b'\r' | 255)).take(longest).collect()
}
