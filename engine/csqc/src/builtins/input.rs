//! Commands, keys and the mouse.

use bstr::ByteSlice;
use temblor_console::Key;

use super::Call;
use crate::keys::{NO_KEY, key_numbered, number_of};

impl Call<'_> {
    pub(super) fn registercommand(&mut self) {
        let name = self.module.machine.text_argument(0);
        if !self.context.console.declare_game_command(name) {
            self.context.console.debug([b"CSQC cannot have a command called ", name, b"\n"].concat());
        }
    }

    pub(super) fn keynumtostring(&mut self) {
        self.give_or_null(key_numbered(self.float(0)).map(|key| key.to_string()));
    }

    pub(super) fn stringtokeynum(&mut self) {
        let number = Key::parse(self.text(0)).map_or(NO_KEY, number_of);
        self.module.machine.give(number);
    }

    pub(super) fn getkeybind(&mut self) {
        let commands = key_numbered(self.float(0)).and_then(|key| self.context.console.bindings.get(key));
        self.give_or_null(commands.map(ToOwned::to_owned));
    }

    /// Gives at least two numbers, in the form that `tokenize` takes apart.
    pub(super) fn findkeysforcommand(&mut self) {
        let commands = self.text(0).to_str_lossy();
        let mut numbers: Vec<_> = self.context.console.bindings.keys_for(&commands).map(number_of).collect();
        numbers.resize(numbers.len().max(2), NO_KEY);
        let list: String = numbers.iter().map(|number| format!(" {number}")).collect();
        self.module.machine.give_text(list.as_bytes());
    }

    pub(super) fn setsensitivityscaler(&mut self) {
        self.module.sensitivity = Some(self.float(0)).filter(|factor| factor.is_finite()).unwrap_or(1.0);
    }
}
