use std::path::PathBuf;

use crate::Key;

/// Something that happened to the window. Sizes and places are in real pixels.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A key went down or up. While it is held, presses go on arriving at the system's repeat rate.
    Key {
        /// Which one.
        key: Key,
        /// Whether it is down now.
        down: bool,
    },
    /// A printable character in the user's keyboard layout. It follows the key press that typed it.
    Text(char),
    /// A mouse button went down or up.
    Button {
        /// Which one.
        button: MouseButton,
        /// Whether it is down now.
        down: bool,
    },
    /// The wheel turned by whole notches, positive away from the user. Finer movement adds up to them.
    Wheel(i32),
    /// The grabbed mouse moved right and down by so many of its own counts, with no acceleration.
    Motion([f32; 2]),
    /// The free pointer moved to this place, from the window's top left corner.
    Cursor([f32; 2]),
    /// The window gained or lost the keyboard. What is released while it is lost is not reported.
    Focus(bool),
    /// The window has a new width and height, which may be zero while it is minimised.
    Resize([u32; 2]),
    /// A file or folder was dropped on the window. Wayland does not report this.
    Drop(PathBuf),
    /// The user asked to close the window. It stays open until the handler ends the loop.
    Close,
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MouseButton {
    /// The primary button.
    Left,
    /// The secondary button.
    Right,
    /// The wheel, pressed.
    Middle,
    /// The first side button.
    Back,
    /// The second side button.
    Forward,
}
