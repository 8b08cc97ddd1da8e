//! What two Temblors send in place of the protocols' unreliable packets: frames that hold only what has changed,
//! and moves with numbers, by which the client can foresee where its player will be.
//!
//! A [`FrameReader`] turns each frame back into ordinary messages, so the rest of a client, and the demos that it
//! records, know nothing of this.
//!
//! | A frame | |
//! |---|---|
//! | byte 100, long | Its number, from 1 on each level |
//! | long, char | The number of the last move that was made, and how many more the server has in hand |
//! | byte, then a long and three angles if it is 1 | A turn that the client has not acknowledged, and its frame |
//! | short and bytes | What prediction starts from |
//! | short and bytes | Ordinary messages that come before the entities |
//! | short and shorts | The entities that have gone out of sight |
//! | short and bytes | Ordinary entity updates, in which a field that is left out keeps its last value |
//! | the rest | Ordinary messages |

mod fields;
mod frame_reader;
mod frame_writer;
mod moves;

pub use frame_reader::{FrameNews, FrameReader};
pub use frame_writer::{FrameWriter, Sighting};
pub use moves::{MoveQueue, Moves, Receipt};

/// The seconds in a tick, for each of which a client makes one move.
pub const TICK: f64 = 1.0 / 72.0;
/// Leads a frame, or a packet of moves. No protocol has a message of this number.
const CODE: u8 = 100;

/// Whether `packet` is a frame, or moves, of this extension.
pub fn is_extended(packet: &[u8]) -> bool {
    packet.first() == Some(&CODE)
}
