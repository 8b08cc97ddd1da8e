//! The game that runs here: starting it, changing its level and ending it.

use std::hash::{BuildHasher, RandomState};

use temblor_client::{Placement, Signon};
use temblor_server::{ClientId, Edict, Options, Server};

use super::network::variables::MAXPLAYERS;
use super::ticker::{TICK, Ticker};
use super::variables::SV_SEED;
use super::{Host, Role};
use crate::error::Result;
use crate::names::map_file;

/// Signing on takes four round trips.
const MAX_JOINING_TICKS: usize = 16;

pub(super) struct RunningGame {
    pub server: Server,
    /// A dedicated server has none.
    pub player: Option<ClientId>,
    /// Kept for its room.
    pub packet: Vec<u8>,
}

impl Host {
    /// Starts a new game on `map`. If that cannot be done, whatever was running goes on.
    pub fn start_map(&mut self, map: &str) -> Result {
        self.start_map_for(self.console.variables.number(&MAXPLAYERS) as usize, map)
    }

    /// The same, for this many players.
    pub(super) fn start_map_for(&mut self, max_clients: usize, map: &str) -> Result {
        self.prepare_level(map)?;
        let variables = &self.console.variables;
        let seed = match variables.number(&SV_SEED) {
            0.0 => RandomState::new().hash_one(map),
            seed => seed.to_bits().into(),
        };
        let options = Options { max_clients, seed };
        let server = Server::start(map, options, &mut self.console, &self.assets)?;
        self.enter_game(server)
    }

    /// Reads `map` afresh, as a mapper may have recompiled it, and undoes the settings of the level before.
    pub(super) fn prepare_level(&mut self, map: &str) -> Result {
        self.assets.forget_if_changed(&map_file(map));
        self.read_map(map)?;
        if self.client.status().demo || self.networking.is_visiting() {
            self.disconnect();
        }
        self.console.variables.forget_level();
        Ok(())
    }

    /// Puts `server` in the place of whatever was running, and joins it, along with any guests.
    pub(super) fn enter_game(&mut self, server: Server) -> Result {
        let port = self.port_for(&server)?;
        if self.game.is_some() {
            self.stop_recording();
        }
        self.demos.forget();
        let game = self.game.insert(RunningGame { server, player: None, packet: Vec::new() });
        let mut joined = Ok(());
        if self.role != Role::Dedicated {
            self.client.connect();
            joined = game.server.connect(&mut self.console).map(|player| game.player = Some(player));
        }
        self.raise_curtain();
        let joined = joined.map_err(Into::into).and_then(|()| self.move_in(port));
        joined.and_then(|()| self.join_level()).inspect_err(|_| self.disconnect())
    }

    /// Goes on to `map`, or with none starts this level again.
    pub(super) fn change_level(&mut self, map: Option<&str>) -> Result {
        let Some(present) = self.server().map(|server| server.map().to_owned()) else { return Ok(()) };
        // The server has to hear of a failure too, so it is left to report it.
        let _ = self.prepare_level(map.unwrap_or(&present));
        match (&mut self.game, map) {
            (Some(game), Some(map)) => game.server.change_level(map, &mut self.console, &self.assets)?,
            (Some(game), None) => game.server.restart(&mut self.console, &self.assets)?,
            (None, _) => {}
        }
        self.raise_curtain();
        self.join_level().inspect_err(|_| self.disconnect())
    }

    /// Signs on at once, so that the next command finds the player in the level.
    pub(super) fn join_level(&mut self) -> Result {
        for _ in 0..if self.role == Role::Dedicated { 0 } else { MAX_JOINING_TICKS } {
            self.tick(TICK, false)?;
            if self.client.status().signon == Signon::Playing {
                break;
            }
        }
        // Any event is of the level before.
        while self.client.next_event().is_some() {}
        self.ticker = Ticker::default();
        self.saves.begin_level(self.server().map_or(0.0, Server::time));
        self.assets.forget_unused();
        self.look_for_leak(false);
        Ok(self.client.update(0.0, &mut self.console, &self.assets, &mut self.ui)?)
    }

    /// Ends the game or the demo, and any recording of it.
    pub(super) fn disconnect(&mut self) {
        self.stop_recording();
        self.with_ui(|ui, host| ui.end_game_hud(host));
        self.hang_up();
        self.console.end_visit();
        self.console.variables.forget_level();
        self.demos.forget();
        self.game = None;
        self.client.disconnect();
    }

    /// Shows the map in `file` with no game.
    pub(crate) fn show_map(&mut self, file: &str, camera: Placement) -> Result {
        self.disconnect();
        self.client.show_map(file, camera, &mut self.console, &self.assets)?;
        self.raise_curtain();
        Ok(())
    }

    /// The local player's entity.
    pub fn player(&self) -> Option<Edict> {
        self.game.as_ref().and_then(|game| Some(game.server.player(game.player?)))
    }

    /// Sets a field of an entity from text such as `0 64 24`, and says whether that could be done.
    pub fn set_field(&mut self, edict: Edict, field: &str, value: &str) -> bool {
        self.game.as_mut().is_some_and(|game| game.server.set_field(edict, field, value, &mut self.console))
    }

    /// [`Host::set_field`] for the local player.
    pub fn set_player_field(&mut self, field: &str, value: &str) -> bool {
        self.player().is_some_and(|player| self.set_field(player, field, value))
    }
}
