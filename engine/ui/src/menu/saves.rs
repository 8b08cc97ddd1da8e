//! The lists of games to load and of slots to save in.

use bstr::ByteSlice;
use temblor_client::stat;
use temblor_console::{Key, quoted};

use super::list::List;
use super::{Page, Reply, dialog, draw_advice};
use crate::Host;
use crate::input::Press;
use crate::pen::Pen;
use crate::wrap::first_columns;

/// As many as QuakeSpasm's menu has, under the same names.
const SLOTS: usize = 20;
const COLUMNS: usize = 38;

struct Saves {
    saving: bool,
    /// Each game's name and, unless it is an empty slot, its comment.
    rows: Vec<(String, Option<Vec<u8>>)>,
    list: List,
}

/// Every saved game, the newest first.
pub fn load(host: &Host<'_>) -> Box<dyn Page> {
    let rows: Vec<_> =
        (host.saves)().into_iter().map(|save| (save.name, Some(readable(&save.comment)))).collect();
    if rows.is_empty() {
        return dialog::tell("There are no saved games yet.");
    }
    Box::new(Saves { saving: false, list: List::of_text(rows.len()), rows })
}

/// The numbered slots, starting at the one that was last saved in.
pub fn save(host: &Host<'_>) -> Box<dyn Page> {
    if let Some(reason) = why_not_save(host) {
        return dialog::tell(reason);
    }
    let mut rows: Vec<_> = (0..SLOTS).map(|slot| (format!("s{slot}"), None)).collect();
    let mut list = List::of_text(SLOTS);
    for save in (host.saves)().iter().rev() {
        if let Some(slot) = rows.iter().position(|(name, _)| name.eq_ignore_ascii_case(&save.name)) {
            rows[slot].1 = Some(readable(&save.comment));
            list.choose(slot);
        }
    }
    Box::new(Saves { saving: true, rows, list })
}

fn why_not_save(host: &Host<'_>) -> Option<&'static str> {
    let status = host.status;
    let reasons = [
        (!host.playing(), "There is no game to save."),
        (status.scores.len() > 1, "Only a single player game can be saved."),
        (status.intermission.is_some(), "A game cannot be saved between levels."),
        (status.stat(stat::HEALTH) <= 0, "A game cannot be saved while you are dead."),
    ];
    reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
}

fn readable(comment: &[u8]) -> Vec<u8> {
    first_columns(comment, COLUMNS).iter().map(|&byte| if byte == b'_' { b' ' } else { byte }).collect()
}

impl Page for Saves {
    fn list(&mut self) -> &mut List {
        &mut self.list
    }

    fn draw(&self, pen: &mut Pen<'_>, host: &Host<'_>) {
        let (picture, word) = if self.saving { ("gfx/p_save", "Save") } else { ("gfx/p_load", "Load") };
        pen.heading(4, picture, word);
        for (row, y) in self.list.rows() {
            match &self.rows[row].1 {
                Some(comment) => pen.text(12, y, comment),
                None => pen.tinted(12, y, "- empty -"),
            }
        }
        self.list.draw_marks(pen, 2, host.time());
        let (name, comment) = &self.rows[self.list.chosen];
        let verb = match (self.saving, comment) {
            (false, _) => "Load",
            (true, None) => "Save as",
            (true, Some(_)) => "Save over",
        };
        draw_advice(pen, format!("{verb} {name}"));
    }

    fn key(&mut self, press: Press, host: &mut Host<'_>) -> Reply {
        if press.key != Key::ENTER {
            return Reply::Nothing;
        }
        let command = if self.saving { "save " } else { "load " };
        Reply::run([command.as_bytes(), quoted(&self.rows[self.list.chosen].0).as_bytes()].concat(), host)
    }
}
