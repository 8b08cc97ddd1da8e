//! Playing on another machine's server.

use temblor_net::transport::{Connection, Credentials, Delivery, Dialect, Failure};

use super::timeout;
use super::variables::{NET_EXTENSIONS, PASSWORD, PQ_PASSWORD};
use crate::error::{Error, Result};
use crate::host::Host;
use crate::host::rights::FOR_A_SERVER;

impl Host {
    /// If `address` makes no sense, whatever was running goes on.
    pub(super) fn connect(&mut self, address: &str) -> Result {
        let variables = &self.console.variables;
        let credentials = Credentials {
            password: variables.text(&PASSWORD).to_vec(),
            number: variables.text(&PQ_PASSWORD).to_string().trim().parse().unwrap_or(0),
            dialect: match variables.number(&NET_EXTENSIONS) {
                ..1.0 => Dialect::Classic,
                ..2.0 => Dialect::ProQuake,
                _ => Dialect::Temblor,
            },
        };
        let (network, now) = (self.networking.network()?, self.now());
        let connection = Connection::open(network, address, self.port_number()?, credentials, now)
            .map_err(|failure| Error::Network(format!("{address}: {failure}")))?;
        self.disconnect();
        self.assets.forget_unused();
        self.console.begin_visit(FOR_A_SERVER);
        self.client.connect();
        (self.networking.connection, self.networking.last_address) = (Some(connection), address.into());
        self.console.print_line(format_args!("Connecting to {address}"));
        self.raise_curtain();
        Ok(())
    }

    /// Takes what the server has sent, and sends it `seconds` of the player's moves.
    pub(in crate::host) fn talk_to_server(&mut self, seconds: f64) -> Result {
        let Self { networking, client, console, assets, ui, .. } = self;
        let Some(connection) = &mut networking.connection else { return Ok(()) };
        let (now, mut understood) = (console.log.time, Ok(()));
        let mut outcome = connection.receive(now, |packet, delivery| {
            if understood.is_ok() {
                understood = match delivery {
                    Delivery::Unreliable => client.receive_unreliable(packet),
                    _ => client.receive(packet, console, assets, ui),
                };
            }
        });
        understood.map_err(Error::in_file(&networking.last_address))?;
        if let Some(dialect) = connection.dialect().filter(|_| !client.status().remote) {
            client.connect_remote(dialect);
        }
        client.send_packets(seconds, &console.variables, |packet, delivery| {
            if outcome.is_ok() {
                outcome = connection.send(packet, delivery, now);
            }
        });
        let timeout = timeout(&console.variables);
        let blame = |failure: Failure| Error::Network(format!("{}: {failure}", networking.last_address));
        outcome.and_then(|()| connection.maintain(now, timeout)).map_err(blame)
    }

    /// Closes the port or the connection, with a word to whoever is at the other end.
    pub(in crate::host) fn hang_up(&mut self) {
        (self.networking.port, self.networking.connection) = (None, None);
    }
}
