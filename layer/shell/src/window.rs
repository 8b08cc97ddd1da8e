use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{self as raw, HandleError, HasDisplayHandle, HasWindowHandle};
use winit::window::{CursorGrabMode, Fullscreen};

use crate::fullscreen::Cover;
use crate::{Error, Monitor, VideoMode};

/// No GPU presents to more, and X11 counts in 16 bits.
const LARGEST_SIDE: u32 = 16384;
/// How often to ask whether the window is minimised, which no event says and X11 takes a round trip for.
const LOOKING_PERIOD: Duration = Duration::from_millis(100);

/// How the window opens.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The text of its title bar.
    pub title: String,
    /// What Wayland and X11 know the program by: the name of its desktop entry, where Wayland finds the icon.
    pub app_id: String,
    /// Its picture in the title bar and the task bar, on Windows and X11.
    pub icon: Option<Icon>,
    /// Its width and height in real pixels, while it is not fullscreen.
    pub size: [u32; 2],
    /// Whether it covers its monitor, borderless, in the desktop's own video mode.
    pub fullscreen: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { title: String::new(), app_id: String::new(), icon: None, size: [1280, 720], fullscreen: false }
    }
}

/// A small picture that stands for the program.
#[derive(Clone, Debug)]
pub struct Icon(winit::window::Icon);

impl Icon {
    /// From rows of red, green, blue and alpha bytes, if they are as many as `size` says.
    pub fn from_rgba(rgba: Vec<u8>, size: [u32; 2]) -> Option<Self> {
        winit::window::Icon::from_rgba(rgba, size[0], size[1]).ok().map(Self)
    }
}

/// The program's window.
#[derive(Debug)]
pub struct Window {
    inner: Arc<winit::window::Window>,
    focused: bool,
    grabbed: bool,
    /// What the last event said. X11 can leave the focus with a window that is minimised under the pointer.
    told_focus: bool,
    occluded: bool,
    minimized: bool,
    next_look: Instant,
    /// Kept until there is reason to doubt it. X11 would take a round trip in every frame, behind the last picture.
    size: OnceLock<[u32; 2]>,
    scale_factor: f64,
    doubts_monitors: bool,
    cover: Cover,
    #[cfg(feature = "egui")]
    pub(crate) feed: Option<crate::ui::Feed>,
}

impl Window {
    pub(crate) fn open(event_loop: &ActiveEventLoop, settings: &Settings) -> Result<Self, Error> {
        let attributes = winit::window::Window::default_attributes()
            .with_title(&settings.title)
            .with_window_icon(settings.icon.clone().map(|icon| icon.0))
            .with_inner_size(legal_size(settings.size));
        // X11's call sets the one field that Wayland's does.
        #[cfg(all(unix, not(target_vendor = "apple")))]
        let attributes = winit::platform::x11::WindowAttributesExtX11::with_name(
            attributes,
            &settings.app_id,
            &settings.app_id,
        );
        let inner = event_loop.create_window(attributes).map_err(|error| Error::Window(error.into()))?;
        let mut window = Self {
            scale_factor: inner.scale_factor(),
            inner: Arc::new(inner),
            focused: false,
            grabbed: false,
            told_focus: false,
            occluded: false,
            minimized: false,
            doubts_monitors: false,
            next_look: Instant::now(),
            size: OnceLock::new(),
            cover: Cover::default(),
            #[cfg(feature = "egui")]
            feed: None,
        };
        #[cfg(all(unix, not(target_vendor = "apple")))]
        if let Some(id) = window.x11_id() {
            // Without it the window still draws, so this is no reason to fail.
            window.cover.x11 = crate::x11::Server::connect(id).ok();
        }
        if settings.fullscreen {
            window.set_fullscreen(true);
        }
        Ok(window)
    }

    /// What a graphics API makes its surface from.
    pub fn handle(&self) -> WindowHandle {
        WindowHandle(self.inner.clone())
    }

    /// The width and height of what can be drawn on, in real pixels.
    pub fn size(&self) -> [u32; 2] {
        *self.size.get_or_init(|| self.inner.inner_size().into())
    }

