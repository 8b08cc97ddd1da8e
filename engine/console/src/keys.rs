//! Keys and buttons, under the names that configs know them by.

use std::fmt;

/// A key or button. A printing key is its lower-case ASCII code on a US keyboard.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(u8);

macro_rules! named_keys {
    ($($name:ident $code:literal,)*) => {
        impl Key {
            $(pub const $name: Self = Self($code);)*
            const NAMED: &[(Self, &str)] = &[$((Self::$name, stringify!($name))),*];
        }
    };
}

named_keys! {
    TAB 9, ENTER 13, ESCAPE 27, SPACE 32, SEMICOLON 59, BACKQUOTE 96, BACKSPACE 127, UPARROW 128,
    DOWNARROW 129, LEFTARROW 130, RIGHTARROW 131, ALT 132, CTRL 133, SHIFT 134, COMMAND 135, F1 136,
    F2 137, F3 138, F4 139, F5 140, F6 141, F7 142, F8 143, F9 144, F10 145, F11 146, F12 147, INS 148,
    DEL 149, PGDN 150, PGUP 151, HOME 152, END 153, PAUSE 154, CAPSLOCK 155, SCROLLLOCK 156,
    PRINTSCREEN 157, KP_NUMLOCK 158, KP_SLASH 159, KP_STAR 160, KP_MINUS 161, KP_HOME 162,
    KP_UPARROW 163, KP_PGUP 164, KP_PLUS 165, KP_LEFTARROW 166, KP_5 167, KP_RIGHTARROW 168, KP_END 169,
    KP_DOWNARROW 170, KP_PGDN 171, KP_ENTER 172, KP_INS 173, KP_DEL 174, MOUSE1 175, MOUSE2 176,
    MOUSE3 177, MOUSE4 178, MOUSE5 179, MWHEELUP 180, MWHEELDOWN 181, ABUTTON 182, BBUTTON 183,
    XBUTTON 184, YBUTTON 185, LTHUMB 186, RTHUMB 187, LSHOULDER 188, RSHOULDER 189, LTRIGGER 190,
    RTRIGGER 191, DPAD_UP 192, DPAD_DOWN 193, DPAD_LEFT 194, DPAD_RIGHT 195, ABUTTON_ALT 196,
    BBUTTON_ALT 197, XBUTTON_ALT 198, YBUTTON_ALT 199, LTHUMB_ALT 200, RTHUMB_ALT 201, LSHOULDER_ALT 202,
    RSHOULDER_ALT 203, LTRIGGER_ALT 204, RTRIGGER_ALT 205, DPAD_UP_ALT 206, DPAD_DOWN_ALT 207,
    DPAD_LEFT_ALT 208, DPAD_RIGHT_ALT 209, START 210, BACK 211,
}

impl Key {
    /// The key that prints `character`, if it is printable ASCII.
    pub fn from_char(character: char) -> Option<Self> {
        matches!(character, ' '..='~').then(|| Self(character.to_ascii_lowercase() as u8))
    }

    /// The character that a printing key stands for.
    pub fn to_char(self) -> Option<char> {
        matches!(self.0, b' '..=b'~').then_some(self.0.into())
    }

    /// The key called `name`, in any letter case.
    pub fn parse(name: &[u8]) -> Option<Self> {
        match name {
            [character] => Self::from_char((*character).into()),
            _ if name.eq_ignore_ascii_case(b"TILDE") => Self::from_char('~'),
            _ => Self::NAMED
                .iter()
                .find(|(_, own)| name.eq_ignore_ascii_case(own.as_bytes()))
                .map(|(key, _)| *key),
        }
    }

    /// The names of all keys but those that go by what they print.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::NAMED.iter().map(|&(_, name)| name)
    }

    /// The key that a gamepad's button stands for while `+altmodifier` is held.
    pub fn alternate(self) -> Option<Self> {
        let step = Self::ABUTTON_ALT.0 - Self::ABUTTON.0;
        (Self::ABUTTON..=Self::DPAD_RIGHT).contains(&self).then(|| Self(self.0 + step))
    }

    /// A number that differs between keys, which `+` commands are given to tell them apart.
    pub fn code(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMED.iter().find(|(key, _)| key == self) {
            Some((_, name)) => formatter.pad(name),
            None => char::from(self.0).fmt(formatter),
        }
    }
}
