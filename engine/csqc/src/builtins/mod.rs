//! The builtins that only a client has. The rest come from `temblor-builtins`.

mod drawing;
mod entities;
mod game;
mod input;
mod pictures;

use temblor_builtins::{BY_NAME, Offer};
use temblor_net::Reader;
use temblor_progs::{Host, Machine, RunError, StackEntry, Str};

pub use self::drawing::Surface;
use crate::Context;
use crate::module::Module;

type Outcome<T = ()> = Result<T, RunError>;

/// The builtins that a program may call.
pub const OFFER: Offer = Offer { builtins: BUILTINS, extensions: &[] };

/// What an entry point has that the others lack.
pub enum Stage<'a> {
    Plain,
    Drawing(Surface<'a>),
    Reading(Reader<'a>),
}

/// One call of an entry point.
pub struct Call<'a> {
    pub module: &'a mut Module,
    pub context: Context<'a>,
    pub stage: Stage<'a>,
}

const CVAR: u32 = 45;
const GETPLAYERKEYFLOAT: u32 = BY_NAME + 200;
const SERVERKEYFLOAT: u32 = BY_NAME + 201;
const GETCURSORMODE: u32 = BY_NAME + 202;

temblor_builtins::table! {
    const BUILTINS;
    fn run(call: Call<'_>, number) {
        14 "spawn" => call.spawn()?,
        15 "remove" => call.remove(),
        18 "find" => call.find(),
        47 "nextent" => call.give_next(|_, _| true),
        177 "localsound" => call.localsound(),
        306 "R_BeginPolygon" => call.begin_polygon(),
        307 "R_PolygonVertex" => call.add_vertex()?,
        308 "R_EndPolygon" => call.end_polygon()?,
        315 "drawline" => call.drawline()?,
        316 "iscachedpic" => call.iscachedpic(),
        317 "precache_pic" => call.precache_pic(),
        318 "drawgetimagesize" => call.drawgetimagesize(),
        320 "drawcharacter" => call.drawcharacter()?,
        321 "drawrawstring" => call.drawrawstring()?,
        322 "drawpic" => call.drawpic()?,
        323 "drawfill" => call.drawfill()?,
        324 "drawsetcliparea" => call.drawsetcliparea(),
        325 "drawresetcliparea" => call.drawresetcliparea(),
        326 "drawstring" => call.drawstring()?,
        327 "stringwidth" => call.stringwidth(),
        328 "drawsubpic" => call.drawsubpic()?,
        330 "getstati" => call.getstati(),
        331 "getstatf" => call.getstatf(),
        332 "getstats" => call.getstats(),
        338 "cprint" => call.cprint(),
        340 "keynumtostring" => call.keynumtostring(),
        341 "stringtokeynum" => call.stringtokeynum(),
        342 "getkeybind" => call.getkeybind(),
        343 "setcursormode" => call.module.has_cursor = call.float(0) != 0.0,
        346 "setsensitivityscaler" => call.setsensitivityscaler(),
        348 "getplayerkeyvalue" => call.give_or_null(call.player_key()),
        349 "isdemo" => call.give_truth(call.context.status.demo),
        352 "registercommand" => call.registercommand(),
        353 "wasfreed" => call.wasfreed(),
        354 "serverkey" => call.give_or_null(call.server_key()),
        360 "readbyte" => call.read(|reader| reader.u8().map(f32::from))?,
        361 "readchar" => call.read(|reader| reader.i8().map(f32::from))?,
        362 "readshort" => call.read(|reader| reader.i16().map(f32::from))?,
        363 "readlong" => call.read(|reader| reader.i32().map(|long| long as f32))?,
        364 "readcoord" => call.read(Reader::coord)?,
        365 "readangle" => call.read(Reader::angle)?,
        366 "readstring" => call.readstring()?,
        367 "readfloat" => call.read(Reader::f32)?,
        368 "readentitynum" => call.read(|reader| reader.u16().map(f32::from))?,
        521 "findkeysforcommand" => call.findkeysforcommand(),
        GETPLAYERKEYFLOAT "getplayerkeyfloat" => call.give_number_in(call.player_key(), 2),
        SERVERKEYFLOAT "serverkeyfloat" => call.give_number_in(call.server_key(), 1),
        GETCURSORMODE "getcursormode" => call.give_truth(call.module.has_cursor),
    } else {
        let Module { library, machine, scale, .. } = &mut *call.module;
        // HUDs work out pixels from it, and know of no automatic scale.
        if number == CVAR && machine.text_argument(0) == b"scr_sbarscale" {
            machine.give(*scale);
            return Ok(());
        }
        library.run(number, machine, call.context.console)
    }
}

impl Host for Call<'_> {
    fn machine(&mut self) -> &mut Machine {
        &mut self.module.machine
    }

    fn builtin(&mut self, number: u32) -> Outcome {
        self.run(number)
    }

    fn trace(&mut self, place: &StackEntry) {
        self.context.console.print_line(place);
    }
}

impl Call<'_> {
    fn float(&self, index: usize) -> f32 {
        self.module.machine.float_argument(index)
    }

    fn optional_float(&self, index: usize) -> Option<f32> {
        (index < self.module.machine.argument_count()).then(|| self.float(index))
    }

    fn text(&self, index: usize) -> &[u8] {
        self.module.machine.text_argument(index)
    }

    fn give_truth(&mut self, truth: bool) {
        self.module.machine.give(f32::from(truth));
    }

    fn give_or_null(&mut self, text: Option<impl AsRef<[u8]>>) {
        match text {
            Some(text) => self.module.machine.give_text(text.as_ref()),
            None => self.module.machine.give(Str::default()),
        }
    }
}
