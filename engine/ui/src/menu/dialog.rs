//! Questions and notices in a box.

use temblor_console::Key;

use super::list::List;
use super::{Page, Reply};
use crate::input::Press;
use crate::pen::{LETTER, Pen};
use crate::wrap::wrap;
use crate::{Focus, Host};

const COLUMNS: i32 = 30;
const TOP: i32 = 72;
const ANSWER_HEIGHT: i32 = 12;

type Action = Box<dyn Fn(&mut Host<'_>) -> Reply + Send>;

struct Dialog {
    text: &'static str,
    answers: &'static [&'static str],
    /// What the first answer does. Any other goes back.
    action: Action,
    list: List,
}

fn dialog(text: &'static str, answers: &'static [&'static str], action: Action) -> Box<dyn Page> {
    let below_text = TOP + (wrap(text.as_bytes(), COLUMNS).count() as i32 + 1) * LETTER;
    Box::new(Dialog { text, answers, action, list: List::new(answers.len(), below_text, ANSWER_HEIGHT) })
}

pub fn ask(
    question: &'static str,
    if_yes: impl Fn(&mut Host<'_>) -> Reply + Send + 'static,
) -> Box<dyn Page> {
    dialog(question, &["Yes", "No"], Box::new(if_yes))
}

pub fn tell(notice: &'static str) -> Box<dyn Page> {
    dialog(notice, &["OK"], Box::new(|_| Reply::Back))
}

pub fn quit() -> Box<dyn Page> {
    ask("Quit the game?", |host| {
        host.console.queue("quit");
        // From anywhere else, `quit` would ask again.
        Reply::Leave(Focus::Console)
    })
}

impl Page for Dialog {
    fn list(&mut self) -> &mut List {
        &mut self.list
    }

    fn draw(&self, pen: &mut Pen<'_>, host: &Host<'_>) {
        let rows = wrap(self.text.as_bytes(), COLUMNS);
        let height = rows.clone().count() + 2 * self.answers.len() + 1;
        pen.text_box(
            (pen.width - COLUMNS * LETTER) / 2 - LETTER,
            TOP - LETTER / 2,
            COLUMNS + 2,
            height as i32,
        );
        pen.paragraph(TOP, rows);
        self.list.rows().for_each(|(row, y)| pen.tinted(152, y, self.answers[row]));
        self.list.draw_marks(pen, 140, host.time());
    }

    fn key(&mut self, press: Press, host: &mut Host<'_>) -> Reply {
        match (press.key, self.list.chosen) {
            (Key::ENTER, 0) => (self.action)(host),
            (Key::ENTER, _) => Reply::Back,
            _ => Reply::Nothing,
        }
    }

    fn character(&mut self, byte: u8, host: &mut Host<'_>) -> Reply {
        match byte.to_ascii_lowercase() {
            b'y' => (self.action)(host),
            b'n' => Reply::Back,
            _ => Reply::Nothing,
        }
    }
}
