//! Questions and notices in a box.

use temblor_console::Key;

use super::list::List;
use super::{Page, Reply};
use crate::input::Press;
use crate::pen::{LETTER, Pen};
use crate::scale::CLASSIC;
use crate::wrap::wrap;
use crate::{Focus, Host};

const COLUMNS: i32 = 30;
/// The rest of a longer text is left out, so that the answers stay in sight.
const MOST_ROWS: usize = 10;
const ANSWER_HEIGHT: i32 = 12;
const YES_OR_NO: &[&str] = &["Yes", "No"];

/// What the answer of this number does.
type Action = Box<dyn Fn(usize, &mut Host<'_>) -> Reply + Send>;

struct Dialog {
    text: String,
    answers: &'static [&'static str],
    action: Action,
    /// Whether the seconds left to confirm video settings follow the text.
    counts_down: bool,
    top: i32,
    list: List,
}

impl Dialog {
    fn new(text: String, answers: &'static [&'static str], first: usize, action: Action) -> Self {
        let text_height = (wrap(text.as_bytes(), COLUMNS).take(MOST_ROWS).count() as i32 + 1) * LETTER;
        let top = (CLASSIC.y as i32 - text_height - answers.len() as i32 * ANSWER_HEIGHT) / 2;
        let mut list = List::new(answers.len(), top + text_height, ANSWER_HEIGHT);
        list.choose(first);
        Self { text, answers, action, counts_down: false, top, list }
    }
}

/// A question whose answer of the number `first` is chosen to begin with.
pub fn choose(
    question: impl Into<String>,
    answers: &'static [&'static str],
    first: usize,
    action: impl Fn(usize, &mut Host<'_>) -> Reply + Send + 'static,
) -> Box<dyn Page> {
    Box::new(Dialog::new(question.into(), answers, first, Box::new(action)))
}

pub fn ask(
    question: impl Into<String>,
    if_yes: impl Fn(&mut Host<'_>) -> Reply + Send + 'static,
) -> Box<dyn Page> {
    choose(question, YES_OR_NO, 0, move |answer, host| if answer == 0 { if_yes(host) } else { Reply::Back })
}

/// Asks about what cannot be undone, so that a second press of Enter does not do it.
pub fn ask_warily(question: impl Into<String>, if_yes: impl AsRef<[u8]> + Send + 'static) -> Box<dyn Page> {
    choose(question, YES_OR_NO, 1, move |answer, host| {
        if answer == 0 {
            host.console.queue(&if_yes);
        }
        Reply::Back
    })
}

/// `question`, with a warning if it would end a game.
pub fn with_warning(question: &str, host: &Host<'_>) -> String {
    format!("{question}{}", if host.playing() { " What you have not saved will be lost." } else { "" })
}

/// Runs `commands`, which end any game. If there is one, it asks `question` first.
pub fn leave_game_for(question: &str, commands: String, host: &mut Host<'_>) -> Reply {
    let run = move |host: &mut Host<'_>| Reply::run(&commands, host);
    if host.playing() { Reply::Open(ask(with_warning(question, host), run)) } else { run(host) }
}

pub fn tell(notice: impl Into<String>) -> Box<dyn Page> {
    choose(notice, &["OK"], 0, |_, _| Reply::Back)
}

pub fn quit() -> Box<dyn Page> {
    ask("Quit the game?", |host| {
        host.console.queue("quit");
        // From anywhere else, `quit` would ask again.
        Reply::Leave(Focus::Console)
    })
}

/// Whoever cannot see it and presses Enter gets the earlier settings back. Going back is the caller's cue for that.
pub fn confirm_video() -> Box<dyn Page> {
    let action = |answer, host: &mut Host<'_>| match answer {
        0 => {
            host.console.queue("vid_confirm");
            Reply::Changed
        }
        _ => Reply::Back,
    };
    let dialog = Dialog::new(
        "Keep these video settings?\n\n".into(),
        &["Yes, keep", "No, revert"],
        1,
        Box::new(action),
    );
    Box::new(Dialog { counts_down: true, ..dialog })
}

impl Page for Dialog {
    fn list(&mut self) -> &mut List {
        &mut self.list
    }

    fn draw(&self, pen: &mut Pen<'_>, host: &Host<'_>) {
        let rows = wrap(self.text.as_bytes(), COLUMNS).take(MOST_ROWS);
        let height = rows.clone().count() as i32 + 2 + self.answers.len() as i32 * ANSWER_HEIGHT / LETTER;
        pen.text_box((pen.width - COLUMNS * LETTER) / 2 - LETTER, self.top - LETTER / 2, COLUMNS + 2, height);
        pen.paragraph(self.top, rows);
        if let Some(seconds) = host.hardware.seconds_to_confirm.filter(|_| self.counts_down) {
            pen.centered(self.top + 2 * LETTER, format!("Reverting in {}", seconds.ceil()));
        }
        let x = (pen.width - self.answers.iter().map(|answer| pen.width_of(answer)).max().unwrap_or(0)) / 2;
        self.list.rows().for_each(|(row, y)| pen.tinted(x, y, self.answers[row]));
        self.list.draw_marks(pen, x - 12, host.time());
    }

    fn key(&mut self, press: Press, host: &mut Host<'_>) -> Reply {
        if press.key == Key::ENTER { (self.action)(self.list.chosen, host) } else { Reply::Nothing }
    }

    /// An answer's first letter gives it, unless another starts alike.
    fn character(&mut self, byte: u8, host: &mut Host<'_>) -> Reply {
        let starts_so = |&row: &usize| self.answers[row].as_bytes()[0].eq_ignore_ascii_case(&byte);
        match (0..self.answers.len()).filter(starts_so).collect::<Vec<_>>()[..] {
            [answer] => (self.action)(answer, host),
            _ => Reply::Nothing,
        }
    }
}
