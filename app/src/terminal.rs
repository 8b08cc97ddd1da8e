//! The terminal that started the program: the console's text goes out to it, and signals come in.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use temblor_assets::AssetError;

use crate::error::Result;
use crate::{CommandLine, Host};

/// Writes `text` to standard output. A reader that has seen enough, as `head` has, is no fault.
pub fn print(text: &str) -> Result {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written.map_err(AssetError::io("standard output"))?),
    }
}

/// Writes to standard error. `eprint!` would panic if that were a closed pipe, or a file on a full disk.
pub fn remark(text: impl Display) {
    let _ = write!(io::stderr(), "{text}");
}

/// Copies the console to standard output as it is printed, and to `qconsole.log` under `-condebug`.
/// A fault of the start goes to standard error too, as there may be no window to show it in.
pub fn mirror_console(host: &mut Host, line: &CommandLine) -> Result {
    if let Some(fault) = host.failure() {
        remark(format_args!("temblor: {fault}\n"));
    }
    let mut log = line.log_to_file.then(|| host.user_folder().create("qconsole.log")).transpose()?;
    let mut write = move |text: &str| {
        // A closed pipe or a full disk is no reason to end the game.
        let mut out = io::stdout().lock();
        let _ = out.write_all(text.as_bytes()).and_then(|()| out.flush());
        let _ = log.as_mut().map(|(_, file)| file.write_all(text.as_bytes()));
    };
    write(&host.console.log.text());
    host.console.log.mirror_to(write);
    Ok(())
}

/// Whether the user has pressed Ctrl-C, or the system has asked the program to end.
#[derive(Debug)]
pub struct Interruption(Arc<AtomicBool>);

impl Interruption {
    /// Catches the first signal, so that settings and demos are written. A second ends the program at once.
    pub fn watch() -> Self {
        let flag = Arc::new(AtomicBool::new(false));
        let raised = flag.clone();
        // Without a handler the signal still ends the program.
        let _ = ctrlc::set_handler(move || {
            if raised.swap(true, Ordering::Relaxed) {
                std::process::exit(1);
            }
        });
        Self(flag)
    }

    pub fn happened(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
