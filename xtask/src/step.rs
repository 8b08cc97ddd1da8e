//! Running other programs, and reporting how they fared.

use std::ffi::OsString;
use std::fmt::{self, Display};
use std::io;
use std::path::PathBuf;
use std::process::{Command, ExitCode, ExitStatus, Stdio};
use std::time::Instant;

/// One program to run.
#[derive(Clone, Debug)]
pub struct Step {
    /// The program, then its arguments.
    words: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    folder: Option<PathBuf>,
}

impl Step {
    /// From words with spaces between them. Paths go through [`Step::arg`].
    pub fn new(line: &str) -> Self {
        let words = line.split_whitespace().map(OsString::from).collect();
        Self { words, environment: Vec::new(), folder: None }
    }

    pub fn program(path: impl Into<OsString>) -> Self {
        Self::new("").arg(path)
    }

    pub fn arg(self, word: impl Into<OsString>) -> Self {
        self.args([word])
    }

    pub fn args(mut self, words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.words.extend(words.into_iter().map(Into::into));
        self
    }

    pub fn in_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).envs(self.environment.iter().cloned());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    /// Shows the command, then runs it on this terminal.
    pub fn run(&self) -> Result<(), String> {
        eprintln!("\n$ {self}");
        self.check(self.command().status().map_err(|error| self.not_started(error))?)
    }

    /// Runs a program that speaks for itself, and gives its status to be passed on.
    pub fn exit_code(&self) -> Result<ExitCode, String> {
        let status = self.command().status().map_err(|error| self.not_started(error))?;
        match status.code().and_then(|code| u8::try_from(code).ok()) {
            Some(code) => Ok(code.into()),
            None => Err(self.failed(status)),
        }
    }

    /// The text that it prints; it must succeed.
    pub fn read(&self) -> Result<String, String> {
        let output = self.command().stderr(Stdio::inherit()).output();
        let output = output.map_err(|error| self.not_started(error))?;
        self.check(output.status)?;
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// Whether it prints exactly `answer`. Nothing that it prints is shown.
    pub fn says(&self, answer: &str) -> bool {
        self.command().output().is_ok_and(|output| output.stdout.trim_ascii() == answer.as_bytes())
    }

    fn check(&self, status: ExitStatus) -> Result<(), String> {
        if status.success() { Ok(()) } else { Err(self.failed(status)) }
    }

    fn failed(&self, status: ExitStatus) -> String {
        format!("`{self}` failed with {status}")
    }

    fn not_started(&self, error: io::Error) -> String {
        format!("`{self}` could not start: {error}")
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.words.join(" ".as_ref()).display().fmt(f)
    }
}

/// Runs every step, so that one failure does not hide the next, and prints a summary.
pub fn run_all(steps: &[Step]) -> Result<(), String> {
    let (mut summary, mut failures) = (Vec::new(), Vec::new());
    for step in steps {
        let started = Instant::now();
        let failure = step.run().err();
        let verdict = if failure.is_some() { "FAILED" } else { "ok" };
        summary.push(format!("{verdict:>6} {:>5} s  {step}", started.elapsed().as_secs()));
        failures.extend(failure);
    }
    println!("\n{}", summary.join("\n"));
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\n")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_failure_is_named_and_no_success_is() {
        let steps = ["cargo --meant-to-fail", "cargo --version", "temblor-no-such-program"].map(Step::new);
        let report = run_all(&steps).unwrap_err();
        let lines: Vec<_> = report.lines().collect();
        assert_eq!(lines.len(), 2, "{report}");
        assert!(lines[0].starts_with("`cargo --meant-to-fail` failed"), "{report}");
        assert!(lines[1].starts_with("`temblor-no-such-program` could not start"), "{report}");
        assert_eq!(run_all(&steps[1..2]), Ok(()));
    }

    #[test]
    fn a_path_with_spaces_stays_one_argument() {
        let command = Step::new("tool look").arg("my games/$(quake)").command();
        assert_eq!(command.get_args().collect::<Vec<_>>(), ["look", "my games/$(quake)"]);
    }
}
