//! How a client comes into a level and leaves it.
//!
//! | The server sends | The client answers |
//! |---|---|
//! | the level's name, models and sounds; signon 1 | `prespawn` |
//! | static entities, ambient sounds and baselines; signon 2 | `name`, `color`, `spawn` |
//! | scores, light styles, statistics and the view; signon 3 | `begin` |

use bstr::ByteSlice;
use glam::Vec3;
use temblor_net::transport::Dialect;
use temblor_net::{Protocol, ServerInfo, ServerMessage, Writer, stat};
use temblor_progs::Edict;

use super::remote::Remote;
use super::{Client, ClientId, Clients, Delivery, Stage};
use crate::game::{Game, Outcome};
use crate::level::CLASSIC_STYLES;

impl Clients {
    /// Tells clients that the level is over, and has them join the next from the start.
    pub fn leave_level(&mut self, protocol: Protocol) {
        let now = self.clock;
        for slot in self.at_least(Stage::Introduced) {
            let client = &mut self[slot];
            client.send(&ServerMessage::StuffText("reconnect\n".into()), protocol);
            client.outbox.push(&std::mem::take(&mut client.reliable), Delivery::EndOfLevel);
            (client.stage, client.wish) = (Stage::Arriving, Vec3::ZERO);
            client.remote.iter_mut().for_each(|remote| remote.enter_level(now));
        }
        self.list.iter_mut().for_each(|client| client.is_restored = false);
        (self.places, self.pauser, self.awaits_first) = Default::default();
    }
}

