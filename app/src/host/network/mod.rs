//! Games with other machines. No socket is open unless the player hosts one, has joined one or is looking for one.

mod hosting;
mod joining;
mod searching;
pub mod variables;

use std::net::SocketAddr;
use std::sync::Arc;

use temblor_console::{Args, Command, Source, Variables};
use temblor_net::transport::{Connection, Description, Network, Search, Udp};

use self::hosting::Port;
use self::variables::{NET_MESSAGETIMEOUT, PORT};
use super::routing::needs_a_player;
use super::{Host, Role};
use crate::CommandLine;
use crate::error::{Error, Result};

temblor_console::commands! {
    pub(super) enum NetworkCommand {
        Connect "connect" "connect HOST[:PORT]: joins the game on that machine, by name or by IPv4 or IPv6 address.",
        Reconnect "reconnect" "Joins the last server again.",
        Search "slist" "Looks for games on the local network.",
        Kick "kick" "kick NAME|#NUMBER [REASON]: sends a player away from your server; status shows the numbers.",
    }
}

pub(super) struct Networking {
    /// `None` for a tool, and under `-nolan`.
    network: Option<Arc<dyn Network>>,
    port: Option<Port>,
    connection: Option<Connection>,
    last_address: String,
    search: Option<Search>,
    found: Vec<(SocketAddr, Description)>,
}

/// An idle connection is heard from once a second.
fn timeout(variables: &Variables) -> f64 {
    variables.number(&NET_MESSAGETIMEOUT).max(2.0).into()
}

impl Networking {
    pub fn new(line: &CommandLine, role: Role) -> Self {
        let network = (role != Role::Tool && !line.no_network).then(|| Arc::new(Udp) as _);
        Self {
            network,
            port: None,
            connection: None,
            last_address: String::new(),
            search: None,
            found: Vec::new(),
        }
    }

    fn network(&self) -> Result<Arc<dyn Network>> {
        self.network.clone().ok_or_else(|| Error::refused("The network is off in tools, and under -nolan"))
    }

    /// Whether the player has joined another machine's game, or is trying to.
    pub fn is_visiting(&self) -> bool {
        self.connection.is_some()
    }
}

impl Host {
    /// Puts `network` in the place of the system's, unless the network is off.
    pub fn use_network(&mut self, network: Arc<dyn Network>) {
        self.networking.network.iter_mut().for_each(|own| *own = network.clone());
    }

    pub(super) fn run_network_command(&mut self, command: NetworkCommand, args: &Args) -> Result {
        use NetworkCommand::*;
        let last_address = self.networking.last_address.clone();
        match command {
            Kick => self.kick(args),
            // Servers send this as a level ends, which the client has seen to.
            Reconnect if args.source == Source::Server => Ok(()),
            Connect | Reconnect if self.role == Role::Dedicated => Err(needs_a_player(args)),
            Connect if args.count() == 0 => Err(Error::refused(command.usage())),
            Connect => self.connect(&args.text(1)),
            Reconnect if last_address.is_empty() => Err(Error::refused("No server has been joined yet")),
            Reconnect => self.connect(&last_address),
            Search => self.start_search(),
        }
    }

    fn port_number(&self) -> Result<u16> {
        let port = self.console.variables.text(&PORT).to_string();
        port.trim()
            .parse()
            .map_err(|_| Error::Network(format!("port is {port}, and not a number up to 65535")))
    }
}
