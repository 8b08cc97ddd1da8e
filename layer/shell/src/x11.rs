//! What winit leaves undone on X11.
//!
//! Handing out focus is a window manager's job. Where there is none (a kiosk, Xvfb) nobody does it, and winit
//! reports no keys to a window without focus. It also hears nothing of monitors that come and go, and panics if the
//! server refuses a mode, as it does for a monitor that has been unplugged.

use std::error::Error;

use winit::monitor::VideoModeHandle;
use winit::platform::x11::MonitorHandleExtX11;
use x11rb::CURRENT_TIME;
use x11rb::connection::Connection;
use x11rb::protocol::randr::{ConnectionExt as _, Crtc, Mode, ModeInfo, NotifyMask};
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, EventMask, InputFocus, PropMode};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// A second connection to the window's server.
#[derive(Debug)]
pub(crate) struct Server {
    connection: RustConnection,
    root: u32,
    window: u32,
    pub has_manager: bool,
    /// The monitor that is in this program's mode, and the desktop's mode for it.
    borrowed: Option<(Crtc, Mode)>,
    is_relisting: bool,
}

impl Server {
    /// Gives `window` the keyboard, unless a window manager is there to decide.
    pub fn connect(window: u32) -> Result<Self> {
        let (connection, screen) = x11rb::connect(None)?;
        let root = connection.setup().roots[screen].root;
        // Redirecting the root's children is what makes a client the window manager.
        let listeners = connection.get_window_attributes(root)?.reply()?.all_event_masks;
        let has_manager = listeners.contains(EventMask::SUBSTRUCTURE_REDIRECT);
        if !has_manager {
            connection.set_input_focus(InputFocus::POINTER_ROOT, window, CURRENT_TIME)?.ignore_error();
        }
        connection.randr_query_version(1, 3)?.reply()?;
        connection.randr_select_input(root, NotifyMask::CRTC_CHANGE | NotifyMask::OUTPUT_CHANGE)?.check()?;
        Ok(Self { connection, root, window, has_manager, borrowed: None, is_relisting: false })
    }

    /// Whether winit's list of monitors has changed. Call it now and then, with winit's events read in between.
    pub fn monitors_changed(&mut self) -> bool {
        let has_news = std::iter::from_fn(|| self.connection.poll_for_event().ok()?).count() > 0;
        if has_news {
            // winit lists the monitors afresh when this property is touched on any window of its own.
            let (name, kind) = (AtomEnum::RESOURCE_MANAGER, AtomEnum::STRING);
            let touched = self.connection.change_property8(PropMode::REPLACE, self.window, name, kind, &[]);
            let _ = touched.map(|request| request.check());
        }
        std::mem::replace(&mut self.is_relisting, has_news)
    }

    /// Puts a monitor into `mode`, and any other back into the desktop's.
    pub fn set_mode(&mut self, mode: Option<&VideoModeHandle>) -> Result {
        let monitor = mode.map(|mode| mode.monitor().native_id());
        if let Some((crtc, desktop)) = self.borrowed.take_if(|(crtc, _)| Some(*crtc) != monitor) {
            // It may be gone.
            let _ = self.configure(crtc, desktop);
        }
        let (Some(crtc), Some(mode)) = (monitor, mode) else { return Ok(()) };
        let state = self.connection.randr_get_crtc_info(crtc, CURRENT_TIME)?.reply()?;
        let output = *state.outputs.first().ok_or("the monitor is off")?;
        let offered = self.connection.randr_get_output_info(output, CURRENT_TIME)?.reply()?.modes;
        let all = self.connection.randr_get_screen_resources_current(self.root)?.reply()?.modes;
        let found = all.iter().find(|info| offered.contains(&info.id) && is_same(info, mode));
        self.borrowed.get_or_insert((crtc, state.mode));
        self.configure(crtc, found.ok_or("the mode is gone")?.id)
    }

    fn configure(&self, crtc: Crtc, mode: Mode) -> Result {
        let connection = &self.connection;
        let state = connection.randr_get_crtc_info(crtc, CURRENT_TIME)?.reply()?;
        let listed = connection.randr_get_screen_resources_current(self.root)?.reply()?.config_timestamp;
        let (x, y, outputs) = (state.x, state.y, &state.outputs);
        connection
            .randr_set_crtc_config(crtc, CURRENT_TIME, listed, x, y, mode, state.rotation, outputs)?
            .reply()?;
        Ok(())
    }
}

fn is_same(info: &ModeInfo, mode: &VideoModeHandle) -> bool {
    let dots = u64::from(info.htotal) * u64::from(info.vtotal);
    let millihertz = (u64::from(info.dot_clock) * 1000).checked_div(dots).unwrap_or(0);
    mode.size() == (u32::from(info.width), u32::from(info.height)).into()
        && millihertz == u64::from(mode.refresh_rate_millihertz())
}
