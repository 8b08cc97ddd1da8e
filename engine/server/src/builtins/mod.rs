//! The functions that the engine gives to game code.
//!
//! To add one, write a method of [`Game`] in the file for its subject and give it a line in the table here.
//! Those that need no server are in `temblor-builtins`.

mod effects;
mod engine;
mod entities;
mod files;
mod messages;
mod senses;
mod surfaces;

use glam::Vec3;
use temblor_builtins::{BY_NAME, Offer};
use temblor_movement::Space;
use temblor_net::{BeamKind, PointEffect};
use temblor_progs::{Edict, Entity, Program};

use self::entities::Test;
use crate::game::{Game, Outcome};

/// What the server adds to the shared builtins.
pub const OFFER: Offer = Offer {
    builtins: BUILTINS,
    extensions: &[
        "DP_QC_CHANGEPITCH",
        "DP_QC_COPYENTITY",
        "DP_QC_EDICT_NUM",
        "DP_QC_FINDCHAIN",
        "DP_QC_FINDCHAINFLAGS",
        "DP_QC_FINDCHAINFLOAT",
        "DP_QC_FINDFLAGS",
        "DP_QC_FINDFLOAT",
        "DP_QC_GETSURFACE",
        "DP_QC_TRACEBOX",
        "DP_QC_TRACETOSS",
        "DP_TE_STANDARDEFFECTBUILTINS",
        "FRIK_FILE",
        "FTE_QC_MULTICAST",
        "KRIMZON_SV_PARSECLIENTCOMMAND",
    ],
};

const EX_BPRINT: u32 = BY_NAME + 100;
const EX_SPRINT: u32 = BY_NAME + 101;
const EX_CENTERPRINT: u32 = BY_NAME + 102;
const EX_LOCALSOUND: u32 = BY_NAME + 103;
const EX_FINISHED: u32 = BY_NAME + 104;
const EX_FLAGS: u32 = BY_NAME + 105;
const EX_PATH: u32 = BY_NAME + 106;

/// Gives a program's builtins the numbers by which the server knows them.
pub fn bind(program: &mut Program) {
    // The rerelease's first version moved three prints.
    program.bind_builtins(|name, number| match (number, name) {
        (90, b"centerprint") | (91, b"bprint") | (92, b"sprint") => 0,
        _ => number,
    });
    OFFER.bind(program);
}

