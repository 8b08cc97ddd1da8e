//! Which builtins and extensions there are, by number and by name.

use bstr::ByteSlice;
use temblor_progs::Program;

use crate::SHARED;

/// Builtins that have only a name take numbers from here up, which no engine uses. A host's start 100 higher.
pub const BY_NAME: u32 = 1 << 20;

/// The extensions that the shared builtins and the console give in full.
const EXTENSIONS: &[&str] = &[
    "DP_CON_SET",
    "DP_CON_SETA",
    "DP_QC_ASINACOSATANATAN2TAN",
    "DP_QC_CVAR_STRING",
    "DP_QC_ETOS",
    "DP_QC_LOG",
    "DP_QC_MINMAXBOUND",
    "DP_QC_MULTIPLETEMPSTRINGS",
    "DP_QC_RANDOMVEC",
    "DP_QC_SINCOSSQRTPOW",
    "DP_QC_SPRINTF",
    "DP_QC_STRING_CASE_FUNCTIONS",
    "DP_QC_STRREPLACE",
    "DP_QC_TOKENIZE_CONSOLE",
    "DP_QC_TOKENIZEBYSEPARATOR",
    "DP_QC_VECTORVECTORS",
    "DP_REGISTERCVAR",
    "DP_SV_PRINT",
    "EXT_BITSHIFT",
    // Without this one, old versions of Arcane Dimensions take a faulty path that was meant for DarkPlaces.
    "FTE_QC_CHECKCOMMAND",
    "FTE_QC_CROSSPRODUCT",
    "FTE_STRINGS",
    "ZQ_QC_STRINGS",
];

/// What a host adds to the shared builtins.
#[derive(Debug)]
pub struct Offer {
    /// Numbers and names, as [`table!`](crate::table) lists them.
    pub builtins: &'static [(u32, &'static str)],
    /// The names for which `checkextension` says yes.
    pub extensions: &'static [&'static str],
}

impl Offer {
    /// Gives each builtin that is declared as `#0` the number that goes with its name.
    pub fn bind(&self, program: &mut Program) {
        program.bind_builtins(|name, number| {
            let is_named = |(_, known): &(u32, &str)| name.eq_ignore_ascii_case(known.as_bytes());
            if number == 0 { self.all_builtins().find(is_named).map_or(0, |found| found.0) } else { number }
        });
    }

    /// The number and name of each builtin that a bound program has a call to, and that is not there.
    pub fn lacking(&self, program: &Program) -> Vec<(u32, String)> {
        let named = |function| Some((program.builtin_number(function)?, program.function_name(function)));
        let called = program.called_builtins().into_iter().filter_map(named);
        let absent = called.filter(|(number, _)| !self.has(*number));
        absent.map(|(number, name)| (number, name.to_str_lossy().into())).collect()
    }

    pub(crate) fn has(&self, number: u32) -> bool {
        self.all_builtins().any(|(known, _)| known == number)
    }

    /// The host's builtins, then the shared ones.
    pub fn all_builtins(&self) -> impl Iterator<Item = (u32, &'static str)> {
        self.builtins.iter().chain(SHARED).copied()
    }

    /// The host's extensions, then the shared ones.
    pub fn all_extensions(&self) -> impl Iterator<Item = &'static str> {
        self.extensions.iter().chain(EXTENSIONS).copied()
    }
}

/// Makes, from one list, a constant for [`Offer::builtins`] and the method that runs those builtins.
///
/// ```
/// struct Hud { frames: u32 }
/// temblor_builtins::table! {
///     const BUILTINS;
///     fn run(hud: Hud, number) {
///         300 "clearscene" | 304 "renderscene" => hud.frames += 1,
///     } else {
///         Ok(()) // A real host calls `Library::run` here.
///     }
/// }
/// assert_eq!(BUILTINS, [(300, "clearscene"), (304, "renderscene")]);
/// ```
#[macro_export]
macro_rules! table {
    (
        const $names:ident;
        $visibility:vis fn $method:ident($host:ident: $type:ty, $wanted:ident) {
            $($number:tt $name:literal $(| $other:tt $alias:literal)* => $action:expr,)*
        } else $otherwise:block
    ) => {
        const $names: &[(u32, &str)] = &[$(($number, $name), $(($other, $alias),)*)*];

        impl $type {
            #[inline]
            $visibility fn $method(&mut self, $wanted: u32) -> Result<(), ::temblor_progs::RunError> {
                let $host = self;
                match $wanted {
                    $($number $(| $other)* => $action,)*
                    _ => return $otherwise,
                }
                Ok(())
            }
        }
    };
}
