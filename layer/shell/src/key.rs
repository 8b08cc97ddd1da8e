use winit::keyboard::KeyCode;

macro_rules! keys {
    ($($name:ident)*) => {
        /// A key by its place on the keyboard, whatever the layout. The names are the web's `KeyboardEvent.code`:
        /// `KeyW` is where a US keyboard has its W.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Key {
            $(#[doc = concat!("`", stringify!($name), "`")] $name,)*
        }

        impl Key {
            pub(crate) fn from_code(code: KeyCode) -> Option<Self> {
                match code {
                    $(KeyCode::$name => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

keys! {
    KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM
    KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
    Backquote Minus Equal BracketLeft BracketRight Backslash IntlBackslash Semicolon Quote Comma Period Slash
    Space Tab Enter Backspace Escape
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight SuperLeft SuperRight
    CapsLock NumLock ScrollLock PrintScreen Pause ContextMenu
    Insert Delete Home End PageUp PageDown ArrowUp ArrowDown ArrowLeft ArrowRight
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
    NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter
}

impl Key {
    /// What this key types, unshifted, on a US keyboard. The keypad's keys have no character here.
    pub fn us_character(self) -> Option<u8> {
        // The keys that type are declared first, in this order.
        b"abcdefghijklmnopqrstuvwxyz0123456789`-=[]\\\\;',./ ".get(self as usize).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::Key::*;

    #[test]
    fn characters_line_up_with_their_keys() {
        let keys = [KeyA, KeyZ, Digit0, Digit9, Backquote, Backslash, Semicolon, Slash, Space];
        assert_eq!(keys.map(|key| key.us_character().unwrap()), *b"az09`\\;/ ");
        assert_eq!([Tab, Numpad0].map(|key| key.us_character()), [None; 2]);
    }
}
