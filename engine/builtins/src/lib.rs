//! The QuakeC builtins that need no server: maths, strings and the console. Server and client code share them.
//!
//! A host lists its own builtins with [`table!`] and names them in an [`Offer`]. It binds a program with
//! [`Offer::bind`], and hands every number that is not its own to [`Library::run`].

mod autocvars;
mod engine;
mod math;
mod offer;
mod printf;
mod strings;
mod words;

use bstr::ByteSlice;
use temblor_console::{Console, Variables};
use temblor_progs::{Entity, Machine, RunError};

use crate::autocvars::Autocvars;
pub use crate::math::Axes;
pub use crate::offer::{BY_NAME, Offer};

/// A string that a builtin makes is cut to this many bytes.
pub const LONGEST_TEXT: usize = 16383;

type Outcome = Result<(), RunError>;

/// What the shared builtins keep from one call to the next. Each machine has its own.
#[derive(Debug)]
pub struct Library {
    pub random: fastrand::Rng,
    /// Keeps `random` from giving exactly 0 or 1.
    pub random_avoids_ends: bool,
    offer: &'static Offer,
    autocvars: Autocvars,
    /// What `tokenize` found last.
    words: Vec<words::Word>,
    /// How many variables `registercvar` has made.
    registered: usize,
    /// What `localcmd` has been given since the last line break.
    open_command: Vec<u8>,
    /// Where results are put together.
    text: Vec<u8>,
}

impl Library {
    /// Makes a variable for each of the program's `autocvar_` globals, and gives the globals their values.
    pub fn new(offer: &'static Offer, seed: u64, machine: &mut Machine, console: &mut Console) -> Self {
        Self {
            random: fastrand::Rng::with_seed(seed),
            random_avoids_ends: true,
            offer,
            autocvars: Autocvars::new(machine, &mut console.variables),
            words: Vec::new(),
            registered: 0,
            open_command: Vec::new(),
            text: Vec::new(),
        }
    }

    /// Runs a builtin. A number that it does not know is an error.
    #[inline]
    pub fn run(&mut self, number: u32, machine: &mut Machine, console: &mut Console) -> Outcome {
        Call { library: self, machine, console }.run(number)
    }

    /// Updates the `autocvar_` globals, if any variable has changed.
    pub fn follow_variables(&mut self, machine: &mut Machine, variables: &Variables) {
        self.autocvars.follow(machine, variables);
    }
}

/// One call of a builtin.
struct Call<'a> {
    library: &'a mut Library,
    machine: &'a mut Machine,
    console: &'a mut Console,
}

const FTOI: u32 = BY_NAME;
const ITOF: u32 = BY_NAME + 1;
const ARGC: u32 = BY_NAME + 2;
const STRCMP: u32 = BY_NAME + 3;
const STRTRIM: u32 = BY_NAME + 4;
const CROSSPRODUCT: u32 = BY_NAME + 5;
const CHECKBUILTIN: u32 = BY_NAME + 6;

