//! Looking for games on the local network.

use std::net::SocketAddr;

use temblor_console::plain_text;
use temblor_net::transport::{Description, Search};
use temblor_ui::{LocalGame, LocalGames};

use super::Networking;
use crate::error::{Error, Result};
use crate::host::Host;

impl Networking {
    pub fn local_games(&self) -> LocalGames {
        let describe =
            |(address, Description { name, map, players, max_players }): &(SocketAddr, _)| LocalGame {
                address: address.to_string(),
                name: name.clone(),
                map: plain_text(map),
                players: *players,
                max_players: *max_players,
            };
        LocalGames { is_searching: self.search.is_some(), found: self.found.iter().map(describe).collect() }
    }
}

impl Host {
    pub(super) fn start_search(&mut self) -> Result {
        let search = Search::start(&*self.networking.network()?, self.port_number()?);
        self.networking.search =
            Some(search.map_err(|fault| Error::Network(format!("Cannot search: {fault}")))?);
        self.networking.found.clear();
        Ok(())
    }

    pub(in crate::host) fn follow_search(&mut self) {
        let Networking { search, found, .. } = &mut self.networking;
        if search.take_if(|search| !search.advance(self.console.log.time, found)).is_none() {
            return;
        }
        for (address, Description { name, map, players, max_players }) in &*found {
            let [name, map] = [name, map].map(|text| plain_text(text).replace('\n', " "));
            self.console
                .print_line(format_args!("{address:21} {players:2}/{max_players:<2} {map:12} {name}"));
        }
        self.console.print_line(format_args!("{} found on the local network", found.len()));
    }
}
