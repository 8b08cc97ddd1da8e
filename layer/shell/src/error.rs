use std::error::Error as _;
use std::fmt;

use temblor_canvas::{FontError, ImageError};
use temblor_compose::{ChainError, ShaderError};

pub(crate) type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Why a program cannot start or go on. Returned from `main`, it prints as its message and its causes.
#[derive(thiserror::Error)]
pub enum Error {
    /// There is no display to connect to.
    #[error("there is no display to open a window on (on Linux, set DISPLAY or WAYLAND_DISPLAY)")]
    NoDisplay(#[source] Cause),
    /// The process has had its window already.
    #[error("a process can run a window only once: keep the first one open, and change what it shows")]
    SecondWindow,
    /// The display refused the window.
    #[error("the window could not be opened")]
    Window(#[source] Cause),
    /// The loop ended without the handler having asked.
    #[error("the connection to the display was lost")]
    Disconnected,
    /// There is no graphics device, or it refused something.
    #[error(transparent)]
    Graphics(#[from] temblor_gfx::Error),
    /// The program's own frame function failed, or something that it loaded did.
    #[error(transparent)]
    Program(Cause),
}

/// So that `?` works in a `main` that loads things before it runs.
macro_rules! from_faults {
    ($($fault:ty),*) => {$(
        impl From<$fault> for Error {
            fn from(fault: $fault) -> Self {
                Self::Program(fault.into())
            }
        }
    )*};
}
from_faults!(ImageError, FontError, ShaderError, ChainError, std::io::Error);

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")?;
        std::iter::successors(self.source(), |&cause| cause.source())
            .try_for_each(|cause| write!(f, ": {cause}"))
    }
}
