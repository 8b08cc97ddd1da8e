//! A loaded program, and what it keeps for one level.

use glam::Vec3;
use rustc_hash::FxHashMap;
use temblor_builtins::Library;
use temblor_client::{CenterPrint, Intermission, stat};
use temblor_progs::{Edict, Function, Kind, Machine, Program};

use crate::builtins::OFFER;
use crate::{Context, Picture};

/// The same pictures from the same demo, every time.
const SEED: u64 = 1;
const SOLID_BSP: f32 = 4.0;

/// A function that the engine calls if the program has it.
#[derive(Debug, Clone, Copy)]
pub enum Entry {
    Init,
    Shutdown,
    DrawHud,
    DrawScores,
    ConsoleCommand,
    InputEvent,
    Event,
    Print,
    CenterPrint,
    Damage,
}

/// In the order of [`Entry`].
const ENTRIES: [&str; 10] = [
    "CSQC_Init",
    "CSQC_Shutdown",
    "CSQC_DrawHud",
    "CSQC_DrawScores",
    "CSQC_ConsoleCommand",
    "CSQC_InputEvent",
    "CSQC_Parse_Event",
    "CSQC_Parse_Print",
    "CSQC_Parse_CenterPrint",
    "CSQC_Parse_Damage",
];

/// The floats that are set if the program declares them, in the order of their values in [`Module::brief`].
const GLOBALS: [&str; 7] = [
    "cltime",
    "clframetime",
    "maxclients",
    "intermission",
    "intermission_time",
    "player_localnum",
    "player_localentnum",
];

/// A value for an entry point.
#[derive(Debug, Clone, Copy)]
pub enum Argument<'a> {
    Float(f32),
    Vector(Vec3),
    Text(&'a [u8]),
}

pub struct Module {
    pub machine: Machine,
    pub library: Library,
    entries: [Option<Function>; ENTRIES.len()],
    globals: [Option<usize>; GLOBALS.len()],
    /// Every name that has been asked for, as the program spells it.
    pub pictures: FxHashMap<Vec<u8>, Option<Picture>>,
    pub removed: Vec<Edict>,
    /// The start of a line that the server is printing.
    pub open_line: Vec<u8>,
    /// Real seconds from the last frame to this one.
    pub frame_seconds: f32,
    /// Pixels to a unit, as of the last frame.
    pub scale: f32,
    pub center_print: Option<CenterPrint>,
    pub sounds: Vec<String>,
    pub has_cursor: bool,
    pub sensitivity: f32,
}

impl Module {
    pub fn new(program: Program, context: &mut Context<'_>) -> Self {
        let entries = ENTRIES.map(|name| program.function(name.as_bytes()));
        let float = |name: &str| program.global(name.as_bytes()).filter(|global| global.kind == Kind::Float);
        let globals = GLOBALS.map(|name| Some(float(name)?.offset));
        let (status, mut machine) = (context.status, Machine::new(program));
        machine.globals.mapname = machine.strings.lasting(status.map_name.as_bytes());
        machine.globals.deathmatch = status.deathmatch.into();
        machine.globals.coop = (!status.deathmatch && status.scores.len() > 1).into();
        let model = machine.strings.lasting(format!("maps/{}.bsp", status.map_name).as_bytes());
        let message = machine.strings.lasting(&status.level_name);
        let world = &mut machine.edicts[Edict::WORLD];
        (world.model, world.message, world.modelindex, world.solid) = (model, message, 1.0, SOLID_BSP);
        Self {
            library: Library::new(&OFFER, SEED, &mut machine, context.console),
            machine,
            entries,
            globals,
            pictures: FxHashMap::default(),
            removed: Vec::new(),
            open_line: Vec::new(),
            frame_seconds: 0.0,
            scale: context.console.variables.find_number("scr_sbarscale").unwrap_or(1.0).max(1.0),
            center_print: None,
            sounds: Vec::new(),
            has_cursor: false,
            sensitivity: 1.0,
        }
    }

    pub fn function(&self, entry: Entry) -> Option<Function> {
        self.entries[entry as usize]
    }

    /// Brings the globals up to date for a call, and sets its arguments.
    pub fn brief(&mut self, arguments: &[Argument<'_>], context: &Context<'_>) {
        let (status, machine) = (context.status, &mut self.machine);
        self.library.follow_variables(machine, &context.console.variables);
        let globals = &mut machine.globals;
        (globals.time, globals.frametime) = (status.time as f32, self.frame_seconds);
        globals.total_monsters = status.exact_stat(stat::TOTAL_MONSTERS);
        globals.total_secrets = status.exact_stat(stat::TOTAL_SECRETS);
        let (intermission, since) = match status.intermission {
            None => (0.0, 0.0),
            Some(Intermission::Tally) => (1.0, status.completed_time),
            Some(Intermission::Finale) => (2.0, status.completed_time),
            Some(Intermission::Cutscene) => (3.0, status.completed_time),
        };
        let (players, viewer) = (status.scores.len() as f32, f32::from(status.view_entity));
        let real_time = context.console.log.time as f32;
        let values =
            [real_time, self.frame_seconds, players, intermission, since as f32, viewer - 1.0, viewer];
        for (offset, value) in self.globals.into_iter().zip(values) {
            offset.into_iter().for_each(|offset| globals.set(offset, value));
        }
        for (index, &argument) in arguments.iter().enumerate() {
            match argument {
                Argument::Float(value) => machine.globals.set_argument(index, value),
                Argument::Vector(value) => machine.globals.set_argument(index, value),
                Argument::Text(text) => machine.globals.set_argument(index, machine.strings.temporary(text)),
            }
        }
    }
}
