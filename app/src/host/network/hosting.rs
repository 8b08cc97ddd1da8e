//! The port of the game that runs here, and the packets between it and the server.

use std::net::{IpAddr, SocketAddr};

use bstr::{BString, ByteSlice};
use temblor_console::{Args, Console};
use temblor_net::transport::{Delivery, Description, Dialect, Failure, Listener, Lobby, PlayerInfo};
use temblor_net::{Protocol, ServerMessage, Writer};
use temblor_server::variables::HOSTNAME;
use temblor_server::{ClientId, Server};

use super::timeout;
use super::variables::{NET_IP, SV_PASSWORD};
use crate::error::{Error, Result};
use crate::host::{Host, Role};

/// The variables that anybody may ask for.
const PUBLIC_RULES: [&str; 8] =
    ["coop", "deathmatch", "fraglimit", "noexit", "skill", "sv_protocol", "teamplay", "timelimit"];

pub(in crate::host) struct Port {
    listener: Listener<ClientId>,
    /// As it was asked for.
    address: (Option<IpAddr>, u16),
}

/// The server, as the listener sees it.
struct ServerLobby<'a> {
    server: &'a mut Server,
    console: &'a mut Console,
    /// After a fault in game code nothing more is run.
    outcome: Result,
}

/// Addresses go into the console, but not on to a screen that may be being streamed.
fn log(console: &mut Console, address: SocketAddr, news: &str) {
    console.log.print_quietly(format!("{address} {news}").as_bytes());
}

impl ServerLobby<'_> {
    fn run<T>(
        &mut self,
        call: impl FnOnce(&mut Server, &mut Console) -> std::result::Result<T, temblor_server::Error>,
    ) -> Option<T> {
        self.outcome.as_ref().ok()?;
        match call(self.server, self.console) {
            Ok(result) => return Some(result),
            Err(temblor_server::Error::Full) => {}
            Err(fault) => self.outcome = Err(fault.into()),
        }
        None
    }
}

impl Lobby<ClientId> for ServerLobby<'_> {
    fn password(&self) -> &[u8] {
        self.console.variables.text(&SV_PASSWORD)
    }

    fn description(&self) -> Description {
        Description {
            name: self.console.variables.text(&HOSTNAME).into(),
            map: self.server.map().into(),
            players: self.server.players().count() as u8,
            max_players: self.server.max_clients() as u8,
        }
    }

    fn player(&self, number: usize) -> Option<PlayerInfo> {
        self.server.players().nth(number).map(|(_, player)| player)
    }

    fn rules(&self) -> Vec<(BString, BString)> {
        let rule = |name: &str| Some((name.into(), self.console.variables.find_text(name)?.into()));
        PUBLIC_RULES.into_iter().filter_map(rule).collect()
    }

    fn admit(&mut self, address: SocketAddr, dialect: Dialect) -> Option<ClientId> {
        let client = self.run(|server, console| server.connect_remote(dialect, console))?;
        log(self.console, address, "has connected");
        Some(client)
    }

    fn receive(&mut self, client: ClientId, packet: &[u8]) {
        self.run(|server, console| server.receive(client, packet, console));
    }

    fn lose(&mut self, client: ClientId, address: SocketAddr, failure: Failure) {
        log(self.console, address, &format!("is dropped: {failure}"));
        self.run(|server, console| server.disconnect(client, console));
    }
}

impl Host {
    /// The UDP port that is open for other players.
    pub fn open_port(&self) -> Option<u16> {
        self.networking.port.as_ref().map(|port| port.listener.port())
    }

    /// The port for a new game on `server`, if it is to have one: the present one, with its players, if that will do.
    pub(in crate::host) fn port_for(&mut self, server: &Server) -> Result<Option<Port>> {
        let is_wanted = server.max_clients() > 1 || self.role == Role::Dedicated;
        let Some(network) = self.networking.network.clone().filter(|_| is_wanted) else { return Ok(None) };
        let ip = self.console.variables.text(&NET_IP).to_string();
        let parsed = Some(ip.trim().trim_matches(['[', ']'])).filter(|ip| !ip.is_empty()).map(str::parse);
        let not_an_address =
            |_| Error::Network(format!("-ip needs an address such as 192.168.1.5 or ::1, not {ip}"));
        let address = (parsed.transpose().map_err(not_an_address)?, self.port_number()?);
        match self.networking.port.take_if(|port| port.address.1 == address.1) {
            Some(port) if port.address == address => return Ok(Some(port)),
            // It is in the way of the new one.
            other => drop(other),
        }
        let place = address.0.map_or("every address".into(), |ip: IpAddr| ip.to_string());
        let listener = Listener::bind(&*network, address.0, address.1).map_err(|fault| {
            Error::Network(format!(
                "Cannot open UDP port {} of {place}: {fault}. Try another with -port.",
                address.1
            ))
        })?;
        self.console.print_line(format_args!("Listening on UDP port {} of {place}", listener.port()));
        Ok(Some(Port { listener, address }))
    }

