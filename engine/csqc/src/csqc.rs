//! The engine's ways into the program.

use bstr::ByteSlice;
use temblor_canvas::{Painter, Vec2};
use temblor_client::{CenterPrint, Intermission, News};
use temblor_console::{Console, Key};
use temblor_net::Reader;

use crate::builtins::{Call, Stage, Surface};
use crate::load::find_program;
use crate::module::Argument::{Float, Text, Vector};
use crate::module::{Argument, Entry, Module};
use crate::{Context, keys};

/// What `CSQC_Init` is told of the interface that it has: 0 is the simple one.
const API_LEVEL: f32 = 0.0;
/// A longer line is handed over in parts.
const MAX_PRINTED_LINE: usize = 1023;
/// The levels of a print: anything but chat, and chat.
const PRINT_LEVELS: [f32; 2] = [2.0, 3.0];

/// One frame, as the program is to see it.
#[derive(Debug, Clone, Copy)]
pub struct Screen {
    /// The window's size in pixels.
    pub size: Vec2,
    /// Pixels to one of the program's units.
    pub scale: f32,
    /// Real seconds since the last frame.
    pub seconds: f32,
    /// Whether the player is asking for the scores.
    pub scores_held: bool,
    /// Whether a menu is where the scores would be.
    pub has_menu: bool,
}

/// Something that the player has done.
#[derive(Debug, Clone, Copy)]
pub enum Input {
    /// A key or button has gone down.
    Press(Key),
    /// One has gone up.
    Release(Key),
    /// A character has been typed.
    Text(char),
    /// The grabbed mouse has moved by this much.
    Motion(Vec2),
    /// The free pointer is at this pixel.
    Pointer(Vec2),
}

/// The mod's client program, while there is one.
#[derive(Default)]
pub struct Csqc {
    module: Option<Box<Module>>,
}

impl Csqc {
    /// Whether a program is running, and so replaces the status bar.
    pub fn draws_hud(&self) -> bool {
        self.module.is_some()
    }

    /// Whether it also replaces the ranking and the tally at the end of a level.
    pub fn draws_scores(&self) -> bool {
        self.has(Entry::DrawScores)
    }

    /// Whether it has asked for a free pointer.
    pub fn has_cursor(&self) -> bool {
        self.module.as_ref().is_some_and(|module| module.has_cursor)
    }

    /// What it has asked for the mouse's speed to be multiplied by.
    pub fn sensitivity(&self) -> f32 {
        self.module.as_ref().map_or(1.0, |module| module.sensitivity)
    }

    /// What it last put in the middle of the screen.
    pub fn center_print(&self) -> Option<&CenterPrint> {
        self.module.as_ref()?.center_print.as_ref()
    }

    /// The sounds that it has played since the last call, without `sound/`.
    pub fn take_sounds(&mut self) -> impl Iterator<Item = String> {
        self.module.iter_mut().flat_map(|module| module.sounds.drain(..))
    }

    /// Passes on what the server has said, and says whether the program has dealt with it.
    pub fn hear(&mut self, news: News<'_, '_>, context: &mut Context<'_>) -> bool {
        match news {
            News::Level => self.start(context),
            News::Event(reader) => self.read_event(reader, context),
            News::Print(text) => self.print(text, context),
            News::CenterPrint(text) => self.ask(Entry::CenterPrint, &[Text(text)], context),
            News::Damage { armor, blood, from } => {
                self.ask(Entry::Damage, &[Float(armor.into()), Float(blood.into()), Vector(from)], context)
            }
        }
    }

    /// Ends the program, as the level has ended.
    pub fn shut_down(&mut self, context: &mut Context<'_>) {
        self.ask(Entry::Shutdown, &[], context);
        self.unload(context.console);
    }

    /// Draws the HUD and the scores; or, at the end of a level, the scores alone.
    pub fn draw(&mut self, painter: &mut Painter<'_>, screen: Screen, context: &mut Context<'_>) {
        let Some(module) = &mut self.module else { return };
        (module.frame_seconds, module.scale) = (screen.seconds, screen.scale);
        let arguments = [Vector((screen.size / screen.scale).extend(0.0)), Float(screen.scores_held.into())];
        let intermission = context.status.intermission;
        let has_scores = !screen.has_menu && matches!(intermission, None | Some(Intermission::Tally));
        for (entry, is_due) in [(Entry::DrawHud, intermission.is_none()), (Entry::DrawScores, has_scores)] {
            if is_due {
                let surface = Surface::new(painter.transformed(Vec2::ZERO, screen.scale));
                self.call(entry, &arguments, Stage::Drawing(surface), context, |_| ());
            }
        }
    }

