//! Reads and checks a version 6 `progs.dat`.
//!
//! The file is little-endian. Its header is a version, a checksum of the shared globals and fields, an offset
//! and count for each of six tables, and the number of words in an edict. The tables are:
//!
//! | Table | Bytes | Record |
//! |---|---|---|
//! | statements | 8 | opcode and three operands, 16 bits each |
//! | global and field definitions | 8 | type (bit 15: saved) and offset, 16 bits each; name |
//! | functions | 36 | first statement (negative: builtin), first local, local count, unused, name, file, parameter count, eight parameter sizes |
//! | strings | 1 | NUL-ended text |
//! | globals | 4 | initial value |

use std::collections::BTreeSet;
use std::num::NonZeroU8;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::Zeroable;
use rustc_hash::FxHashMap;

use crate::calls::SMALL;
use crate::decode;
use crate::definitions::Definitions;
use crate::fusions::LONGEST_FUSION;
use crate::interpret::{BURST, Instruction};
use crate::layout::{ARGUMENTS, FIELD_WORDS, SYSTEM_START, SYSTEM_WORDS};
use crate::lines::Lines;
use crate::strings::Table;
use crate::{Definition, Function, Kind, LoadError, StackEntry};

const VERSION: u32 = 6;
const QUAKE_CHECKSUM: u32 = 5927;
/// Operands and offsets have 16 bits.
pub(crate) const ADDRESSABLE: usize = 1 << 16;

/// What calling a function does.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Body {
    Null,
    Builtin(u32),
    Code(Routine),
}

/// A function written in QuakeC.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Routine {
    pub start: u32,
    pub locals: Locals,
    /// The global that each word of its parameters is passed in.
    pub sources: [Option<NonZeroU8>; 24],
}

impl Routine {
    #[inline(always)]
    pub fn is_small(&self) -> bool {
        usize::from(self.locals.count) <= SMALL
    }
}

/// The globals that hold a function's parameters, and then its other locals.
#[derive(Debug, Clone, Copy, Zeroable)]
#[repr(align(4))]
pub(crate) struct Locals {
    pub first: u16,
    pub count: u16,
}

impl Locals {
    pub fn range(self) -> Range<usize> {
        self.first.into()..usize::from(self.first) + usize::from(self.count)
    }
}

/// How large a program is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Counts {
    pub functions: usize,
    pub statements: usize,
    pub global_words: usize,
    pub edict_words: usize,
}

/// A checked `progs.dat`, decoded and ready to run.
#[derive(Debug)]
pub struct Program {
    pub(crate) code: Vec<Instruction>,
    /// As in the file, to be decoded again for tracing and profiling.
    pub(crate) statements: Vec<[u8; 8]>,
    pub(crate) lines: Lines,
    pub(crate) bodies: Vec<Body>,
    pub(crate) strings: Arc<Table>,
    pub(crate) initial_globals: Vec<u32>,
    pub(crate) edict_words: usize,
    /// Each function's name and file, as offsets in `strings`.
    labels: Arc<Vec<[u32; 2]>>,
    functions: FxHashMap<Vec<u8>, Function>,
    globals: Arc<Definitions>,
    fields: Arc<Definitions>,
}

impl Program {
    /// Reads the bytes of a `progs.dat`.
    pub fn parse(file: &[u8]) -> Result<Self, LoadError> {
        let header: [u32; 15] = words_of(file.get(..60).ok_or(LoadError::Truncated("header's fields"))?);
        match header {
            [VERSION, QUAKE_CHECKSUM, ..] => {}
            [VERSION, checksum, ..] => return Err(LoadError::Checksum(checksum)),
            [version, ..] => return Err(LoadError::Version(version)),
        }
        let statements = table::<8>(file, &header[2..], "statements")?;
        let functions = table::<36>(file, &header[8..], "functions")?;
        let strings = Table::new(table::<1>(file, &header[10..], "strings")?.as_flattened());
        let values = table::<4>(file, &header[12..], "globals")?;
        // No statement can name any beyond these.
        let values = &values[..values.len().min(ADDRESSABLE)];
        let global_words = counted("globals", values.len(), SYSTEM_START + SYSTEM_WORDS)?;
        let edict_words = counted("fields", header[14] as usize, FIELD_WORDS)?;

        let globals = table(file, &header[4..], "global definitions")?;
        let fields = table(file, &header[6..], "field definitions")?;
        let mut program = Self {
            code: decode::decode(statements, LONGEST_FUSION),
            statements: statements.to_vec(),
            lines: Lines::new(&header),
            bodies: Vec::new(),
            labels: Arc::default(),
            functions: FxHashMap::default(),
            globals: Definitions::read(globals, &strings, global_words).into(),
            fields: Definitions::read(fields, &strings, edict_words).into(),
            strings: Arc::new(strings),
            initial_globals: values.iter().map(|&value| u32::from_le_bytes(value)).collect(),
            edict_words,
        };
        Arc::make_mut(&mut program.fields).flag_whole_fields();
        functions.iter().for_each(|record| program.add_function(record));
        Ok(program)
    }

    fn add_function(&mut self, record: &[u8; 36]) {
        let [start, _, _, _, name_at, file_at] = words_of(record);
        let name = self.strings.name(name_at);
        let body = match start as i32 {
            _ if self.bodies.is_empty() => Body::Null,
            number @ ..=0 => Body::Builtin(number.unsigned_abs()),
            // As in the peers, one that is out of range is a fault only if it is called.
            _ => self.routine(record).map_or(Body::Null, Body::Code),
        };
        self.functions.entry(name.to_vec()).or_insert(Function(self.bodies.len() as u32));
        self.bodies.push(body);
        Arc::make_mut(&mut self.labels).push([name_at, file_at]);
    }

