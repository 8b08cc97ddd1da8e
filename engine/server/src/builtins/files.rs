//! Builtins on text files. A failure is reported, and the game goes on.

use bstr::ByteSlice;
use temblor_assets::AssetError;
use temblor_builtins::LONGEST_TEXT;
use temblor_progs::Str;

use crate::files::FileError;
use crate::game::Game;
use crate::variables::PR_WRITEFILES;

impl Game<'_> {
    pub(super) fn fopen(&mut self) {
        let (name, mode) =
            (self.machine.text_argument(0).to_str_lossy(), self.machine.float_argument(1) as i32);
        let opened = self.level.files.open(&name, mode, self.console.variables.flag(&PR_WRITEFILES));
        let handle = self.unless_failed(opened);
        self.give(handle.map_or(-1.0, |handle| handle as f32));
    }

    pub(super) fn fclose(&mut self) {
        let closed = self.level.files.close(self.handle());
        self.unless_failed(closed);
    }

    /// Gives the null string after the last line.
    pub(super) fn fgets(&mut self) {
        let (handle, strings) = (self.handle(), &mut self.machine.strings);
        let line = self.level.files.read_line(handle);
        let line = line.map(|line| line.map(|line| strings.temporary(&line[..line.len().min(LONGEST_TEXT)])));
        let line: Str = self.unless_failed(line).flatten().unwrap_or_default();
        self.machine.give(line);
    }

    pub(super) fn fputs(&mut self) {
        let (handle, mut text) = (self.handle(), Vec::new());
        self.machine.join_arguments(1, &mut text);
        let written = self.level.files.write(handle, &text);
        self.unless_failed(written);
    }

    /// A negative one becomes too large to be open.
    fn handle(&self) -> usize {
        self.float(0) as i32 as usize
    }

    fn unless_failed<T>(&mut self, outcome: Result<T, FileError>) -> Option<T> {
        match &outcome {
            // That is how game code asks whether a file is there.
            Ok(_) | Err(FileError::Asset(AssetError::NotFound(_))) => {}
            Err(fault) => {
                self.console.print_line(format_args!("{}: {fault}", self.machine.builtin_name().as_bstr()))
            }
        }
        outcome.ok()
    }
}
