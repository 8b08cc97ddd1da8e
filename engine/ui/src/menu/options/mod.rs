//! The options. Each applies as soon as it is changed, and a search on any page goes through them all.

mod control;
mod display;
mod graphics;
mod picker;
mod row;
mod table;

use temblor_canvas::Color;
use temblor_client::Signon;
use temblor_console::{Key, Source};

pub use self::control::Control;
pub use self::row::{Row, heading, row, slider};
pub use self::table::Section;
use super::hints::Hint;
use super::list::List;
use super::sheet::{MARGIN, PANEL, ROW, Sheet, Title, without_bare_headings};
use super::{Page, Reply};
use crate::Host;
use crate::editor::Editor;
use crate::input::Press;
use crate::pen::{LETTER, Pen, area};

/// How long the page stands aside after a change to the picture.
const PREVIEW_SECONDS: f64 = 1.5;

struct Options {
    /// The page's own rows, and then those that a search goes through.
    rows: Vec<Row>,
    own: usize,
    /// The places in `rows` of those in the list.
    shown: Vec<usize>,
    sheet: Sheet,
    /// Whether the last click took hold of a slider.
    gripped: bool,
    /// The row whose change is being looked at, and until when.
    preview: Option<(usize, f64)>,
    /// The row that is being typed in, and its text.
    field: Option<(usize, Editor)>,
}

/// The first page of the options.
pub fn options(host: &Host<'_>) -> Box<dyn Page> {
    searchable(Title(Some("gfx/p_option"), "Options"), table::first_page(), host)
}

/// One of the pages below it.
pub fn section(section: Section, host: &Host<'_>) -> Box<dyn Page> {
    searchable(Title(None, section.title()), section.rows(), host)
}

/// A page of other options, with no search.
pub fn page(title: &'static str, rows: Vec<Row>, host: &Host<'_>) -> Box<dyn Page> {
    Options::new(Sheet::of_text(Title(None, title)).without_filter(), rows, Vec::new(), host)
}

/// The variables that the options set. A row is left out where the console lacks its variable.
pub fn option_variables() -> impl Iterator<Item = &'static str> {
    table::everything().into_iter().filter_map(|row| row.control.variable())
}

fn searchable(title: Title, rows: Vec<Row>, host: &Host<'_>) -> Box<dyn Page> {
    Options::new(Sheet::of_text(title), rows, table::everything(), host)
}

/// The rows whose variables exist, with their lists made.
fn usable(rows: Vec<Row>, host: &Host<'_>) -> Vec<Row> {
    let exists = |name| host.console.variables.find_text(name).is_some();
    let with_list = |row: Row| match row.control {
        Control::Listed(list, variable) => Row { control: Control::Among(variable, list(host)), ..row },
        _ => row,
    };
    let rows = rows.into_iter().filter(|row| row.control.variable().is_none_or(exists)).map(with_list);
    without_bare_headings(rows.collect(), Row::is_heading)
}

impl Options {
    fn new(sheet: Sheet, own: Vec<Row>, searched: Vec<Row>, host: &Host<'_>) -> Box<Self> {
        let own = usable(own, host);
        let (own, rows) = (own.len(), [own, usable(searched, host)].concat());
        let mut page =
            Self { rows, own, shown: Vec::new(), sheet, gripped: false, preview: None, field: None };
        page.fill_list();
        Box::new(page)
    }

    fn fill_list(&mut self) {
        let places = if self.sheet.is_filtered() { self.own..self.rows.len() } else { 0..self.own };
        let mut heading = "";
        let is_wanted = |&place: &usize| {
            let row = &self.rows[place];
            heading = if row.is_heading() { row.label } else { heading };
            let words = row.control.words().into_iter().map(|(_, word)| word);
            let texts = [heading, row.label, row.help, row.control.variable().unwrap_or("")];
            row.is_heading()
                || self.sheet.admits(&texts.into_iter().chain(words).map(str::as_bytes).collect::<Vec<_>>())
        };
        self.shown =
            without_bare_headings(places.filter(is_wanted).collect(), |&place| self.rows[place].is_heading());
        let rows = || self.shown.iter().map(|&place| &self.rows[place]);
        let named = rows().position(|row| !row.is_heading() && self.sheet.admits(&[row.label.as_bytes()]));
        self.sheet.list.refill(rows().map(Row::is_heading), named.unwrap_or(0));
        self.preview = None;
    }

    fn chosen(&self) -> Option<&Row> {
        self.shown.get(self.sheet.list.chosen).map(|&place| &self.rows[place])
    }

    /// The button that follows the field being typed in and any others below that. Enter presses it from there.
    fn button_below_field(&self) -> Option<&Row> {
        let below = self.shown.iter().skip(self.field.as_ref()?.0).map(|&place| &self.rows[place]);
        below
            .skip_while(|row| matches!(row.control, Control::Text(..)))
            .take(1)
            .find(|row| matches!(row.control, Control::Action(_)))
    }

    /// Where the values start.
    fn values_x(&self) -> i32 {
        self.sheet.width() / 2 + LETTER
    }

    /// Lets a change to the picture be seen.
    fn after(&mut self, reply: Reply, host: &Host<'_>) -> Reply {
        let can_be_seen =
            host.status.signon == Signon::Playing && self.chosen().is_some_and(|row| row.is_visual);
        if matches!(reply, Reply::Changed) && can_be_seen {
            self.preview = Some((self.sheet.list.chosen, host.time() + PREVIEW_SECONDS));
        }
        reply
    }

    fn edit(&mut self, host: &mut Host<'_>, change: impl FnOnce(&mut Editor)) {
        let variable = self.chosen().and_then(|row| row.control.variable());
        if let Some((variable, (_, editor))) = variable.zip(self.field.as_mut()) {
            change(editor);
            host.console.variables.set(variable, editor.text(), Source::Player);
        }
    }

