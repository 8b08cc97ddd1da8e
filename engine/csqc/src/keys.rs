//! The numbers that QuakeC knows keys by, which are the same in DarkPlaces, FTE and QSS.

use temblor_console::Key;

/// Runs of keys, each with the number of its first. Keys below 128 have their ASCII codes.
const RUNS: [(u16, &[Key]); 8] = {
    use Key as K;
    [
        (128, &[K::UPARROW, K::DOWNARROW, K::LEFTARROW, K::RIGHTARROW, K::ALT, K::CTRL, K::SHIFT]),
        (135, &[K::F1, K::F2, K::F3, K::F4, K::F5, K::F6, K::F7, K::F8, K::F9, K::F10, K::F11, K::F12]),
        (147, &[K::INS, K::DEL, K::PGDN, K::PGUP, K::HOME, K::END, K::PAUSE, K::KP_NUMLOCK, K::CAPSLOCK]),
        (156, &[K::SCROLLLOCK, K::KP_INS, K::KP_END, K::KP_DOWNARROW, K::KP_PGDN, K::KP_LEFTARROW, K::KP_5]),
        (163, &[K::KP_RIGHTARROW, K::KP_HOME, K::KP_UPARROW, K::KP_PGUP, K::KP_DEL, K::KP_SLASH, K::KP_STAR]),
        (170, &[K::KP_MINUS, K::KP_PLUS, K::KP_ENTER]),
        (174, &[K::PRINTSCREEN]),
        (512, &[K::MOUSE1, K::MOUSE2, K::MOUSE3, K::MWHEELUP, K::MWHEELDOWN, K::MOUSE4, K::MOUSE5]),
    ]
};
const PAD: [(u16, &[Key]); 3] = {
    use Key as K;
    [
        (816, &[K::DPAD_UP, K::DPAD_DOWN, K::DPAD_LEFT, K::DPAD_RIGHT]),
        (822, &[K::LTHUMB, K::RTHUMB, K::LSHOULDER, K::RSHOULDER, K::ABUTTON, K::BBUTTON]),
        (828, &[K::XBUTTON, K::YBUTTON, K::LTRIGGER, K::RTRIGGER]),
    ]
};
/// What stands for a key that has no number.
pub const NO_KEY: f32 = -1.0;

fn all() -> impl Iterator<Item = (f32, Key)> {
    let ascii =
        (' '..='~').filter_map(Key::from_char).chain([Key::TAB, Key::ENTER, Key::ESCAPE, Key::BACKSPACE]);
    let others = RUNS.into_iter().chain(PAD).flat_map(|(first, keys)| (first..).zip(keys.iter().copied()));
    ascii.map(|key| (key.code().into(), key)).chain(others).map(|(number, key)| (number.into(), key))
}

pub fn number_of(key: Key) -> f32 {
    all().find(|&(_, own)| own == key).map_or(NO_KEY, |(number, _)| number)
}

pub fn key_numbered(number: f32) -> Option<Key> {
    all().find(|&(own, _)| own == number).map(|(_, key)| key)
}
