//! Builds a level: loads its files, gives each of the map's entities to game code, and lets them settle.

mod entities;

use std::sync::Arc;

use bstr::BString;
use temblor_assets::{Assets, Hud};
use temblor_builtins::Library;
use temblor_console::common::{COOP, DEATHMATCH, SKILL};
use temblor_console::{Console, Source, Storage};
use temblor_formats::Bsp;
use temblor_net::Protocol;
use temblor_net::entity_effect::{CANDLE_LIGHT, PENTAGRAM_LIGHT, QUAD_LIGHT};
use temblor_progs::{Edict, Machine, Program};

pub use entities::{Unspawned, unescape};

use crate::area::Area;
use crate::clients::Clients;
use crate::codes::{movetype, solid};
use crate::files::OpenFiles;
use crate::game::Game;
use crate::grid::Bounds;
use crate::level::{CLASSIC_STYLES, Extras, Level, Record};
use crate::lookup::Lookup;
use crate::precache::Precache;
use crate::translator::Translator;
use crate::variables::{NOMONSTERS, SV_PROTOCOL, Settings};
use crate::{Error, Server, builtins};

const START_TIME: f64 = 1.0;
const SETTLING_STEP: f64 = 0.1;

/// The files of a level, read and checked.
pub struct Files<'a> {
    name: String,
    map: Arc<Bsp>,
    program: Program,
    assets: &'a Assets,
}

/// What a level takes over from the game so far.
pub struct Arrival {
    pub clients: Clients,
    pub serverflags: f32,
    pub seed: u64,
    /// For a saved game, the models, sounds and effects that it had, in order.
    pub restoring: Option<[Vec<BString>; 3]>,
}

impl<'a> Files<'a> {
    pub fn read(name: &str, assets: &'a Assets) -> Result<Self, Error> {
        let has_extension = name.to_ascii_lowercase().ends_with(".bsp");
        let name = if has_extension { &name[..name.len() - 4] } else { name };
        let map = assets.map(&format!("maps/{name}.bsp"))?;
        let mut program = Program::parse(&assets.read("progs.dat")?)?;
        builtins::bind(&mut program);
        Ok(Self { name: name.to_owned(), map, program, assets })
    }

    pub fn spawn(mut self, arrival: Arrival, console: &mut Console) -> Result<Server, Error> {
        let (map, assets) = (self.map.clone(), self.assets);
        if let Some(Err(fault)) = assets.read("progs.lno").ok().map(|lines| self.program.attach_lines(&lines))
        {
            console.debug(format!("Ignoring progs.lno: {fault}\n"));
        }
        let (machine, level) = self.empty_level(&arrival, console)?;
        let settings = Settings::read(&console.variables);
        let mut server = Server { machine, level, clients: arrival.clients, settings };
        let mut game = Game { assets: Some(assets), ..server.game(console) };
        game.prepare_world()?;
        if let Some([models, sounds, effects]) = &arrival.restoring {
            models.iter().try_for_each(|name| game.precache_model(name))?;
            sounds.iter().try_for_each(|name| game.precache_sound(name))?;
            effects.iter().for_each(|name| _ = game.level.precache.effects.add(name));
        }
        let no_monsters = game.console.variables.flag(&NOMONSTERS) && arrival.restoring.is_none();
        game.spawn_entities(&map.entities, no_monsters)?;
        (game.assets, game.machine.world_is_locked) = (None, true);
        game.run_physics()?;
        game.run_physics()?;
        game.record_baselines();
        Ok(server)
    }

