//! The client's side of frames.

use super::{Receipt, fields};
use crate::entity::UPDATE;
use crate::{EntityUpdate, Error, Protocol, Reader, ServerMessage, Writer};

/// What a frame holds that ordinary messages cannot.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FrameNews<'a> {
    /// The number of the move that this tick was made with.
    pub last_move: u32,
    /// How many later ones have arrived. Below 0, the server has had to guess.
    pub moves_in_hand: i8,
    /// The player's state after that move. It is empty while the player is not to be predicted.
    pub body: &'a [u8],
}

/// Reads one level's frames, which have to come in order but may have gaps.
#[derive(Debug, Default)]
pub struct FrameReader {
    receipt: Receipt,
    /// By number: every field that has been sent, and whether the entity is in sight.
    entities: Vec<(EntityUpdate, bool)>,
}

impl FrameReader {
    /// Which frames have arrived.
    pub fn receipt(&self) -> Receipt {
        self.receipt
    }

    /// Appends to `plain` the packet that any other client would have been sent, had there been room.
    pub fn read<'a>(
        &mut self,
        frame: &'a [u8],
        protocol: Protocol,
        plain: &mut Vec<u8>,
    ) -> Result<FrameNews<'a>, Error> {
        let (mut reader, mut writer) = (Reader::new(frame, protocol), Writer::new(plain, protocol));
        let (_, number) = (reader.u8()?, reader.i32()? as u32);
        let (last_move, moves_in_hand) = (reader.i32()? as u32, reader.i8()?);
        let turn = match reader.u8()? {
            0 => None,
            _ => Some((reader.i32()? as u32, reader.triple(Reader::angle)?)),
        };
        let body = reader.counted()?;
        writer.raw(reader.counted()?);
        if let Some((_, angles)) = turn.filter(|&(frame, _)| frame > self.receipt.newest) {
            writer.message(&ServerMessage::SetAngle(angles));
        }
        for &entity in reader.counted()?.as_chunks().0 {
            self.entity(u16::from_le_bytes(entity)).1 = false;
        }
        let mut updates = Reader::new(reader.counted()?, protocol);
        while let Ok(first) = updates.u8() {
            let update = updates.update(first | UPDATE)?;
            let known = self.entity(update.entity);
            *known = (fields::merge(&known.0, update), true);
        }
        for (update, _) in self.entities.iter().filter(|(_, is_shown)| *is_shown) {
            writer.update(update);
        }
        writer.raw(reader.rest());
        self.receipt.add(number);
        Ok(FrameNews { last_move, moves_in_hand, body })
    }

    fn entity(&mut self, number: u16) -> &mut (EntityUpdate, bool) {
        if self.entities.len() <= number.into() {
            self.entities.resize(usize::from(number) + 1, Default::default());
        }
        &mut self.entities[usize::from(number)]
    }
}