    /// Real pixels for each of the desktop's units: 2 on a dense monitor, say.
    pub fn scale_factor(&self) -> f32 {
        self.scale_factor as f32
    }

    /// Asks for a new size. Returns it if it applies at once; otherwise it comes, if granted, as an event.
    /// A fullscreen window takes it when it stops being so.
    pub fn resize(&mut self, size: [u32; 2]) -> Option<[u32; 2]> {
        self.size.take();
        let size = Some(legal_size(size)).filter(|&size| self.cover.set_windowed_size(size))?;
        self.inner.request_inner_size(size).map(Into::into)
    }

    /// Covers the monitor that the window is on, or stops doing so.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.size.take();
        self.cover.set_borderless(&self.inner, fullscreen.then_some(Fullscreen::Borderless(None)));
    }

    /// Lists the monitors. On some systems that takes several milliseconds.
    pub fn monitors(&self) -> Vec<Monitor> {
        let mut monitors = Monitor::list(self.inner.available_monitors(), &*self.inner);
        if let Some(borrowed) = self.cover.borrowed()
            && let Some(listed) = monitors.iter_mut().find(|listed| listed.handle == borrowed.handle)
        {
            listed.clone_from(borrowed);
        }
        monitors
    }

    /// Whether there has been reason, since the last call, to list the monitors again.
    pub fn monitors_may_have_changed(&mut self) -> bool {
        std::mem::take(&mut self.doubts_monitors)
    }

    /// Whether `monitor` shows most of the window.
    pub fn is_on(&self, monitor: &Monitor) -> bool {
        self.inner.current_monitor().is_some_and(|own| own == monitor.handle)
    }

    /// Leaves fullscreen, and goes to the middle of `monitor`. Wayland lets no window choose its place.
    pub fn move_to(&mut self, monitor: &Monitor) {
        self.size.take();
        let size = self.cover.windowed_size().unwrap_or_else(|| self.inner.inner_size());
        self.set_fullscreen(false);
        let margin = |room: u32, side: u32| (room.saturating_sub(side) / 2) as i32;
        let (corner, [width, height]) = (monitor.handle.position(), monitor.desktop.size);
        let place = (corner.x + margin(width, size.width), corner.y + margin(height, size.height));
        self.inner.set_outer_position(PhysicalPosition::new(place.0, place.1));
    }

    /// Covers `monitor`: borderless with no `mode`, and otherwise in that mode, which is one of its own.
    ///
    /// The mode is in force only while the window has the focus. The desktop's comes back, and the window is minimised,
    /// when the user turns to another program; it also comes back when the loop ends, even by a panic.
    /// Where modes cannot be set, as on Wayland, the window is borderless.
    pub fn cover(&mut self, monitor: &Monitor, mode: Option<VideoMode>) {
        self.size.take();
        let raw = self.inner.window_handle().map(|handle| handle.as_raw());
        let is_wayland = matches!(raw, Ok(raw::RawWindowHandle::Wayland(_)));
        match mode.filter(|_| !is_wayland).and_then(|mode| monitor.native(mode)) {
            Some(mode) => {
                self.cover.set_exclusive(monitor, mode);
                self.cover.follow_focus(&self.inner, self.focused);
            }
            None => {
                self.cover
                    .set_borderless(&self.inner, Some(Fullscreen::Borderless(Some(monitor.handle.clone()))));
            }
        }
    }

    /// Whether the mode given to [`cover`](Self::cover) is waiting for the window to have the focus.
    pub fn awaits_focus(&self) -> bool {
        self.cover.awaits_focus()
    }

    /// Whether the window is minimised or wholly covered, so that drawing to it is wasted.
    pub fn is_hidden(&self) -> bool {
        self.occluded || self.minimized
    }

    /// Changes the text of the title bar.
    pub fn set_title(&mut self, title: &str) {
        self.inner.set_title(title);
    }

    /// Whether keys go to this window.
    pub fn has_focus(&self) -> bool {
        self.focused
    }

    /// Hides the pointer and keeps it in the window, which turns `Cursor` events into `Motion`; or lets it go.
    ///
    /// Call it every frame with what you want. Losing focus ends a grab, and the system may refuse one for a
    /// while; the next call then tries again.
    pub fn grab_mouse(&mut self, grab: bool) {
        let grab = grab && self.focused;
        if grab == self.grabbed {
            return;
        }
        let set = |mode| self.inner.set_cursor_grab(mode).is_ok();
        self.grabbed = grab && (set(CursorGrabMode::Locked) || set(CursorGrabMode::Confined));
        if !grab {
            set(CursorGrabMode::None);
        }
        self.inner.set_cursor_visible(!self.grabbed);
    }

    /// Whether the mouse is grabbed now.
    pub fn has_mouse(&self) -> bool {
        self.grabbed
    }

    #[cfg(feature = "egui")]
    pub(crate) fn winit(&self) -> Arc<winit::window::Window> {
        self.inner.clone()
    }

    /// Whether egui keeps `event` to itself.
    #[cfg(feature = "egui")]
    pub(crate) fn ui_takes(&mut self, event: &winit::event::WindowEvent) -> bool {
        !self.grabbed && self.feed.as_mut().is_some_and(|feed| feed.takes(&self.inner, event))
    }

    pub(crate) fn note(&mut self, event: &mut WindowEvent) {
        match event {
            WindowEvent::Focused(focused) => {
                (self.focused, self.told_focus, self.next_look) = (*focused, *focused, Instant::now());
                self.doubts_monitors |= *focused;
                self.grab_mouse(self.grabbed);
            }
            WindowEvent::Resized(_) => {
                self.size.take();
                // As happens when its monitor is unplugged.
                self.doubts_monitors |= self.inner.fullscreen().is_some();
            }
            WindowEvent::Occluded(occluded) => self.occluded = *occluded,
            WindowEvent::ScaleFactorChanged { scale_factor, inner_size_writer } => {
                // On X11 a new setting is told again at the window's next move, and would resize it twice.
                let is_old_news = std::mem::replace(&mut self.scale_factor, *scale_factor) == *scale_factor;
                let size = self
                    .cover
                    .size_to_keep(&self.inner)
                    .or_else(|| is_old_news.then(|| self.inner.inner_size()));
                let _ = size.map(|size| inner_size_writer.request_inner_size(size));
            }
            _ => {}
        }
    }

    /// Call it before each frame. Gives any change of focus that no event has told of.
    pub(crate) fn follow_focus(&mut self) -> Option<bool> {
        let now = Instant::now();
        if now >= self.next_look {
            self.size.take();
            self.doubts_monitors |= self.cover.monitors_changed();
            (self.minimized, self.next_look) =
                (self.inner.is_minimized() == Some(true), now + LOOKING_PERIOD);
        }
        let before = std::mem::replace(&mut self.focused, self.told_focus && !self.minimized);
        self.grab_mouse(self.grabbed);
        self.cover.follow_focus(&self.inner, self.focused);
        Some(self.focused).filter(|&focused| focused != before)
    }

    #[allow(clippy::unnecessary_cast, reason = "a C long has 32 bits on Windows and 64 on Linux")]
    pub(crate) fn x11_id(&self) -> Option<u32> {
        match self.inner.window_handle().ok()?.as_raw() {
            raw::RawWindowHandle::Xlib(handle) => Some(handle.window as u32),
            _ => None,
        }
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.cover.close(&self.inner);
    }
}

fn legal_size(size: [u32; 2]) -> PhysicalSize<u32> {
    size.map(|side| side.clamp(1, LARGEST_SIDE)).into()
}

/// Keeps the window open and names it, and its display, to a graphics API. It can be cloned and sent.
///
/// On Windows and macOS the surface has to be made on the main thread; it can then be used on any other.
#[derive(Clone, Debug)]
pub struct WindowHandle(Arc<winit::window::Window>);

impl HasWindowHandle for WindowHandle {
    fn window_handle(&self) -> Result<raw::WindowHandle<'_>, HandleError> {
        self.0.window_handle()
    }
}

impl HasDisplayHandle for WindowHandle {
    fn display_handle(&self) -> Result<raw::DisplayHandle<'_>, HandleError> {
        self.0.display_handle()
    }
}
