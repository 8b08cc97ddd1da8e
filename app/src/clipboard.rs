//! Copying and pasting.

/// The desktop's clipboard once there is a window. Without one, what is copied stays in the program.
#[derive(Debug, Default)]
pub struct Clipboard {
    desktop: Option<temblor_shell::Clipboard>,
    own: String,
}

impl Clipboard {
    pub(crate) fn of_the_desktop() -> Self {
        Self { desktop: Some(temblor_shell::Clipboard::default()), own: String::new() }
    }
}

impl temblor_ui::Clipboard for Clipboard {
    fn text(&mut self) -> String {
        self.desktop.as_mut().and_then(temblor_shell::Clipboard::text).unwrap_or_else(|| self.own.clone())
    }

    fn set_text(&mut self, text: &str) {
        let is_shared = self.desktop.as_mut().is_some_and(|desktop| desktop.set_text(text));
        self.own = if is_shared { String::new() } else { text.into() };
    }
}