    /// Brings the players at `port` into the game that has just begun.
    pub(in crate::host) fn move_in(&mut self, port: Option<Port>) -> Result {
        self.networking.port = port;
        let now = self.now();
        let mut end_of_level = Vec::new();
        Writer::new(&mut end_of_level, Protocol::default())
            .message(&ServerMessage::StuffText("reconnect\n".into()));
        self.with_listener(|listener, lobby| {
            listener.carry_over(|_, dialect| {
                lobby.run(|server, console| server.connect_remote(dialect, console))
            });
            for (client, ..) in listener.clients().collect::<Vec<_>>() {
                listener.send(client, &end_of_level, Delivery::EndOfLevel, now);
            }
        })
    }

    fn with_listener(&mut self, call: impl FnOnce(&mut Listener<ClientId>, &mut ServerLobby)) -> Result {
        let (Some(port), Some(game)) = (&mut self.networking.port, &mut self.game) else { return Ok(()) };
        let mut lobby = ServerLobby { server: &mut game.server, console: &mut self.console, outcome: Ok(()) };
        call(&mut port.listener, &mut lobby);
        lobby.outcome
    }

    /// Hands the server what other machines have sent.
    pub(in crate::host) fn hear_guests(&mut self) -> Result {
        let now = self.now();
        self.with_listener(|listener, lobby| listener.receive(now, lobby))
    }

    /// Sends what the server has for other machines.
    pub(in crate::host) fn answer_guests(&mut self) -> Result {
        if self.networking.port.is_none() {
            return Ok(());
        }
        let (now, timeout) = (self.now(), timeout(&self.console.variables));
        self.with_listener(|listener, lobby| {
            for (client, address, _) in listener.clients().collect::<Vec<_>>() {
                lobby
                    .server
                    .take_packets(client, |packet, delivery| listener.send(client, packet, delivery, now));
                if !lobby.server.is_connected(client) {
                    log(lobby.console, address, "has left");
                    listener.close(client, b"Disconnected by the server.");
                }
            }
            listener.maintain(now, timeout, lobby);
        })
    }

    /// Adds to `status` what only the server's owner is told.
    pub(in crate::host) fn print_addresses(&mut self) {
        let (Some(port), Some(game)) = (&self.networking.port, &self.game) else { return };
        self.console.print_line(format_args!("UDP port: {}", port.listener.port()));
        for (client, address, dialect) in port.listener.clients() {
            let number = game.server.player(client).number();
            self.console.print_line(format_args!("#{number:<2} is at {address} ({dialect:?})"));
        }
    }

    pub(super) fn kick(&mut self, args: &Args) -> Result {
        let (Some(port), Some(server)) = (&self.networking.port, self.server()) else {
            return Err(Error::refused("kick needs a server of your own"));
        };
        let (number, reason) = match args.bytes(1).strip_prefix(b"#") {
            Some(b"") => (args.text(2).parse::<u16>().ok(), args.joined(3)),
            number => (number.and_then(|number| number.to_str().ok()?.parse().ok()), args.joined(2)),
        };
        let is_guest = |client| port.listener.clients().any(|(guest, ..)| guest == client);
        let mut meant = server.players().filter(|(client, player)| match number {
            Some(number) => server.player(*client).number() == number,
            None => player.name.eq_ignore_ascii_case(args.bytes(1)),
        });
        let client =
            match (meant.find(|(client, _)| is_guest(*client)), meant.any(|(client, _)| is_guest(client))) {
                (Some((client, _)), false) => client,
                (Some(_), true) => {
                    return Err(Error::refused("Several have that name: use kick # NUMBER, from status"));
                }
                (None, _) => {
                    return Err(Error::refused(
                        "Usage: kick NAME [REASON] or kick # NUMBER [REASON], as status shows them",
                    ));
                }
            };
        drop(meant);
        let words = if reason.is_empty() {
            b"You have been kicked.".into()
        } else {
            [b"You have been kicked: ", &reason[..]].concat()
        };
        let kicked = self.with_listener(|listener, lobby| {
            listener
                .clients()
                .filter(|guest| guest.0 == client)
                .for_each(|guest| log(lobby.console, guest.1, "is kicked"));
            listener.close(client, &words);
            lobby.run(|server, console| server.disconnect(client, console));
        });
        kicked.inspect_err(|_| self.disconnect())
    }
}