    fn routine(&self, record: &[u8; 36]) -> Option<Routine> {
        let [start, first_local, locals, _, _, _, parameters] = words_of(record);
        // A negative count marks a variadic function, to which nothing is copied.
        let mut passed = (0..parameters as i32).zip(&record[28..]).flat_map(|(index, &size)| {
            let first = ARGUMENTS as u8 + index as u8 * 3;
            first..first + size.min(3)
        });
        // The parameters are locals, whatever the record says.
        let count = locals.max(passed.clone().count() as u32);
        let locals = Locals { first: first_local.try_into().ok()?, count: count.try_into().ok()? };
        let sources = std::array::from_fn(|_| passed.next().and_then(NonZeroU8::new));
        let is_in_range = (start as usize) < self.code.len() - BURST && locals.range().end <= ADDRESSABLE;
        is_in_range.then_some(Routine { start, locals, sources })
    }

    /// Shares what it takes to put values into words, and leaves out the functions.
    pub(crate) fn without_code(&self) -> Self {
        Self {
            code: Vec::new(),
            statements: Vec::new(),
            lines: Lines::default(),
            bodies: Vec::new(),
            strings: self.strings.clone(),
            initial_globals: Vec::new(),
            edict_words: self.edict_words,
            labels: self.labels.clone(),
            functions: FxHashMap::default(),
            globals: self.globals.clone(),
            fields: self.fields.clone(),
        }
    }

    /// Lets the host renumber builtins, given each one's name and number. One declared as `#0` has number 0.
    pub fn bind_builtins(&mut self, bind: impl Fn(&[u8], u32) -> u32) {
        for (body, [name, _]) in self.bodies.iter_mut().zip(self.labels.iter()) {
            if let Body::Builtin(number) = body {
                *number = bind(self.strings.name(*name), *number);
            }
        }
    }

    /// The offset of the float field `name`, which is added if the game code has no field of that name.
    pub fn require_float_field(&mut self, name: &str) -> usize {
        let known = self.field(name.as_bytes());
        if let Some(field) = known.filter(|field| field.kind == Kind::Float) {
            return field.offset;
        }
        let offset = self.edict_words;
        self.edict_words += 1;
        // If the name has another type, the engine gets a word of its own, which stays zero.
        if known.is_none() {
            Arc::make_mut(&mut self.fields)
                .add(name.as_bytes(), Definition { kind: Kind::Float, offset, saved: true });
        }
        offset
    }

    /// The function called `name`.
    pub fn function(&self, name: &[u8]) -> Option<Function> {
        self.functions.get(name).copied().filter(|function| function.is_set())
    }

    /// A function's name; empty if it is null or wild.
    pub fn function_name(&self, function: Function) -> &[u8] {
        self.labels.get(function.0 as usize).map_or(&[], |&[name, _]| self.strings.name(name))
    }

    /// The number of the builtin that a function stands for, if it is one.
    pub fn builtin_number(&self, function: Function) -> Option<u32> {
        if let Body::Builtin(number) = *self.bodies.get(function.0 as usize)? { Some(number) } else { None }
    }

    /// The builtins that the code calls directly, each once. It may never come to those calls.
    pub fn called_builtins(&self) -> Vec<Function> {
        let callees = self.statements.iter().filter_map(decode::callee);
        let numbers: BTreeSet<u32> =
            callees.filter_map(|global| self.initial_globals.get(global).copied()).collect();
        numbers
            .into_iter()
            .map(Function)
            .filter(|&function| self.builtin_number(function).is_some())
            .collect()
    }

    /// How large it is.
    pub fn counts(&self) -> Counts {
        Counts {
            functions: self.bodies.len(),
            statements: self.statements.len(),
            global_words: self.initial_globals.len(),
            edict_words: self.edict_words,
        }
    }

    /// Where a statement of a function is in the source.
    pub(crate) fn place(&self, function: Function, statement: usize) -> StackEntry {
        let [name, file] = self.labels.get(function.0 as usize).copied().unwrap_or_default();
        StackEntry {
            file: self.strings.name(file).into(),
            function: self.strings.name(name).into(),
            statement,
            line: self.lines.of(statement),
        }
    }

    /// The global called `name`.
    pub fn global(&self, name: &[u8]) -> Option<Definition> {
        self.globals.get(name)
    }

    /// The field called `name`.
    pub fn field(&self, name: &[u8]) -> Option<Definition> {
        self.fields.get(name)
    }

    /// All named globals, in the compiler's order.
    pub fn globals(&self) -> impl Iterator<Item = (&[u8], Definition)> {
        self.globals.iter()
    }

    /// All named fields, in the compiler's order.
    pub fn fields(&self) -> impl Iterator<Item = (&[u8], Definition)> {
        self.fields.iter()
    }
}

/// The first `N` words of a record that is long enough.
pub(crate) fn words_of<const N: usize>(record: &[u8]) -> [u32; N] {
    let (words, _) = record.as_chunks();
    std::array::from_fn(|index| u32::from_le_bytes(words[index]))
}

/// The records whose offset and count are the first two words of `place`.
fn table<'a, const N: usize>(
    file: &'a [u8],
    place: &[u32],
    what: &'static str,
) -> Result<&'a [[u8; N]], LoadError> {
    let rest = file.get(place[0] as usize..).unwrap_or_default();
    rest.as_chunks().0.get(..place[1] as usize).ok_or(LoadError::Truncated(what))
}

fn counted(what: &'static str, count: usize, least: usize) -> Result<usize, LoadError> {
    if (least..=ADDRESSABLE).contains(&count) { Ok(count) } else { Err(LoadError::Count(what, count)) }
}