table! {
    const SHARED;
    fn run(call: Call<'_>, number) {
        1 "makevectors" => call.makevectors(),
        6 "break" => return Err(call.machine.error("break statement")),
        7 "random" => call.random(),
        9 "normalize" => call.normalize(),
        10 "error" => return Err(call.error()),
        12 "vlen" => call.machine.give(call.machine.vector_argument(0).as_dvec3().length() as f32),
        13 "vectoyaw" => call.vectoyaw(),
        25 "dprint" => call.dprint(),
        26 "ftos" => call.ftos(),
        27 "vtos" => call.vtos(),
        29 "traceon" => call.machine.set_tracing(true),
        30 "traceoff" => call.machine.set_tracing(false),
        // Adding zero turns a negative zero, which `if` would take as true, into zero.
        36 "rint" => call.machine.give(call.float(0).round() + 0.0),
        37 "floor" => call.machine.give(call.float(0).floor()),
        38 "ceil" => call.machine.give(call.float(0).ceil()),
        43 "fabs" => call.machine.give(call.float(0).abs()),
        45 "cvar" => call.cvar(),
        46 "localcmd" => call.localcmd()?,
        51 "vectoangles" => call.vectoangles(),
        60 "sin" => call.unary(f64::sin),
        61 "cos" => call.unary(f64::cos),
        62 "sqrt" => call.unary(f64::sqrt),
        65 "etos" => call.give_shown(format_args!("entity {}", call.machine.globals.argument::<Entity>(0).0)),
        72 "cvar_set" => call.cvar_set(),
        81 "stof" => call.stof(),
        91 "randomvec" => call.randomvec(),
        93 "registercvar" => call.registercvar(),
        94 "min" => call.extreme(|best, other| other < best),
        95 "max" => call.extreme(|best, other| other > best),
        96 "bound" => call.bound(),
        97 "pow" => call.binary(f64::powf),
        99 "checkextension" => call.checkextension(),
        102 "anglemod" => call.unary(|degrees| degrees.rem_euclid(360.0)),
        114 "strlen" => call.machine.give(call.machine.text_argument(0).len() as f32),
        115 "strcat" => call.give_built(|machine, text| machine.join_arguments(0, text)),
        116 "substring" => call.substring(),
        117 "stov" => call.stov(),
        118 "strzone" => call.strzone()?,
        119 "strunzone" => call.machine.strings.release(call.machine.globals.argument(0)),
        218 "bitshift" => call.bitshift(),
        221 "strstrofs" => call.strstrofs(),
        222 "str2chr" => call.str2chr(),
        223 "chr2str" => call.chr2str(),
        224 "strconv" => call.strconv(),
        225 "strpad" => call.strpad(),
        226 "infoadd" => call.infoadd(),
        227 "infoget" => call.infoget(),
        228 "strncmp" | STRCMP "strcmp" => call.compare(|byte| byte),
        229 "strcasecmp" | 230 "strncasecmp" => call.compare(|byte| byte.to_ascii_lowercase()),
        245 "mod" => call.modulo(),
        294 "checkcommand" => call.checkcommand(),
        339 "print" => call.print(),
        432 "vectorvectors" => call.vectorvectors(),
        441 "tokenize" => call.tokenize(words::PUNCTUATION),
        442 "argv" => call.argv(),
        448 "cvar_string" => call.cvar_string(),
        471 "asin" => call.unary(f64::asin),
        472 "acos" => call.unary(f64::acos),
        473 "atan" => call.unary(f64::atan),
        474 "atan2" => call.binary(f64::atan2),
        475 "tan" => call.unary(f64::tan),
        479 "tokenizebyseparator" => call.tokenizebyseparator(),
        480 "strtolower" => call.map_text(u8::to_ascii_lowercase),
        481 "strtoupper" => call.map_text(u8::to_ascii_uppercase),
        484 "strreplace" => call.replace(|found, wanted| found == wanted),
        485 "strireplace" => call.replace(<[u8]>::eq_ignore_ascii_case),
        514 "tokenize_console" => call.tokenize(b""),
        515 "argv_start_index" => call.place_of_word(|place| place.start),
        516 "argv_end_index" => call.place_of_word(|place| place.end),
        532 "log" => call.log(),
        627 "sprintf" => call.sprintf(),
        FTOI "ftoi" => call.machine.give(call.float(0) as i32),
        ITOF "itof" => call.machine.give(call.machine.globals.argument::<i32>(0) as f32),
        ARGC "argc" => call.count_words(),
        STRTRIM "strtrim" => call.give_built(|machine, text| text.extend(machine.text_argument(0).trim_ascii())),
        CROSSPRODUCT "crossproduct" => call.crossproduct(),
        CHECKBUILTIN "checkbuiltin" => call.checkbuiltin(),
    } else {
        let name = call.machine.builtin_name().as_bstr();
        Err(call.machine.error(format_args!("this engine has no builtin #{number} ({name})")))
    }
}

impl Call<'_> {
    #[inline]
    fn float(&self, index: usize) -> f32 {
        self.machine.float_argument(index)
    }

    /// Gives the string that `build` writes.
    fn give_built(&mut self, build: impl FnOnce(&Machine, &mut Vec<u8>)) {
        let text = &mut self.library.text;
        text.clear();
        build(self.machine, text);
        text.truncate(LONGEST_TEXT);
        self.machine.give_text(text);
    }

    fn give_shown(&mut self, shown: impl std::fmt::Display) {
        self.give_built(|_, text| printf::show(text, shown));
    }
}
