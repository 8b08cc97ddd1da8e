//! A page for choosing one of many values.

use temblor_console::{Key, Source};

use crate::Host;
use crate::input::Press;
use crate::menu::hints::Hint;
use crate::menu::list::List;
use crate::menu::sheet::{MARGIN, ROW, Sheet, Title};
use crate::menu::{Page, Reply};
use crate::pen::Pen;
use crate::scale::CLASSIC;

/// Some words, and the variables that choosing them sets.
pub struct Offer {
    word: String,
    values: Vec<(&'static str, String)>,
}

impl Offer {
    pub fn new(word: impl ToString, variable: &'static str, value: impl ToString) -> Self {
        Self { word: word.to_string(), values: Vec::new() }.and(variable, value)
    }

    pub fn and(mut self, variable: &'static str, value: impl ToString) -> Self {
        self.values.push((variable, value.to_string()));
        self
    }
}

struct Picker {
    offers: Vec<Offer>,
    /// The places in `offers` of those that the filter lets through.
    shown: Vec<usize>,
    sheet: Sheet,
}

/// It opens at the offer whose word is `current`.
pub fn picker(title: &'static str, offers: Vec<Offer>, current: &[u8]) -> Box<dyn Page> {
    let mut sheet = Sheet::new(Title(None, title), CLASSIC.x as i32, ROW, 0);
    let chosen = offers.iter().position(|offer| offer.word.as_bytes() == current);
    sheet.list.refill(offers.iter().map(|_| false), chosen.unwrap_or(0));
    Box::new(Picker { shown: (0..offers.len()).collect(), offers, sheet })
}

impl Page for Picker {
    fn list(&mut self) -> &mut List {
        &mut self.sheet.list
    }

    fn sheet(&mut self) -> Option<&mut Sheet> {
        Some(&mut self.sheet)
    }

    fn update(&mut self, _: &Host<'_>) {
        if self.sheet.take_new_filter() {
            let admits = |&place: &usize| self.sheet.admits(&[self.offers[place].word.as_bytes()]);
            self.shown = (0..self.offers.len()).filter(admits).collect();
            self.sheet.list.refill(self.shown.iter().map(|_| false), 0);
        }
    }

    fn draw(&self, pen: &mut Pen<'_>, host: &Host<'_>) {
        self.sheet.draw(pen, host.time());
        for (row, y) in self.sheet.list.rows() {
            pen.text(2 * MARGIN, y, pen.fitted(&self.offers[self.shown[row]].word, pen.width - 3 * MARGIN));
        }
        if self.shown.is_empty() {
            self.sheet.draw_notice(pen, "");
        }
    }

    fn key(&mut self, press: Press, host: &mut Host<'_>) -> Reply {
        let Some(&place) = self.shown.get(self.sheet.list.chosen).filter(|_| press.key == Key::ENTER) else {
            return Reply::Nothing;
        };
        for (variable, value) in &self.offers[place].values {
            host.console.variables.set(variable, value, Source::Player);
        }
        Reply::Back
    }

    fn hints(&self) -> Vec<Hint> {
        vec![(Key::ENTER, "Choose")]
    }
}
