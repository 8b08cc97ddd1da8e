//! Builds a level: loads its files, gives each of the map's entities to game code, and lets them settle.

use std::borrow::Cow;
use std::sync::Arc;

use bstr::{BString, ByteSlice};
use glam::Vec3;
use temblor_assets::{Assets, Hud};
use temblor_builtins::Library;
use temblor_console::common::{COOP, DEATHMATCH, SKILL};
use temblor_console::{Console, Source, Storage};
use temblor_formats::{Bsp, entities};
use temblor_net::Protocol;
use temblor_progs::{Edict, Machine, Owner, Program, ValueError};

use crate::area::Area;
use crate::clients::Clients;
use crate::codes::{effect, movetype, solid};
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
/// Bits of `.spawnflags` that leave an entity out, for each skill.
const NOT_IN_SKILL: [i32; 4] = [256, 512, 1024, 1024];
const NOT_IN_DEATHMATCH: i32 = 2048;

/// An entity of the map for which the game code has no spawn function.
#[derive(Debug, Clone, PartialEq)]
pub struct Unspawned {
    pub classname: BString,
    /// Such as `*3`; empty if it has none.
    pub model: BString,
    pub origin: Vec3,
    pub angles: Vec3,
}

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
        effects: if has_lights { !0 } else { !effect::RERELEASE_LIGHTS },
        items2: program.field(b"items2").map(|field| field.offset),
        trail_effect: program.field(b"traileffectnum").map(|field| field.offset),
        command_parser: program.function(b"SV_ParseClientCommand"),
        alpha: program.require_float_field("alpha"),
        scale: program.require_float_field("scale"),
        gravity: program.require_float_field("gravity"),
    }
}

/// In entity text `\n` is a line break, and a backslash swallows any other character after it.
pub fn unescape(text: &[u8]) -> Cow<'_, [u8]> {
    if !text.contains(&b'\\') {
        return text.into();
    }
    let mut bytes = text.iter().copied();
    let next =
        || bytes.next().map(|byte| if byte == b'\\' && bytes.next() == Some(b'n') { b'\n' } else { byte });
    std::iter::from_fn(next).collect()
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

    fn spawn_entities(&mut self, text: &[u8], no_monsters: bool) -> Result<(), Error> {
        let blocks = entities::parse(text).map_err(|fault| self.map_error(fault))?;
        let is_deathmatch = self.console.variables.flag(&DEATHMATCH);
        let left_out =
            if is_deathmatch { NOT_IN_DEATHMATCH } else { NOT_IN_SKILL[usize::from(self.level.skill)] };
        for (index, block) in blocks.iter().enumerate() {
            let edict = if index == 0 { Edict::WORLD } else { self.spawn()? };
            let filled = self.fill(edict, block);
            filled.map_err(|fault| self.map_error(format_args!("entity {index}: {fault}")))?;
            let class = self.text(self[edict].classname);
            let is_unwanted =
                self[edict].spawnflags.any(left_out) || (no_monsters && class.starts_with(b"monster_"));
            match self.machine.program().function(class) {
                _ if is_unwanted && index > 0 => self.remove(edict),
                Some(function) => {
                    // Between two entities is a safe place to cut what game code writes for joining clients.
                    self.level.signon();
                    self.call(function, edict)?;
                }
                None => self.leave_unspawned(edict),
            }
        }
        Ok(())
    }

    fn leave_unspawned(&mut self, edict: Edict) {
        let fields = &self[edict];
        let (classname, model) = (BString::from(self.text(fields.classname)), self.text(fields.model).into());
        let entity = Unspawned { classname, model, origin: fields.origin, angles: fields.angles };
        if self.level.unspawned.iter().rev().all(|earlier| earlier.classname != entity.classname) {
            let (class, [x, y, z]) = (&entity.classname, entity.origin.to_array());
            self.console.print_line(format_args!("No spawn function for \"{class}\", first at {x} {y} {z}"));
        }
        if edict != Edict::WORLD {
            self.level.unspawned.push(entity);
            self.remove(edict);
        }
    }

    /// Sets fields from a block of the map's entity text. Keys that the game code does not have are skipped.
    fn fill(&mut self, edict: Edict, block: &entities::Entity) -> Result<(), ValueError> {
        for &(key, value) in &block.pairs {
            let (name, value): (&[u8], _) = match key.as_bytes() {
                // These are for the map's compilers.
                [b'_', ..] => continue,
                // Editors write a lone yaw as `angle`, and `light` is taken by the function of that name.
                b"angle" => (b"angles", [b"0 ", value.as_bytes()].concat().into()),
                b"light" => (b"light_lev", unescape(value)),
                name => (name, unescape(value)),
            };
            if let Some(field) = self.machine.program().field(name) {
                self.machine.set_value(Owner::Edict(edict), field, &value)?;
            }
        }
        Ok(())
    }

    fn map_error(&self, fault: impl std::fmt::Display) -> Error {
        Error::Map { map: self.level.name.clone(), fault: fault.to_string() }
    }
}
