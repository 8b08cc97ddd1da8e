//! What players see of each other besides their bodies: names, colours and words.

use bstr::{BString, ByteSlice};
use temblor_console::Args;
use temblor_net::{CHAT_MARK, LAST_PLAYER_COLOR, ServerMessage};

use super::{ClientId, Stage};
use crate::game::Game;

const LONGEST_NAME: usize = 15;
const LONGEST_CHAT: usize = 255;

impl Game<'_> {
    pub(super) fn reply(&mut self, slot: ClientId, text: impl AsRef<[u8]>) {
        self.clients[slot].send(&ServerMessage::Print(text.as_ref().as_bstr()), self.level.protocol);
    }

    /// Prints to every player.
    pub fn announce(&mut self, text: &[u8]) {
        self.clients.send_to_level(&ServerMessage::Print(text.as_bstr()), self.level.protocol);
    }

    pub(super) fn rename(&mut self, slot: ClientId, name: &[u8]) {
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

    pub(super) fn recolor(&mut self, slot: ClientId, args: &Args) {
        let [shirt, trousers] = [1, args.count().min(2)]
            .map(|index| (args.number(index) as i32 as u8 & 15).min(LAST_PLAYER_COLOR));
        let (colors, player) = (shirt << 4 | trousers, self.edict_of(slot));
        if self.clients.has_body(slot) {
            self[player].team = f32::from(trousers) + 1.0;
        }
        self.level.reliable().message(&ServerMessage::UpdateColors { player: slot.0, colors });
        self.clients[slot].colors = colors;
    }

    /// Gives the line that was heard.
    pub(super) fn chat(
        &mut self,
        slot: ClientId,
        text: &[u8],
        hears: impl Fn(&Self, ClientId) -> bool,
    ) -> Vec<u8> {
        let line = chat_line(&[&self.clients[slot].name[..], b":"].concat(), text);
        for other in self.clients.at_least(Stage::Spawned) {
            if !text.is_empty() && hears(self, other) {
                self.reply(other, &line);
            }
        }
        line
    }
}

pub(super) fn chat_line(speaker: &[u8], text: &[u8]) -> Vec<u8> {
    [CHAT_MARK, speaker, b" ", &one_line(text, LONGEST_CHAT), b"\n"].concat()
}

/// A player's text, cut short and with nothing by which to forge another message: no line break, and no byte 255,
/// which ends a string in the original game.
pub(super) fn one_line(text: &[u8], longest: usize) -> BString {
    text.iter().copied().filter(|byte| !matches!(byte, b'\n' | b'\r' | 255)).take(longest).collect()
}