impl Game<'_> {
    /// `dialect` is that of a client on another machine.
    pub fn admit(&mut self, slot: ClientId, dialect: Option<Dialect>) -> Outcome {
        let Client { is_restored, mut parms, .. } = self.clients[slot];
        if !is_restored {
            self.call(self.machine.globals.set_new_parms, self.edict_of(slot))?;
            parms = self.machine.globals.parms;
        }
        self.clients[slot] = Client {
            stage: Stage::Arriving,
            remote: dialect.map(|dialect| Remote::new(dialect, self.clients.clock)),
            connected_at: self.clients.clock,
            name: "unconnected".into(),
            parms,
            is_restored,
            ..Client::default()
        };
        Ok(())
    }

    /// The clients, each with what game code lets its player take along.
    pub fn clients_for_next_level(&mut self) -> Outcome<Clients> {
        let mut clients = self.clients.clone();
        for slot in self.clients.slots() {
            if self.clients.has_body(slot) {
                self.call(self.machine.globals.set_change_parms, self.edict_of(slot))?;
                clients[slot].parms = self.machine.globals.parms;
            }
        }
        Ok(clients)
    }

    pub(super) fn introduce(&mut self, slot: ClientId) {
        let (protocol, world) = (self.level.protocol, &self.machine.edicts[Edict::WORLD]);
        let mut title = Vec::new();
        self.level.translator.write(
            [self.machine.strings.get(world.message)].into_iter(),
            self.console,
            &mut title,
        );
        let most_names = if protocol.is_extended() { usize::MAX } else { 255 };
        let info = ServerInfo {
            protocol,
            max_clients: self.clients.slot_count() as u8,
            deathmatch: self.machine.globals.deathmatch != 0.0,
            level_name: title.as_bstr(),
            models: self.level.precache.models().iter().take(most_names).collect(),
            sounds: self.level.precache.sounds.iter().take(most_names).collect(),
        };
        let (track, player) = (world.sounds as u8, self.edict_of(slot));
        let (now, client) = (self.clients.clock, &mut self.clients[slot]);
        client.remote.iter_mut().for_each(|remote| remote.enter_level(now));
        client.reliable.clear();
        client.told_stats.clear();
        client.told_effects = 0;
        Writer::new(&mut client.reliable, protocol)
            .message(&ServerMessage::ServerInfo(info))
            .message(&ServerMessage::CdTrack { track, loop_track: track })
            .message(&ServerMessage::SetView(player.number()))
            .message(&ServerMessage::Signon(1));
        client.flush();
        client.stage = Stage::Introduced;
    }

    pub(super) fn prepare(&mut self, slot: ClientId) {
        let (client, broadcasts) = (&mut self.clients[slot], &self.level.broadcasts);
        client.flush();
        let mut start = 0;
        for &cut in &broadcasts.signon_cuts {
            client.outbox.push(&broadcasts.signon[start..cut], Delivery::Reliable);
            start = cut;
        }
        client.reliable.extend_from_slice(&broadcasts.signon[start..]);
        client.send(&ServerMessage::Signon(2), self.level.protocol);
        client.stage = Stage::Prepared;
    }

    pub(super) fn spawn_player(&mut self, slot: ClientId) -> Outcome {
        let slot = self.find_place(slot);
        let player = self.edict_of(slot);
        self.clients[slot].flush();
        let view = if std::mem::take(&mut self.clients[slot].is_restored) {
            self.level.paused &= self.clients.pauser.is_some();
            self[player].v_angle
        } else {
            self.create_player(slot, player)?;
            self[player].angles
        };
        // Quake drops what game code sends to a player while making it, and mods are written for that.
        self.clients[slot].reliable.clear();
        if self.clients.slot_count() > 1 {
            // It may not be in the slot that it was introduced to.
            self.clients[slot].send(&ServerMessage::SetView(player.number()), self.level.protocol);
        }
        self.describe_level(slot);
        self.clients[slot].send(&ServerMessage::SetAngle(view.with_z(0.0)), self.level.protocol);
        let mut packet = std::mem::take(&mut self.clients[slot].reliable);
        self.write_player(player, None, &mut packet);
        let client = &mut self.clients[slot];
        (client.reliable, client.stage) = (packet, Stage::Spawned);
        client.send(&ServerMessage::Signon(3), self.level.protocol);
        Ok(())
    }

    fn create_player(&mut self, slot: ClientId, player: Edict) -> Outcome {
        let client = &self.clients[slot];
        self.machine.globals.parms = client.parms;
        self.machine.edicts.clear(player);
        let fields = &mut self.machine.edicts[player];
        fields.colormap = player.number().into();
        fields.team = f32::from(client.colors & 15) + 1.0;
        fields.netname = self.machine.strings.lasting(&client.name);
        self.call_now(self.machine.globals.client_connect, player)?;
        self.call(self.machine.globals.put_client_in_server, player)
    }

    /// Sends all that has changed since the level began and is not in a frame.
    fn describe_level(&mut self, slot: ClientId) {
        let mut packet = Vec::new();
        let mut writer = Writer::new(&mut packet, self.level.protocol);
        writer.message(&ServerMessage::Time(self.level.time as f32));
        for other in self.clients.slots() {
            self.clients[other].write_score(other, &mut writer);
        }
        for (pattern, style) in self.level.light_styles.iter().zip(0..) {
            if usize::from(style) < CLASSIC_STYLES || !pattern.is_empty() {
                writer.message(&ServerMessage::LightStyle { style, pattern: pattern.as_bstr() });
            }
        }
        let globals = &self.machine.globals;
        for (stat, value) in [
            (stat::TOTAL_SECRETS, globals.total_secrets),
            (stat::TOTAL_MONSTERS, globals.total_monsters),
            (stat::FOUND_SECRETS, globals.found_secrets),
            (stat::KILLED_MONSTERS, globals.killed_monsters),
        ] {
            writer.message(&ServerMessage::UpdateStat { stat, value: value as i32 });
        }
        if self.level.paused {
            writer.message(&ServerMessage::SetPause(true));
        }
        self.clients[slot].reliable.append(&mut packet);
    }

    /// Frees a slot. The player's body stays for game code to deal with.
    pub fn dismiss(&mut self, slot: ClientId) -> Outcome {
        if !self.clients.is_connected(slot) {
            return Ok(());
        }
        if self.clients.pauser == Some(slot) && self.level.paused {
            self.toggle_pause(slot);
        }
        let had_player = self.clients.is_in_level(slot);
        let client = &mut self.clients[slot];
        client.send(&ServerMessage::Disconnect, self.level.protocol);
        client.flush();
        *client = Client { outbox: std::mem::take(&mut client.outbox), ..Client::default() };
        client.write_score(slot, &mut self.level.reliable());
        if had_player {
            self.call_now(self.machine.globals.client_disconnect, self.edict_of(slot))
        } else {
            Ok(())
        }
    }

    pub fn edict_of(&self, slot: ClientId) -> Edict {
        slot.edict(&self.machine.edicts)
    }
}

impl Client {
    pub(super) fn write_score(&self, slot: ClientId, writer: &mut Writer) {
        writer
            .message(&ServerMessage::UpdateName { player: slot.0, name: self.name.as_bstr() })
            .message(&ServerMessage::UpdateFrags { player: slot.0, frags: self.frags })
            .message(&ServerMessage::UpdateColors { player: slot.0, colors: self.colors });
    }
}
