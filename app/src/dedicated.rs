//! A server with no window, GPU or sound. It takes console commands on standard input.

use std::io::{self, BufRead};
use std::sync::mpsc;

use crate::error::Result;
use crate::pacing::Pacer;
use crate::terminal::{self, Interruption};
use crate::{CommandLine, Host, Role};

pub fn run(line: &CommandLine) -> Result {
    let mut host = Host::new(line, Role::Dedicated)?;
    terminal::mirror_console(&mut host, line)?;
    let interruption = Interruption::watch();
    let (sender, typed) = mpsc::channel();
    std::thread::spawn(move || {
        io::stdin().lock().split(b'\n').map_while(io::Result::ok).try_for_each(|line| sender.send(line))
    });

    host.run_commands();
    if host.server().is_none() && !host.has_failed() && !host.wants_to_quit() {
        host.console.queue("map start");
    }
    let mut pacer = Pacer::new();
    while !host.wants_to_quit() && !interruption.happened() {
        typed.try_iter().for_each(|line| host.console.queue(line));
        host.advance(pacer.lap());
        // Nobody could join a server that has lost its game or its port, and a service is restarted only if it ends.
        if let (Err(fault), None) = (host.take_failure(), host.server()) {
            return host.shut_down().and(Err(fault));
        }
        pacer.sleep(host.frame_period());
    }
    host.shut_down()
}
