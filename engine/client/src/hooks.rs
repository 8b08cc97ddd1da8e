//! Where a mod's own client code hears of the server's messages, before the client acts on them.

use glam::Vec3;
use temblor_assets::Assets;
use temblor_console::Console;
use temblor_net::Reader;

use crate::Status;

/// Something that the server has said.
pub enum News<'a, 'packet> {
    /// A level has been introduced, and the client is about to ask to join it, whatever the answer.
    Level,
    /// A message from game code. Only its reader knows its length, so all of it has to be read.
    Event(&'a mut Reader<'packet>),
    /// A piece of text for the console.
    Print(&'a [u8]),
    CenterPrint(&'a [u8]),
    /// A hit, by what the armour took, what the body took, and where it came from.
    Damage {
        armor: u8,
        blood: u8,
        from: Vec3,
    },
}

/// Hears news as it comes. `()` ignores it all.
pub trait Hooks {
    /// Says whether `news` has been dealt with, so that the client need not.
    fn hear(&mut self, news: News<'_, '_>, status: &Status, console: &mut Console, assets: &Assets) -> bool;
}

impl Hooks for () {
    fn hear(&mut self, _: News<'_, '_>, _: &Status, _: &mut Console, _: &Assets) -> bool {
        false
    }
}
