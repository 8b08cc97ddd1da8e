//! What the tools that draw share: a host whose results depend on nobody's settings.

use bstr::ByteSlice;
use indicatif::{ProgressBar, ProgressStyle};
use temblor_console::{Args, Source};
use temblor_scene::{Capture, Frame};

use crate::error::{Error, Result};
use crate::host::TICK;
use crate::{CommandLine, Host, Role, terminal};

/// `wait` loops in configs never end; they get a minute of game time.
const MAX_WAITS: u32 = 72 * 60;

/// Opens the game and runs its scripts. From then on the console goes to standard error.
pub fn start_host(line: &CommandLine, size: [u32; 2]) -> Result<Host> {
    let mut host = Host::new(line, Role::Tool)?;
    host.size = size;
    run_commands(&mut host, b"")?;
    host.console.log.mirror_to(|text| terminal::remark(text));
    host.print_game();
    Ok(host)
}

pub fn run_commands(host: &mut Host, commands: &[u8]) -> Result {
    host.console.queue_from(commands, Source::Launch);
    host.run_commands();
    for _ in 0..MAX_WAITS {
        if host.console.is_idle() {
            break;
        }
        host.advance(TICK);
    }
    host.take_failure()
}

/// The `+` commands. Variables such as `skill` must come before the map or demo, and commands such as `fog` after it.
#[derive(Default)]
pub struct Commands {
    pub before: Vec<u8>,
    pub after: Vec<u8>,
    /// That of a `+map`, which is in neither.
    pub map: Option<String>,
}

impl Commands {
    pub fn sort(host: &Host, line: &CommandLine) -> Self {
        let mut commands = Self::default();
        for command in line.commands.lines_with_terminator() {
            let args = Args::parse(command, Source::Launch);
            if args.name().eq_ignore_ascii_case(b"map") {
                commands.map = Some(args.text(1).into_owned());
                continue;
            } else if host.console.variables.find_text(args.name()).is_some() {
                commands.before.extend_from_slice(command);
            }
            commands.after.extend_from_slice(command);
        }
        commands
    }
}

/// The picture that a drawn `frame` asked for.
pub fn take_picture(frame: &mut Frame) -> Result<Capture> {
    frame.report.capture.take().ok_or_else(|| Error::refused("the renderer gave no picture"))
}

/// A bar that counts `things` on standard error, if that is a terminal. Its length is still to be set.
pub fn progress_bar(things: &str) -> ProgressBar {
    let template = format!("{{bar:30}} {{pos}}/{{len}} {things}, {{eta}} left {{wide_msg}}");
    ProgressBar::new(0).with_style(ProgressStyle::with_template(&template).expect("a valid template"))
}
