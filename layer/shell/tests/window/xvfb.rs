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

    /// Its number, for the system's tools.
    pub fn id(&self) -> u32 {
        self.child.id()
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

/// An Xvfb, by default with no window manager.
pub struct Desktop {
    manager: Option<Process>,
    server: Process,
    /// What `DISPLAY` is for its programs.
    pub display: String,
}

impl Default for Desktop {
    fn default() -> Self {
        // On a busy machine a typed key is down for long enough to repeat.
        let arguments = "-displayfd 1 -screen 0 640x480x24 -nolisten tcp -noreset -ardelay 60000".split(' ');
        let mut server = Process::start(Command::new("Xvfb").args(arguments).stderr(Stdio::null()));
        Self { display: format!(":{}", server.expect("")), server, manager: None }
    }
}

impl Desktop {
    /// With Openbox as it comes, and with more modes on offer, each a width, a height and a refresh rate.
    pub fn managed(modes: &[[u32; 3]]) -> Self {
        let mut desktop = Self::default();
        for [width, height, hertz] in modes {
            // A frame of 1000 by 1000 dots makes the megahertz of its clock the hertz of the mode.
            let name = format!("{width}x{height}@{hertz}");
            let timing = format!("{hertz} {width} 998 999 1000 {height} 998 999 1000");
            desktop.run("xrandr", format!("--newmode {name} {timing}").split(' '));
            desktop.run("xrandr", ["--addmode", "screen", &name]);
        }
        let mut openbox = Command::new("openbox");
        openbox.args(["--sm-disable", "--startup", "echo managing"]).stderr(Stdio::null());
        let manager = desktop
            .start(openbox.env("XDG_CONFIG_HOME", "/dev/null").env("XDG_CACHE_HOME", std::env::temp_dir()));
        desktop.manager.insert(manager).expect("managing");
        desktop
    }

    /// Runs a tool on this display, and gives what it prints.
    #[track_caller]
    pub fn run<'a>(&self, tool: &str, words: impl IntoIterator<Item = &'a str>) -> String {
        let output = Command::new(tool).args(words).env("DISPLAY", &self.display).output();
        let output = output.unwrap_or_else(|error| panic!("{tool}: {error}"));
        assert!(output.status.success(), "{tool}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).into()
    }

    pub fn start(&self, command: &mut Command) -> Process {
        Process::start(command.env("DISPLAY", &self.display))
    }

    /// Sends real key and mouse events, such as `key Return` or `mousemove_relative 10 0`.
    pub fn xdotool(&self, words: &str) {
        self.run("xdotool", words.split(' '));
    }
}

impl Drop for Desktop {
    /// So that it removes its socket.
    fn drop(&mut self) {
        self.server.terminate();
        let _ = self.server.child.wait();
    }
}