temblor_builtins::table! {
    const BUILTINS;
    pub fn run_builtin(game: Game<'_>, number) {
        2 "setorigin" => game.setorigin()?,
        3 "setmodel" => game.setmodel()?,
        4 "setsize" => game.setsize()?,
        8 "sound" => game.sound()?,
        10 "error" => game.error()?,
        11 "objerror" => game.objerror(),
        14 "spawn" => game.spawn().map(|edict| game.give_edict(edict))?,
        15 "remove" => game.edict_argument(0).map(|edict| game.remove(edict))?,
        16 "traceline" => game.traceline()?,
        17 "checkclient" => game.checkclient(),
        18 "find" => game.find()?,
        19 "precache_sound" | 76 "precache_sound2" => game.precache(Self::precache_sound)?,
        20 "precache_model" | 75 "precache_model2" => game.precache(Self::precache_model)?,
        21 "stuffcmd" => game.stuffcmd()?,
        22 "findradius" => game.findradius(),
        23 "bprint" | EX_BPRINT "ex_bprint" => game.bprint(),
        24 "sprint" | EX_SPRINT "ex_sprint" => game.sprint()?,
        28 "coredump" => game.machine.edicts.all().for_each(|edict| game.print_edict(edict)),
        31 "eprint" => game.edict_argument(0).map(|edict| game.print_edict(edict))?,
        32 "walkmove" => game.walkmove()?,
        34 "droptofloor" => game.droptofloor(),
        35 "lightstyle" => game.lightstyle(),
        40 "checkbottom" => game.checkbottom()?,
        41 "pointcontents" => game.give(game.contents_at(game.vector(0)).0 as f32),
        44 "aim" => game.aim()?,
        47 "nextent" => game.nextent()?,
        48 "particle" => game.particle(),
        49 "ChangeYaw" => game.turn(game.this()),
        52 "WriteByte" | 53 "WriteChar" => game.write(|writer, value: f32| _ = writer.u8(value as i32 as u8))?,
        54 "WriteShort" => game.write(|writer, value: f32| _ = writer.u16(value as i32 as u16))?,
        55 "WriteLong" => game.write(|writer, value: f32| _ = writer.i32(value as i32))?,
        56 "WriteCoord" => game.write(|writer, value| _ = writer.coord(value))?,
        57 "WriteAngle" => game.write(|writer, value| _ = writer.angle(value))?,
        58 "WriteString" => game.write_string()?,
        59 "WriteEntity" => game.write_entity()?,
        63 "changepitch" => game.changepitch()?,
        64 "tracetoss" => game.tracetoss()?,
        67 "movetogoal" => game.movetogoal()?,
        // These only tell the compiler what to pack.
        68 "precache_file" | 77 "precache_file2" => game.precache(|_, _| Ok(()))?,
        69 "makestatic" => game.makestatic()?,
        70 "changelevel" => game.changelevel(),
        72 "cvar_set" => game.run_shared(number).map(|()| game.follow_variables())?,
        73 "centerprint" | EX_CENTERPRINT "ex_centerprint" => game.centerprint()?,
        74 "ambientsound" => game.ambientsound(),
        78 "setspawnparms" => game.setspawnparms()?,
        // Each "no" has the rerelease's game code do as the original did.
        79 "finaleFinished" | EX_FINISHED "ex_finaleFinished" | EX_FLAGS "ex_CheckPlayerEXFlags"
            | EX_PATH "ex_walkpathtogoal" => game.give(0.0),
        80 "localsound" | EX_LOCALSOUND "ex_localsound" => game.localsound()?,
        82 "multicast" => game.multicast(game.vector(0), game.float(1) as i32)?,
        90 "tracebox" => game.tracebox()?,
        98 "findfloat" => game.find_next(Test::Value)?,
        99 "checkextension" => game.checkextension(number)?,
        110 "fopen" => game.fopen(),
        111 "fclose" => game.fclose(),
        112 "fgets" => game.fgets(),
        113 "fputs" => game.fputs(),
        232 "clientstat" => game.clientstat(),
        233 "globalstat" => game.globalstat(),
        280 "WriteFloat" => game.write(|writer, value| _ = writer.f32(value))?,
        335 "particleeffectnum" => game.particleeffectnum()?,
        336 "trailparticles" => game.trailparticles(),
        337 "pointparticles" => game.pointparticles(),
        353 "wasfreed" => game.give(game.is_free(game.edict_argument(0)?).into()),
        400 "copyentity" => game.copyentity()?,
        402 "findchain" => game.find_chain(Test::Text),
        403 "findchainfloat" => game.find_chain(Test::Value),
        418 "te_gunshot" => game.point_effect(PointEffect::Gunshot),
        419 "te_spike" => game.point_effect(PointEffect::Spike),
        420 "te_superspike" => game.point_effect(PointEffect::SuperSpike),
        421 "te_explosion" => game.point_effect(PointEffect::Explosion),
        422 "te_tarexplosion" => game.point_effect(PointEffect::TarExplosion),
        423 "te_wizspike" => game.point_effect(PointEffect::WizardSpike),
        424 "te_knightspike" => game.point_effect(PointEffect::KnightSpike),
        425 "te_lavasplash" => game.point_effect(PointEffect::LavaSplash),
        426 "te_teleport" => game.point_effect(PointEffect::Teleport),
        427 "te_explosion2" => game.colored_explosion(),
        428 "te_lightning1" => game.beam(BeamKind::Lightning1)?,
        429 "te_lightning2" => game.beam(BeamKind::Lightning2)?,
        430 "te_lightning3" => game.beam(BeamKind::Lightning3)?,
        431 "te_beam" => game.beam(BeamKind::Grapple)?,
        434 "getsurfacenumpoints" => game.give(game.ask_surface(|face| face.corner_count())?),
        435 "getsurfacepoint" => game.give_vector(game.ask_surface(|face| face.corner(game.float(2)))?),
        436 "getsurfacenormal" => game.give_vector(game.ask_surface(|face| face.normal())?),
        437 "getsurfacetexture" => game.ask_surface(|face| face.texture()).map(|name| game.machine.give_text(&name))?,
        438 "getsurfacenearpoint" => game.getsurfacenearpoint()?,
        439 "getsurfaceclippedpoint" => game.give_vector(game.ask_surface(|face| face.nearest_to(game.vector(2)))?),
        440 "clientcommand" => game.clientcommand()?,
        449 "findflags" => game.find_next(Test::Flags)?,
        450 "findchainflags" => game.find_chain(Test::Flags),
        459 "edict_num" => game.give_edict(game.machine.edicts.resolve(Entity(game.float(0) as u32))),
        512 "num_for_edict" => game.give(game.edict_argument(0)?.number().into()),
    } else {
        game.run_shared(number)
    }
}

impl Game<'_> {
    #[inline]
    fn run_shared(&mut self, number: u32) -> Outcome {
        self.level.library.run(number, self.machine, self.console)
    }

    fn float(&self, index: usize) -> f32 {
        self.machine.globals.argument(index)
    }

    fn vector(&self, index: usize) -> Vec3 {
        self.machine.globals.argument(index)
    }

    fn edict_argument(&self, index: usize) -> Outcome<Edict> {
        let entity: Entity = self.machine.globals.argument(index);
        self.machine
            .edicts
            .get(entity)
            .map_or_else(|| self.fail(format_args!("there is no entity {}", entity.0)), Ok)
    }

    /// Hands the string arguments from `first` on, as one translated text, to `act`.
    fn with_text<T>(&mut self, first: usize, act: impl FnOnce(&mut Self, &[u8]) -> T) -> T {
        let mut text = std::mem::take(&mut self.level.scratch.text);
        text.clear();
        let pieces = (first..self.machine.argument_count()).map(|index| self.machine.text_argument(index));
        self.level.translator.write(pieces, self.console, &mut text);
        self.machine.note_printing(text.len());
        let result = act(self, &text);
        self.level.scratch.text = text;
        result
    }

    /// QuakeC's `self`.
    fn this(&self) -> Edict {
        self.machine.edicts.resolve(self.machine.globals.this)
    }

    fn give(&mut self, value: f32) {
        self.machine.give(value);
    }

    fn give_vector(&mut self, value: Vec3) {
        self.machine.give(value);
    }

    fn give_edict(&mut self, edict: Edict) {
        self.machine.give(Entity::from(edict));
    }
}
