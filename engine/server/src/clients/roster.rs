//! Who is playing: for `status`, `kick` and `say` at the server's console, and for strangers who ask.

use std::io::Write;

use bstr::{BString, ByteSlice};
use temblor_console::Console;
use temblor_net::ServerMessage;
use temblor_net::transport::PlayerInfo;

use super::talk::chat_line;
use super::{ClientId, Clients, Stage};
use crate::Server;
use crate::level::Level;
use crate::variables::HOSTNAME;

impl Clients {
    pub fn status(&self, level: &Level, console: &Console) -> BString {
        let (host, players) = (console.variables.text(&HOSTNAME), self.at_least(Stage::Arriving).count());
        let mut text = Vec::new();
        let _ = writeln!(
            text,
            "host:     {host}\nmap:      {}\nprotocol: {}",
            level.name,
            level.protocol.number()
        );
        let _ = writeln!(text, "players:  {players} of {}", self.slot_count());
        for slot in self.at_least(Stage::Arriving) {
            let client = &self[slot];
            let _ =
                write!(text, "#{:<2} {:4} ms {:4} frags  ", slot.0 + 1, client.milliseconds(), client.frags);
            text.extend(client.name.iter().chain(b"\n"));
        }
        for place in &self.places {
            text.extend([b"awaited:  ", &place.name[..], b"\n"].concat());
        }
        text.into()
    }
}

impl Server {
    /// Everybody who has a slot, in the slots' order.
    pub fn players(&self) -> impl Iterator<Item = (ClientId, PlayerInfo)> {
        self.clients.at_least(Stage::Arriving).map(|slot| {
            let client = &self.clients[slot];
            let (name, seconds) = (client.name.clone(), (self.clients.clock - client.connected_at) as i32);
            (
                self.clients.client_in(slot),
                PlayerInfo { name, colors: client.colors, frags: client.frags.into(), seconds },
            )
        })
    }

    /// Talks to every player in the server's own name.
    pub fn say(&mut self, text: &[u8], console: &mut Console) {
        let line = chat_line(&[b"<", console.variables.text(&HOSTNAME).as_bytes(), b">"].concat(), text);
        self.clients.send_to_level(&ServerMessage::Print(line.as_bstr()), self.level.protocol);
        console.print(line);
    }
}
