//! What the server has told the client: statistics, players and events.

use bstr::{BString, ByteSlice};
use temblor_client::CenterPrint;
use temblor_formats::text::leading_number;
use temblor_net::Reader;

use super::{Call, Outcome, Stage};

/// More in one frame could not be told apart.
const MAX_SOUNDS: usize = 32;

impl<'a> Call<'a> {
    fn stat_number(&self) -> Option<u8> {
        u8::try_from(self.float(0) as i32).ok()
    }

    fn whole_stat(&self) -> i32 {
        self.stat_number().map_or(0, |number| self.context.status.stat(number))
    }

    pub(super) fn getstati(&mut self) {
        let value = self.whole_stat();
        self.module.machine.give(value);
    }

    pub(super) fn getstatf(&mut self) {
        let value = match self.optional_float(1) {
            None => self.stat_number().map_or(0.0, |number| self.context.status.exact_stat(number)),
            Some(first_bit) => {
                let mask = !u32::MAX.unbounded_shl(self.optional_float(2).unwrap_or(1.0) as u32);
                ((self.whole_stat() as u32).unbounded_shr(first_bit as u32) & mask) as f32
            }
        };
        self.module.machine.give(value);
    }

    pub(super) fn getstats(&mut self) {
        let status = self.context.status;
        self.give_or_null(self.stat_number().and_then(|number| status.text_stats.get(&number)));
    }

    /// Player -1 has the most frags, and -2 is next.
    pub(super) fn player_key(&self) -> Option<BString> {
        let status = self.context.status;
        let place = match self.float(0) as isize {
            rank @ ..0 => status.ranking().get(!rank as usize)?.0,
            place => place as usize,
        };
        let (score, key) = (status.scores.get(place)?, self.text(1));
        let rgb = |row: u8| {
            let [red, green, blue, _] =
                self.context.assets.palette.rgba(row * 16 + 8).map(|c| f32::from(c) / 255.0);
            format!("{red} {green} {blue}")
        };
        Some(BString::from(match key {
            b"viewentity" => (place + 1).to_string(),
            _ if score.name.is_empty() => return None,
            b"name" => return Some(score.name.clone()),
            b"frags" => score.frags.to_string(),
            b"ping" => status.ping(place)?.to_string(),
            b"topcolor" => score.top.to_string(),
            b"bottomcolor" => score.bottom.to_string(),
            b"topcolor_rgb" => rgb(score.top),
            b"bottomcolor_rgb" => rgb(score.bottom),
            b"team" => (score.bottom + 1).to_string(),
            // The protocol does not say.
            b"entertime" => "0".into(),
            _ => return None,
        }))
    }

    pub(super) fn server_key(&self) -> Option<BString> {
        self.context.status.server_info.get(self.text(0).as_bstr()).cloned()
    }

    /// Gives the number in `text`, or else argument `default`.
    pub(super) fn give_number_in(&mut self, text: Option<BString>, default: usize) {
        let number = text.map(|text| leading_number(&text) as f32).or(self.optional_float(default));
        self.module.machine.give(number.unwrap_or(0.0));
    }

    pub(super) fn cprint(&mut self) {
        let mut text = Vec::new();
        self.module.machine.join_arguments(0, &mut text);
        self.module.center_print = Some(CenterPrint { text: text.into(), start: self.context.status.time });
    }

    pub(super) fn localsound(&mut self) {
        if self.module.sounds.len() < MAX_SOUNDS {
            self.module.sounds.push(self.module.machine.text_argument(0).to_str_lossy().into());
        }
    }

    /// How much of the packet is left after the event.
    pub fn unread(&self) -> usize {
        if let Stage::Reading(reader) = &self.stage { reader.rest().len() } else { 0 }
    }

    fn take<T>(&mut self, read: impl FnOnce(&mut Reader<'a>) -> Result<T, temblor_net::Error>) -> Outcome<T> {
        let machine = &self.module.machine;
        match &mut self.stage {
            Stage::Reading(reader) => {
                read(reader).map_err(|_| machine.error("read past the end of the event"))
            }
            _ => Err(machine.error("there is nothing to read outside CSQC_Parse_Event")),
        }
    }

    pub(super) fn read(
        &mut self,
        read: impl FnOnce(&mut Reader<'a>) -> Result<f32, temblor_net::Error>,
    ) -> Outcome {
        self.take(read).map(|value| self.module.machine.give(value))
    }

    pub(super) fn readstring(&mut self) -> Outcome {
        self.take(Reader::string).map(|text| self.module.machine.give_text(text))
    }
}
