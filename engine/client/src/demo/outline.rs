//! A demo's length and levels, found without playing it.

use std::sync::Arc;

use bstr::{BString, ByteSlice};
use temblor_net::{DemoReader, Protocol, Reader, ServerMessage as M};

use crate::clock::Clock;

/// What a demo holds. Its times count what is shown, so loading and pauses take none.
#[derive(Debug, Clone, PartialEq)]
pub struct DemoOutline {
    /// The seconds from its first frame to its last.
    pub length: f64,
    /// There is at least one.
    pub levels: Arc<[DemoLevel]>,
}

/// One level of a demo.
#[derive(Debug, Clone, PartialEq)]
pub struct DemoLevel {
    /// The time of its first frame.
    pub start: f64,
    /// What the `map` command takes.
    pub map: String,
    pub title: BString,
    /// Where in the file the block that introduces it is, and how to read that.
    pub(super) offset: usize,
    pub(super) protocol: Protocol,
}

impl DemoOutline {
    /// Of the demo in `file`, as far as that can be read. There is none unless it names a level.
    pub fn of(file: &[u8]) -> Option<Self> {
        let mut demo = DemoReader::new(file).ok()?;
        let (mut levels, mut length, mut protocol) = (Vec::new(), 0.0, Protocol::default());
        let (mut clock, mut has_begun, mut is_playing) = (Clock::default(), false, false);
        'blocks: while let (offset, Some(block)) = (demo.offset(), demo.next_block()) {
            let mut packet = Reader::new(block.packet, protocol);
            let (frame, mut was_playing) = (clock.frame, is_playing);
            while let Ok(Some(message)) = packet.message() {
                match message {
                    M::ServerInfo(info) => {
                        let file = info.models.first().map(|file| file.to_str_lossy()).unwrap_or_default();
                        let map = file.trim_start_matches("maps/").trim_end_matches(".bsp").into();
                        let title = info.level_name.into();
                        levels.push(DemoLevel { start: length, map, title, offset, protocol });
                        (clock, has_begun, is_playing, was_playing) = Default::default();
                    }
                    M::Signon(stage) => has_begun |= !matches!(stage, 1 | 2),
                    M::StuffText(text) if text == "reconnect\n" => is_playing = false,
                    M::Time(time) => _ = clock.receive(time.into()),
                    M::Disconnect => break 'blocks,
                    // Updates are most of a demo, and nothing that counts here follows them in a packet.
                    M::Update(_) => {
                        is_playing |= std::mem::take(&mut has_begun);
                        break;
                    }
                    // Only the game's client code knows how long it is.
                    M::GameEvent => break,
                    _ => {}
                }
            }
            protocol = packet.protocol();
            if was_playing && is_playing && clock.frame != frame {
                length += clock.newest - clock.previous;
            }
        }
        (!levels.is_empty()).then(|| Self { length, levels: levels.into() })
    }
}
