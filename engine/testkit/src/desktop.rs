//! A real program, with its standard output read line by line, and an X server of its own to play on.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// Long, as the first frames compile shaders on a machine that is running other tests.
const PATIENCE: Duration = Duration::from_secs(20);

/// A child that does not outlive its test.
pub struct Process {
    child: Child,
    lines: Receiver<String>,
    seen: String,
}

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = started.unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let (sender, lines) = mpsc::channel();
        let output = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines, seen: String::new() }
    }

    /// The next line that holds `text`.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        while let Ok(line) = self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            self.seen += &format!("{line}\n");
            if line.contains(text) {
                return line;
            }
        }
        panic!("no {text:?} after:\n{}", self.seen);
    }

    pub fn type_line(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    #[track_caller]
    pub fn finish(mut self) -> ExitStatus {
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            if let Some(status) = self.child.try_wait().unwrap() {
                return status;
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        panic!("it is still running after:\n{}", self.seen);
    }

    /// Asks it to end, as the system does at shutdown.
    pub fn terminate(&self) {
        // The shell's own, as a bare system has no other.
        Command::new("sh")
            .args(["-c", "kill $0"])
            .arg(self.child.id().to_string())
            .stderr(Stdio::null())
            .status()
            .unwrap();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// An Xvfb with no window manager.
pub struct Desktop {
    server: Process,
    /// What `DISPLAY` is for its programs.
    pub display: String,
}

impl Default for Desktop {
    fn default() -> Self {
        // On a busy machine a typed key is down for long enough to repeat.
        let arguments = "-displayfd 1 -screen 0 640x480x24 -nolisten tcp -noreset -ardelay 60000".split(' ');
        let mut server = Process::start(Command::new("Xvfb").args(arguments).stderr(Stdio::null()));
        Self { display: format!(":{}", server.expect("")), server }
    }
}

impl Desktop {
    pub fn start(&self, command: &mut Command) -> Process {
        Process::start(command.env("DISPLAY", &self.display))
    }

    /// Starts `temblor` in a window that fills the screen, and waits until it is taking input.
    pub fn open(&self, command: &mut Command) -> Process {
        let mut program = self.start(command.args("-nosound -width 640 -height 480".split(' ')));
        program.expect("Video: ");
        program
    }

    /// Sends real key and mouse events, such as `key Return` or `mousemove_relative 10 0`.
    pub fn xdotool(&self, words: &str) {
        self.send(words.split(' '));
    }

    /// Opens `temblor`'s console, types `line` and closes the console.
    pub fn console(&self, line: &str) {
        self.xdotool("key grave");
        self.send(["type", line]);
        self.xdotool("key Return key grave");
    }

    fn send<'a>(&self, words: impl IntoIterator<Item = &'a str>) {
        assert!(
            Command::new("xdotool")
                .args(words)
                .env("DISPLAY", &self.display)
                .output()
                .unwrap()
                .status
                .success()
        );
    }
}

impl Drop for Desktop {
    /// So that it removes its socket.
    fn drop(&mut self) {
        self.server.terminate();
        let _ = self.server.child.wait();
    }
}
