//! The window's keys and buttons under Quake's names.

use temblor_console::Key;
use temblor_shell::{self as shell, MouseButton, PadButton};

/// Keys go by their place, so that WASD is where it should be on any layout.
pub fn from_key(key: shell::Key) -> Option<Key> {
    use shell::Key::*;
    Some(match key {
        Tab => Key::TAB,
        Enter => Key::ENTER,
        Backspace => Key::BACKSPACE,
        Escape => Key::ESCAPE,
        ShiftLeft | ShiftRight => Key::SHIFT,
        ControlLeft | ControlRight => Key::CTRL,
        AltLeft | AltRight => Key::ALT,
        SuperLeft | SuperRight => Key::COMMAND,
        CapsLock => Key::CAPSLOCK,
        NumLock => Key::KP_NUMLOCK,
        ScrollLock => Key::SCROLLLOCK,
        PrintScreen => Key::PRINTSCREEN,
        Pause => Key::PAUSE,
        Insert => Key::INS,
        Delete => Key::DEL,
        Home => Key::HOME,
        End => Key::END,
        PageUp => Key::PGUP,
        PageDown => Key::PGDN,
        ArrowUp => Key::UPARROW,
        ArrowDown => Key::DOWNARROW,
        ArrowLeft => Key::LEFTARROW,
        ArrowRight => Key::RIGHTARROW,
        F1 => Key::F1,
        F2 => Key::F2,
        F3 => Key::F3,
        F4 => Key::F4,
        F5 => Key::F5,
        F6 => Key::F6,
        F7 => Key::F7,
        F8 => Key::F8,
        F9 => Key::F9,
        F10 => Key::F10,
        F11 => Key::F11,
        F12 => Key::F12,
        Numpad0 => Key::KP_INS,
        Numpad1 => Key::KP_END,
        Numpad2 => Key::KP_DOWNARROW,
        Numpad3 => Key::KP_PGDN,
        Numpad4 => Key::KP_LEFTARROW,
        Numpad5 => Key::KP_5,
        Numpad6 => Key::KP_RIGHTARROW,
        Numpad7 => Key::KP_HOME,
        Numpad8 => Key::KP_UPARROW,
        Numpad9 => Key::KP_PGUP,
        NumpadAdd => Key::KP_PLUS,
        NumpadSubtract => Key::KP_MINUS,
        NumpadMultiply => Key::KP_STAR,
        NumpadDivide => Key::KP_SLASH,
        NumpadDecimal => Key::KP_DEL,
        NumpadEnter => Key::KP_ENTER,
        typing => return Key::from_char(typing.us_character()?.into()),
    })
}

pub fn from_button(button: MouseButton) -> Key {
    match button {
        MouseButton::Left => Key::MOUSE1,
        MouseButton::Right => Key::MOUSE2,
        MouseButton::Middle => Key::MOUSE3,
        MouseButton::Back => Key::MOUSE4,
        MouseButton::Forward => Key::MOUSE5,
    }
}

pub fn from_pad_button(button: PadButton) -> Key {
    match button {
        PadButton::South => Key::ABUTTON,
        PadButton::East => Key::BBUTTON,
        PadButton::West => Key::XBUTTON,
        PadButton::North => Key::YBUTTON,
        PadButton::LeftShoulder => Key::LSHOULDER,
        PadButton::RightShoulder => Key::RSHOULDER,
        PadButton::LeftStick => Key::LTHUMB,
        PadButton::RightStick => Key::RTHUMB,
        PadButton::Up => Key::DPAD_UP,
        PadButton::Down => Key::DPAD_DOWN,
        PadButton::Left => Key::DPAD_LEFT,
        PadButton::Right => Key::DPAD_RIGHT,
        PadButton::Start => Key::START,
        PadButton::Back => Key::BACK,
    }
}
