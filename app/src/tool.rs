//! What `shot` and `bench` share: a host whose results depend on nobody's settings.

use std::io::Write;

use temblor_console::Source;

use crate::error::Result;
use crate::host::TICK;
use crate::{CommandLine, Host, Role};

/// `wait` loops in configs never end; they get a minute of game time.
const MAX_WAITS: u32 = 72 * 60;

/// Opens the game and runs its scripts. From then on the console goes to standard error.
pub fn start_host(line: &CommandLine, size: [u32; 2]) -> Result<Host> {
    let mut host = Host::new(line, Role::Tool)?;
    host.size = size;
    run_commands(&mut host, b"")?;
    host.console.log.mirror_to(|text| _ = std::io::stderr().write_all(text.as_bytes()));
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
