//! Globals named `autocvar_NAME`, each of which follows the variable `NAME`.

use bstr::BString;
use temblor_console::{Storage, Variables};
use temblor_progs::{Definition, Kind, Machine, Owner};

use crate::Library;

pub const HELP: &str = "A setting of the game code.";

#[derive(Debug)]
pub struct Autocvars {
    globals: Vec<(BString, Definition)>,
    /// [`Variables::changes`] when they were copied.
    version: u64,
}

impl Autocvars {
    pub fn new(machine: &mut Machine, variables: &mut Variables) -> Self {
        let named = |(name, global): (&[u8], _)| Some((name.strip_prefix(b"autocvar_")?.into(), global));
        let mut globals: Vec<(BString, Definition)> = machine.program().globals().filter_map(named).collect();
        // A vector comes with a float for each of its parts.
        globals.dedup_by(|(_, part), (_, whole)| {
            whole.kind == Kind::Vector && (whole.offset..whole.offset + 3).contains(&part.offset)
        });
        for (name, global) in &globals {
            variables.create(name, &machine.value_text(Owner::Globals, *global), Storage::Rule, HELP);
        }
        let mut autocvars = Self { globals, version: 0 };
        autocvars.copy(machine, variables);
        autocvars
    }

    pub fn follow(&mut self, machine: &mut Machine, variables: &Variables) {
        if self.version != variables.changes() {
            self.copy(machine, variables);
        }
    }

    fn copy(&mut self, machine: &mut Machine, variables: &Variables) {
        self.version = variables.changes();
        for (name, global) in &self.globals {
            // Only functions and fields can be refused, and they keep their values.
            let _ = machine.set_value(Owner::Globals, *global, variables.find_text(name).unwrap_or_default());
        }
    }
}

impl Library {
    /// Updates the `autocvar_` globals after something else, such as a saved game, has written to them.
    pub fn reread_variables(&mut self, machine: &mut Machine, variables: &Variables) {
        self.autocvars.copy(machine, variables);
    }
}