    /// Runs a command that the program has registered, and says whether it knew it.
    pub fn command(&mut self, line: &[u8], context: &mut Context<'_>) -> bool {
        self.ask(Entry::ConsoleCommand, &[Text(line)], context)
    }

    /// Shows `input` to the program, and says whether it has used it up.
    pub fn input(&mut self, input: Input, context: &mut Context<'_>) -> bool {
        let Some(module) = self.module.as_ref().filter(|_| self.has(Entry::InputEvent)) else { return false };
        let (kind, [x, y]) = match input {
            Input::Press(key) => (0.0, [keys::number_of(key), 0.0]),
            Input::Text(character) => (0.0, [0.0, u32::from(character) as f32]),
            Input::Release(key) => (1.0, [keys::number_of(key), 0.0]),
            Input::Motion(by) => (2.0, by.into()),
            Input::Pointer(pixel) => (3.0, (pixel / module.scale).into()),
        };
        self.ask(Entry::InputEvent, &[kind, x, y, 0.0].map(Float), context)
    }

    fn start(&mut self, context: &mut Context<'_>) -> bool {
        self.shut_down(context);
        self.module = find_program(context).map(|program| Box::new(Module::new(program, context)));
        self.ask(Entry::Init, &[Float(API_LEVEL), Text(b"Temblor"), Float(engine_version())], context);
        self.draws_hud()
    }

    fn read_event(&mut self, reader: &mut Reader<'_>, context: &mut Context<'_>) -> bool {
        let rest = reader.rest();
        let unread =
            self.call(Entry::Event, &[], Stage::Reading(reader.clone()), context, |call| call.unread());
        unread.map(|unread| *reader = Reader::new(&rest[rest.len() - unread..], reader.protocol())).is_some()
    }

    /// Game code prints a line in pieces, and the program gets it whole.
    fn print(&mut self, text: &[u8], context: &mut Context<'_>) -> bool {
        if !self.has(Entry::Print) {
            return false;
        }
        for piece in text.split_inclusive(|byte| b"\r\n".contains(byte)) {
            let Some(module) = &mut self.module else {
                context.console.print(piece);
                continue;
            };
            module.open_line.extend_from_slice(piece);
            if matches!(piece.last_byte(), Some(b'\r' | b'\n')) || module.open_line.len() >= MAX_PRINTED_LINE
            {
                let line = std::mem::take(&mut module.open_line);
                self.ask(
                    Entry::Print,
                    &[Text(&line), Float(PRINT_LEVELS[usize::from(line[0] == 1)])],
                    context,
                );
            }
        }
        true
    }

    fn has(&self, entry: Entry) -> bool {
        self.module.as_ref().is_some_and(|module| module.function(entry).is_some())
    }

    /// Whether the program has `entry`, and that returns true.
    fn ask(&mut self, entry: Entry, arguments: &[Argument<'_>], context: &mut Context<'_>) -> bool {
        let is_true = |call: &Call<'_>| call.module.machine.globals.result::<f32>() != 0.0;
        self.call(entry, arguments, Stage::Plain, context, is_true).unwrap_or(false)
    }

    /// Runs `entry`, and then `conclude`, unless the program lacks it or fails.
    fn call<T>(
        &mut self,
        entry: Entry,
        arguments: &[Argument<'_>],
        stage: Stage<'_>,
        context: &mut Context<'_>,
        conclude: impl FnOnce(&Call<'_>) -> T,
    ) -> Option<T> {
        let module = self.module.as_deref_mut()?;
        let function = module.function(entry)?;
        module.brief(arguments, context);
        let Context { status, console, assets, gallery } = context;
        let mut call =
            Call { module, stage, context: Context { status, console, assets, gallery: *gallery } };
        let outcome = temblor_progs::execute(&mut call, function).map(|()| conclude(&call));
        module.library.end_command(console);
        if let Err(fault) = &outcome {
            console.print_line(format_args!(
                "CSQC error: {fault}\nThe built-in HUD takes over until the next map"
            ));
            self.unload(console);
        }
        outcome.ok()
    }

    fn unload(&mut self, console: &mut Console) {
        if let Some(module) = self.module.take() {
            console.print(module.open_line);
            console.forget_game_commands();
        }
    }
}

/// 1.2.3 is 10203.
fn engine_version() -> f32 {
    let parts =
        [env!("CARGO_PKG_VERSION_MAJOR"), env!("CARGO_PKG_VERSION_MINOR"), env!("CARGO_PKG_VERSION_PATCH")];
    parts.iter().fold(0.0, |version, part| version * 100.0 + part.parse().unwrap_or(0.0))
}
