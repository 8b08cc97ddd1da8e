use std::fmt;

/// The desktop's clipboard, for text. It connects at its first use, and on X11 what it holds goes when it is dropped,
/// unless the desktop has a clipboard manager.
#[derive(Default)]
pub struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    /// The text that it holds, if there is a clipboard and it holds any.
    pub fn text(&mut self) -> Option<String> {
        self.connect()?.get_text().ok()
    }

    /// Puts `text` there, and says whether it could.
    pub fn set_text(&mut self, text: &str) -> bool {
        self.connect().is_some_and(|clipboard| clipboard.set_text(text).is_ok())
    }

    fn connect(&mut self) -> Option<&mut arboard::Clipboard> {
        if self.0.is_none() {
            self.0 = arboard::Clipboard::new().ok();
        }
        self.0.as_mut()
    }
}

impl fmt::Debug for Clipboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Clipboard").finish_non_exhaustive()
    }
}
