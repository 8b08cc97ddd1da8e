//! The console's screen: its text, and the line being typed.

mod completion;
mod history;
mod scrollback;
mod selection;

use temblor_canvas::{Color, Rect, Vec2, vec2};
use temblor_console::Key;

use self::completion::Completion;
pub use self::history::History;
use self::scrollback::Scrollback;
use crate::Host;
use crate::editor::Editor;
use crate::input::Press;
use crate::pen::{Lettering, Pen, point};
use crate::scale::{Scales, Screen};
use crate::variables::{SCR_CONALPHA, SCR_CONSPEED};
use crate::wrap::wrap;

const MAX_LINE_LENGTH: usize = 4096;
const ROWS_PER_NOTCH: isize = 3;
const SIGNATURE: &str = concat!("Temblor ", env!("CARGO_PKG_VERSION"));
/// In a wider window the background loses its top and is not stretched any further.
const WIDEST_BACKDROP: f32 = 1.8;

pub struct ConsoleScreen {
    pub history: History,
    /// The part of the window that it covers, from 0 to 1.
    pub cover: f32,
    editor: Editor,
    completion: Option<Completion>,
    scrollback: Scrollback,
    /// Where it was last drawn. Its units start at its lower edge.
    screen: Option<Screen>,
}

impl Default for ConsoleScreen {
    fn default() -> Self {
        Self {
            history: History::default(),
            cover: 0.0,
            editor: Editor::new(MAX_LINE_LENGTH),
            completion: None,
            scrollback: Scrollback::default(),
            screen: None,
        }
    }
}

impl ConsoleScreen {
    pub fn key(&mut self, press: Press, host: &mut Host<'_>) {
        let completion = self.completion.take();
        let page = self.scrollback.page().saturating_sub(2).max(1) as isize;
        if let Some(text) = press.copies().then(|| self.scrollback.take_selected(&host.console.log)).flatten()
        {
            return host.clipboard.set_text(&text);
        }
        match press.key {
            Key::ENTER => self.submit(host),
            Key::TAB => self.complete(completion, press.shift, host),
            Key::SHIFT => self.completion = completion,
            Key::UPARROW => self.history.browse(1, &mut self.editor),
            Key::DOWNARROW => self.history.browse(-1, &mut self.editor),
            Key::PGUP => self.scrollback.scroll_back(page),
            Key::PGDN => self.scrollback.scroll_back(-page),
            Key::MWHEELUP => self.scrollback.scroll_back(ROWS_PER_NOTCH),
            Key::MWHEELDOWN => self.scrollback.scroll_back(-ROWS_PER_NOTCH),
            Key::HOME if press.ctrl => self.scrollback.scroll_back(isize::MAX),
            Key::END if press.ctrl => self.scroll_to_end(),
            key if press.pastes() || key == Key::MOUSE3 => self.editor.paste(&host.clipboard.text(), "; "),
            _ if press.shift && press.shortcut() == Some('a') => self.scrollback.select_all(),
            _ if press.shortcut() == Some('l') => host.console.log.clear(),
            _ => self.editor.edit_with(host.clipboard, press),
        }
    }

    pub fn character(&mut self, byte: u8) {
        self.completion = None;
        self.editor.insert(byte);
    }

    /// The button went down at this pixel.
    pub fn click(&mut self, pixel: Option<Vec2>, host: &Host<'_>) {
        if let Some((screen, pixel)) = self.screen.zip(pixel) {
            self.scrollback.click(screen.place_of(pixel), host.time());
        }
    }

    pub fn pointer_moved(&mut self, pixel: Vec2) {
        if let Some(screen) = self.screen {
            self.scrollback.drag(screen.place_of(pixel));
        }
    }

    pub fn let_go(&mut self) {
        self.scrollback.let_go();
    }

    pub fn scroll_to_end(&mut self) {
        self.scrollback.scroll_to_end();
    }

    fn submit(&mut self, host: &mut Host<'_>) {
        let line = self.editor.take();
        self.history.add(&line);
        self.scroll_to_end();
        host.console.print_line(format_args!("]{}", bstr::BStr::new(&line)));
        host.console.queue(line);
    }

    fn complete(&mut self, earlier: Option<Completion>, backward: bool, host: &mut Host<'_>) {
        self.scroll_to_end();
        self.completion = match earlier {
            Some(mut completion) => {
                completion.cycle(&mut self.editor, backward);
                Some(completion)
            }
            None => Completion::begin(&mut self.editor, host),
        };
    }

    /// Moves toward covering `goal` of the window.
    pub fn slide(&mut self, goal: f32, seconds: f32, host: &Host<'_>) {
        let speed = host.console.variables.number(&SCR_CONSPEED);
        let step = if speed > 0.0 { speed / 600.0 * seconds } else { 1.0 };
        self.cover = goal.clamp(self.cover - step, self.cover + step);
    }

    pub fn draw(&mut self, window: &mut Pen<'_>, scales: &Scales, host: &Host<'_>) {
        let opacity = if host.connected() { host.console.variables.number(&SCR_CONALPHA) } else { 1.0 };
        let bottom = draw_backdrop(window, self.cover, opacity);
        // Text hangs from the lower edge, so that it slides with it.
        let size = vec2(scales.window.x, bottom) / scales.console;
        let mut pen =
            window.on(*self.screen.insert(Screen { corner: vec2(0.0, bottom), scale: scales.console, size }));
        pen.lettering = Lettering::Large.when(false, host);
        let (letter, row_height) = pen.lettering.cell();
        pen.tinted(pen.width - letter - pen.width_of(SIGNATURE), -row_height - 2, SIGNATURE);
        let prompt = -2 * row_height - 4;
        pen.text(letter, prompt, "]");
        let columns = pen.columns() - 2;
        self.editor.draw(&mut pen, 2 * letter, prompt, columns - 1, host.time());

        self.scrollback.draw(&mut pen, prompt, &host.console.log);
    }
}

/// Up to `count` wrapped rows of `lines`, both newest first.
pub fn newest_rows<'a>(lines: impl Iterator<Item = &'a [u8]>, columns: i32, count: usize) -> Vec<&'a [u8]> {
    let mut rows = Vec::new();
    for line in lines {
        let start = rows.len();
        if start >= count {
            break;
        }
        rows.extend(wrap(line, columns));
        rows[start..].reverse();
    }
    rows.truncate(count);
    rows
}

/// Draws the console's background over the top `cover` of the window, and gives the y of its lower edge.
pub fn draw_backdrop(window: &mut Pen<'_>, cover: f32, opacity: f32) -> f32 {
    let size = point(window.width, window.height);
    let bottom = (size.y * cover).round();
    let whole = Rect::at(Vec2::Y * (bottom - size.y), size);
    let lost = (1.0 - WIDEST_BACKDROP * size.y / size.x).max(0.0);
    match window.image("gfx/conback").map(|picture| picture.image) {
        Some(image) => {
            let source = Rect { min: Vec2::Y * lost * image.bounds().max.y, ..image.bounds() };
            window.painter.stretch(&image, source, whole, Color::WHITE.faded(opacity));
        }
        None => window.fill(whole, Color::rgb(24, 20, 16).faded(opacity)),
    }
    bottom
}