    fn draw_row(&self, pen: &mut Pen<'_>, index: usize, y: i32, host: &Host<'_>) {
        let (row, x, is_chosen) =
            (&self.rows[self.shown[index]], self.values_x(), index == self.sheet.list.chosen);
        if let Control::Text(..) = row.control {
            // Or an empty one could not be seen.
            pen.fill(area(x - 2, y - 1, pen.width - MARGIN - x + 2, LETTER + 1), Color::WHITE.faded(0.08));
        }
        match (&row.control, &self.field) {
            (Control::Heading, _) => return self.sheet.draw_heading(pen, y, row.label),
            (Control::Action(_), _) => return pen.text(2 * MARGIN, y, row.label),
            (_, Some((_, editor))) if is_chosen => {
                editor.draw(pen, x, y, (pen.width - x - MARGIN) / pen.letter_width(), host.time());
            }
            (control, _) => control.draw(pen, x, y, is_chosen, host),
        }
        pen.tinted(2 * MARGIN, y, row.label);
    }
}

impl Page for Options {
    fn list(&mut self) -> &mut List {
        &mut self.sheet.list
    }

    fn sheet(&mut self) -> Option<&mut Sheet> {
        Some(&mut self.sheet)
    }

    fn update(&mut self, host: &Host<'_>) {
        if self.sheet.take_new_filter() {
            self.fill_list();
        }
        let chosen = self.sheet.list.chosen;
        self.preview.take_if(|&mut (row, until)| row != chosen || host.time() > until);
        self.field.take_if(|(row, _)| *row != chosen);
        if let (None, Some(&Row { control: Control::Text(variable, longest), .. })) =
            (&self.field, self.chosen())
        {
            let mut editor = Editor::new(longest);
            editor.set(host.console.variables.find_text(variable).unwrap_or_default());
            self.field = Some((chosen, editor));
        }
    }

    fn draw(&self, pen: &mut Pen<'_>, host: &Host<'_>) {
        let list = &self.sheet.list;
        if self.shows_game() {
            pen.fill(area(0, list.chosen_y() - 2, pen.width, ROW), PANEL.faded(0.85));
            return self.draw_row(pen, list.chosen, list.chosen_y(), host);
        }
        self.sheet.draw(pen, host.time());
        list.rows().for_each(|(index, y)| self.draw_row(pen, index, y, host));
        match self.chosen().map(|row| (row.help, row.control.variable())) {
            Some((help, Some(variable))) if self.sheet.has_filter() => {
                self.sheet.draw_help(pen, format!("{help} ({variable})"))
            }
            Some((help, _)) => self.sheet.draw_help(pen, help),
            None => self.sheet.draw_notice(pen, "There is nothing to set here."),
        }
    }

    fn key(&mut self, press: Press, host: &mut Host<'_>) -> Reply {
        if let Some(button) = self.button_below_field().filter(|_| press.key == Key::ENTER) {
            return button.control.enter(button.label, host);
        } else if self.field.is_some() {
            self.edit(host, |editor| editor.edit(press));
            return Reply::Nothing;
        }
        let Some(Row { control, label, .. }) = self.chosen() else { return Reply::Nothing };
        let reply = match (press.key, control) {
            (Key::ENTER, _) | (Key::RIGHTARROW, Control::Picked { .. }) => control.enter(label, host),
            (Key::LEFTARROW, _) => control.step(-1, &mut host.console.variables),
            (Key::RIGHTARROW, _) => control.step(1, &mut host.console.variables),
            (Key::DEL, _) => match self.chosen().and_then(Row::variable_to_reset) {
                Some(variable) if host.console.variables.reset(variable, Source::Player) => Reply::Changed,
                _ => Reply::Nothing,
            },
            _ => Reply::Nothing,
        };
        self.after(reply, host)
    }

    fn character(&mut self, byte: u8, host: &mut Host<'_>) -> Reply {
        self.edit(host, |editor| editor.insert(byte));
        Reply::Nothing
    }

    fn takes_text(&mut self) -> bool {
        self.field.is_some() || self.sheet.has_filter()
    }

    fn click(&mut self, x: f32, press: Press, host: &mut Host<'_>) -> Reply {
        self.update(host);
        let Some(Row { control, .. }) = self.chosen().filter(|_| self.field.is_none()) else {
            return Reply::Nothing;
        };
        let along = x - self.values_x() as f32;
        let is_on_left_arrow =
            (-2 * LETTER..0).contains(&(along.floor() as i32)) && !control.words().is_empty();
        if let Control::Slider { .. } = control {
            self.gripped = control.grips(along);
            return self.drag(x, host);
        }
        self.gripped = false;
        self.key(Press { key: if is_on_left_arrow { Key::LEFTARROW } else { Key::ENTER }, ..press }, host)
    }

    fn drag(&mut self, x: f32, host: &mut Host<'_>) -> Reply {
        let Some(row) = self.chosen().filter(|_| self.gripped) else { return Reply::Nothing };
        let reply = row.control.drag_to(x - self.values_x() as f32, &mut host.console.variables);
        self.after(reply, host)
    }

    fn hints(&self) -> Vec<Hint> {
        let Some(row) = self.chosen().filter(|_| self.field.is_none()) else {
            return Vec::from_iter(self.button_below_field().map(|button| (Key::ENTER, button.label)));
        };
        let enter = (Key::ENTER, if matches!(row.control, Control::Action(_)) { "Select" } else { "Change" });
        [enter].into_iter().chain(row.variable_to_reset().map(|_| (Key::DEL, "Default"))).collect()
    }

    fn shows_game(&self) -> bool {
        self.preview.is_some()
    }
}
