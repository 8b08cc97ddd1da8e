//! Sets of commands.

/// A set of commands, made by [`commands!`](crate::commands).
pub trait Command: Copy + PartialEq + 'static {
    /// Each command with its name, in lower case, and its line of help. The help of one that takes words starts with
    /// them, as in `map NAME: starts a new game on that map.`
    const ALL: &'static [(Self, &'static str, &'static str)];

    /// The command called `name`, in any letter case.
    fn parse(name: &[u8]) -> Option<Self> {
        Self::ALL
            .iter()
            .find(|(_, own, _)| name.eq_ignore_ascii_case(own.as_bytes()))
            .map(|(command, ..)| *command)
    }

    /// What to tell whoever has given it the wrong words.
    fn usage(self) -> String {
        let help = Self::ALL.iter().find(|(own, ..)| *own == self).map(|(.., help)| *help);
        format!("Usage: {}", help.unwrap_or_default())
    }
}

/// Declares an enum of commands, so that a `match` must handle every one.
///
/// ```
/// use temblor_console::Command;
/// temblor_console::commands! {
///     /// Commands of the view.
///     pub enum ViewCommand {
///         Flash "bf" "Flashes the screen, as a pickup does.",
///     }
/// }
/// assert_eq!(ViewCommand::parse(b"BF"), Some(ViewCommand::Flash));
/// ```
#[macro_export]
macro_rules! commands {
    ($(#[$meta:meta])* $visibility:vis enum $set:ident { $($variant:ident $name:literal $help:literal,)* }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        $visibility enum $set {
            $(#[doc = $help] $variant,)*
        }

        impl $crate::Command for $set {
            const ALL: &'static [(Self, &'static str, &'static str)] = &[$((Self::$variant, $name, $help)),*];
        }
    };
}
