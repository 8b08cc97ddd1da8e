//! Looking at a running game, and reaching into it, from the console, tools and tests.

use std::fmt::Write;

use bstr::{BString, ByteSlice};
use glam::Vec3;
use temblor_console::{Args, Console};
use temblor_formats::text::{leading_number, vector};
use temblor_progs::{Edict, EdictFields, Entity, Owner, Tally};

use crate::codes::{movetype, solid};
use crate::grid::Grid;
use crate::level::Level;
use crate::{ClientId, Server, Unspawned};

const PROFILE_ROWS: usize = 10;

temblor_console::commands! {
    /// Commands that the server runs for its own console.
    pub enum ServerCommand {
        Edict "edict" "edict NUMBER: prints one entity's fields.",
        Edicts "edicts" "Prints the fields of every entity.",
        EdictCount "edictcount" "Counts the entities by kind.",
        Profile "profile" "profile [ROWS]: starts counting what game code does; given again, lists the busiest functions.",
    }
}

/// An [`Edict`] is good until the level changes; one from another level counts as not there.
impl Server {
    /// Runs a console command.
    pub fn command(&mut self, command: ServerCommand, args: &Args, console: &mut Console) {
        let edicts = &self.machine.edicts;
        match command {
            ServerCommand::Edict => {
                match args.text(1).parse().ok().and_then(|number| edicts.get(Entity(number))) {
                    Some(edict) => console.print(self.machine.describe(edict)),
                    None => console
                        .print_line(format_args!("usage: edict NUMBER, from 0 to {}", edicts.count() - 1)),
                }
            }
            ServerCommand::Edicts => {
                edicts.all().for_each(|edict| console.print(self.machine.describe(edict)))
            }
            ServerCommand::EdictCount => console.print(self.census()),
            ServerCommand::Profile => {
                console.print(self.profile(args.text(1).parse().unwrap_or(PROFILE_ROWS)))
            }
        }
    }

    fn profile(&mut self, rows: usize) -> String {
        let Some(tallies) = self.machine.take_profile() else {
            self.machine.start_profile();
            return "Counting what game code does on this level. Type profile again to stop and see it.\n"
                .into();
        };
        let total = tallies.iter().map(|tally| tally.statements).sum::<u64>().max(1);
        let row = |&Tally { function, calls, statements }| {
            let (name, share) =
                (self.machine.program().function_name(function), statements as f64 / total as f64);
            format!("{statements:10} {:5.1}% {calls:8} {}\n", share * 100.0, name.as_bstr())
        };
        std::iter::once("statements  share    calls function\n".into())
            .chain(tallies.iter().take(rows).map(row))
            .collect()
    }

    fn census(&self) -> String {
        let edicts = &self.machine.edicts;
        let count =
            |test: fn(&EdictFields) -> bool| self.entities().filter(|&edict| test(&edicts[edict])).count();
        let rows = [
            ("allocated", edicts.count()),
            ("in use", count(|_| true)),
            ("with a model", count(|fields| fields.modelindex != 0.0)),
            ("solid or trigger", count(|fields| fields.solid != solid::NOT)),
            ("stepping", count(|fields| fields.movetype == movetype::STEP)),
        ];
        rows.iter().fold(String::new(), |mut text, (kind, count)| {
            let _ = writeln!(text, "{count:5} {kind}");
            text
        })
    }

    /// The entities in use, the world first.
    pub fn entities(&self) -> impl Iterator<Item = Edict> {
        std::iter::once(Edict::WORLD).chain(self.machine.edicts.after(Edict::WORLD))
    }

    /// The entities with this `classname`.
    pub fn find(&self, classname: &str) -> Vec<Edict> {
        let class = |edict| self.machine.strings.get(self.machine.edicts[edict].classname);
        self.entities().filter(|&edict| class(edict) == classname.as_bytes()).collect()
    }

    /// A client's entity.
    pub fn player(&self, client: ClientId) -> Edict {
        self.clients.seat(client).edict(&self.machine.edicts)
    }

    /// A field as text; `None` if the entity is gone or the game code has no such field.
    pub fn field(&self, edict: Edict, name: &str) -> Option<BString> {
        let field = self.machine.program().field(name.as_bytes())?;
        Some(self.machine.value_text(Owner::Edict(self.in_use(edict)?), field))
    }

    /// A float field, or an entity field's number.
    pub fn number(&self, edict: Edict, name: &str) -> Option<f32> {
        self.field(edict, name).map(|text| leading_number(&text) as f32)
    }

    /// A vector field.
    pub fn vector(&self, edict: Edict, name: &str) -> Option<Vec3> {
        self.field(edict, name).map(|text| vector(&text))
    }

    /// A global as text.
    pub fn global(&self, name: &str) -> Option<BString> {
        Some(self.machine.value_text(Owner::Globals, self.machine.program().global(name.as_bytes())?))
    }

    /// Sets a field from text such as `0 64 24`, and links the entity anew. Says whether that could be done.
    pub fn set_field(&mut self, edict: Edict, name: &str, value: &str, console: &mut Console) -> bool {
        let Some((edict, field)) = self.in_use(edict).zip(self.machine.program().field(name.as_bytes()))
        else {
            return false;
        };
        let is_set = self.machine.set_value(Owner::Edict(edict), field, value.as_bytes()).is_ok();
        self.game(console).link(edict);
        is_set
    }

    /// The map's entities that were dropped for want of a spawn function.
    pub fn unspawned(&self) -> &[Unspawned] {
        &self.level.unspawned
    }

    /// How many times the level has looked at an entity to see whether something concerns it. This grows as the
    /// time spent in searches does, but is the same on every machine.
    pub fn entities_examined(&self) -> u64 {
        let Level { area, lookup, .. } = &self.level;
        let grids = area.grids.iter().chain([&lookup.centres.grid, &lookup.movables.grid]);
        self.machine.edicts.listed() + grids.map(Grid::examined).sum::<u64>()
    }

    /// What the `status` command prints.
    pub fn status(&self, console: &Console) -> BString {
        self.clients.status(&self.level, console)
    }

    fn in_use(&self, edict: Edict) -> Option<Edict> {
        self.machine.edicts.get(edict.into()).filter(|&edict| !self.machine.edicts.is_free(edict))
    }
}