    fn empty_level(mut self, arrival: &Arrival, console: &mut Console) -> Result<(Machine, Level), Error> {
        let Some(precache) = Precache::new(&format!("maps/{}.bsp", self.name), self.map) else {
            return Err(Error::Map { map: self.name, fault: "it has too many brush models".into() });
        };
        let world = Bounds::new(precache.shape(1).mins, precache.shape(1).maxs);
        let extras = find_extras(&mut self.program);
        let mut machine = Machine::new(self.program);
        let level = Level {
            name: self.name,
            skill: settle_rules(console),
            entry_flags: arrival.serverflags,
            protocol: chosen_protocol(console),
            weapon_as_bit_number: self.assets.files.hud() != Hud::Standard,
            time: START_TIME,
            step: SETTLING_STEP,
            paused: false,
            next_exit: 0.0,
            library: Library::new(&builtins::OFFER, arrival.seed, &mut machine, console),
            translator: Translator::new(self.assets.files.clone()),
            files: OpenFiles::new(self.assets.files.clone()),
            area: Area::new(world),
            lookup: Lookup::new(world),
            skyroom: precache.map.skyroom(),
            precache,
            light_styles: vec![BString::default(); CLASSIC_STYLES],
            stats: Vec::new(),
            records: vec![Record::default()],
            vacancies: Default::default(),
            extras,
            lookout: Default::default(),
            unspawned: Vec::new(),
            broadcasts: Default::default(),
            scratch: Default::default(),
        };
        Ok((machine, level))
    }
}

/// Makes the rule variables agree with each other, and gives the skill.
fn settle_rules(console: &mut Console) -> u8 {
    let variables = &mut console.variables;
    if variables.flag(&COOP) {
        variables.set_number(DEATHMATCH.name, 0.0, Source::Server);
    }
    let skill = ((variables.number(&SKILL) + 0.5) as u8).min(3);
    variables.set_number(SKILL.name, skill.into(), Source::Server);
    skill
}

/// Its game code keeps state in variables that its own engine had.
fn is_nehahra(assets: &Assets) -> bool {
    assets.files.folders().games.iter().any(|game| game.eq_ignore_ascii_case("nehahra"))
}

fn chosen_protocol(console: &mut Console) -> Protocol {
    Protocol::from_number(console.variables.number(&SV_PROTOCOL) as i32).unwrap_or_else(|fault| {
        console.print_line(format_args!("sv_protocol: {fault}; using 999"));
        Protocol::RMQ
    })
}

fn find_extras(program: &mut Program) -> Extras {
    let defines = |name: &str| program.global(name.as_bytes()).is_some();
    let has_lights = defines("EF_QUADLIGHT") && (defines("EF_PENTLIGHT") || defines("EF_PENTALIGHT"));
    Extras {
        effects: if has_lights { !0 } else { !(QUAD_LIGHT | PENTAGRAM_LIGHT | CANDLE_LIGHT) },
        items2: program.field(b"items2").map(|field| field.offset),
        trail_effect: program.field(b"traileffectnum").map(|field| field.offset),
        command_parser: program.function(b"SV_ParseClientCommand"),
        alpha: program.require_float_field("alpha"),
        scale: program.require_float_field("scale"),
        gravity: program.require_float_field("gravity"),
    }
}

impl Game<'_> {
    fn prepare_world(&mut self) -> Result<(), Error> {
        for _ in 0..self.clients.slot_count() {
            self.append_edict()?;
        }
        if self.assets.is_some_and(is_nehahra) {
            for name in (0..20).map(|number| format!("nehx{number:02}")).chain(["cutscene".into()]) {
                let default = if name == "cutscene" { b"1" } else { b"0" };
                self.console.variables.create(name.as_bytes(), default, Storage::Rule, "Used by Nehahra.");
            }
        }
        self.read_variables();
        self.set_time();
        let Machine { globals, strings, edicts, .. } = &mut *self.machine;
        let world = &mut edicts[Edict::WORLD];
        world.model = strings.lasting(format!("maps/{}.bsp", self.level.name).as_bytes());
        (world.modelindex, world.solid, world.movetype) = (1.0, solid::BSP, movetype::PUSH);
        globals.mapname = strings.lasting(self.level.name.as_bytes());
        globals.coop = self.console.variables.number(&COOP);
        globals.deathmatch = self.console.variables.number(&DEATHMATCH);
        globals.serverflags.0 = self.level.entry_flags;
        Ok(())
    }
}
