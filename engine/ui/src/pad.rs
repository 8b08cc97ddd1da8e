//! A gamepad's buttons outside the game.

use temblor_console::Key;

pub fn is_button(key: Key) -> bool {
    (Key::ABUTTON..=Key::BACK).contains(&key)
}

/// The key that `key` stands for in the menus and the console.
pub fn as_key(key: Key) -> Key {
    match key {
        Key::ABUTTON | Key::KP_ENTER => Key::ENTER,
        Key::BBUTTON => Key::ESCAPE,
        Key::XBUTTON => Key::DEL,
        Key::DPAD_UP => Key::UPARROW,
        Key::DPAD_DOWN => Key::DOWNARROW,
        Key::DPAD_LEFT => Key::LEFTARROW,
        Key::DPAD_RIGHT => Key::RIGHTARROW,
        Key::LSHOULDER => Key::PGUP,
        Key::RSHOULDER => Key::PGDN,
        _ => key,
    }
}
