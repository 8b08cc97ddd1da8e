//! Keyboard focus on a bare X server.
//!
//! Handing out focus is a window manager's job. Where there is none (a kiosk, Xvfb) nobody does it, and winit
//! reports no keys to a window without focus.

use std::error::Error;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, EventMask, InputFocus};

/// Gives `window` the keyboard, unless a window manager is there to decide. Says whether it did.
pub(crate) fn focus_if_unmanaged(window: u32) -> Result<bool, Box<dyn Error>> {
    let (server, screen) = x11rb::connect(None)?;
    let root = server.get_window_attributes(server.setup().roots[screen].root)?.reply()?;
    // Redirecting the root's children is what makes a client the window manager.
    let is_unmanaged = !root.all_event_masks.contains(EventMask::SUBSTRUCTURE_REDIRECT);
    if is_unmanaged {
        server.set_input_focus(InputFocus::POINTER_ROOT, window, x11rb::CURRENT_TIME)?.check()?;
    }
    Ok(is_unmanaged)
}
