//! What Tab does: it extends the word as far as it is certain, lists the choices, and then cycles through them.

use bstr::ByteSlice;
use temblor_console::{Args, NameKind, Source, quoted};

use crate::Host;
use crate::editor::Editor;

/// More choices than this are listed by name alone.
const MOST_WITH_HELP: usize = 40;

const TEXTURE_MODES: [&str; 6] = [
    "GL_LINEAR",
    "GL_LINEAR_MIPMAP_LINEAR",
    "GL_LINEAR_MIPMAP_NEAREST",
    "GL_NEAREST",
    "GL_NEAREST_MIPMAP_LINEAR",
    "GL_NEAREST_MIPMAP_NEAREST",
];

#[derive(Debug)]
struct Choice {
    word: String,
    help: String,
}

/// A word that could be completed in several ways.
#[derive(Debug)]
pub struct Completion {
    start: usize,
    choices: Vec<Choice>,
    current: Option<usize>,
}

impl Completion {
    /// Completes the word before the cursor. It lasts only if there is a choice to make.
    pub fn begin(editor: &mut Editor, host: &mut Host<'_>) -> Option<Self> {
        let typed = editor.before_cursor();
        let (command_start, start) = last_command_and_word(typed);
        let earlier = Args::parse(&typed[command_start..start], Source::Player);
        let prefix = typed[start..].trim_start_with(|c| c == '"').to_ascii_lowercase();
        let mut choices = choices_after(&earlier, host);
        choices.retain(|choice| choice.word.to_ascii_lowercase().as_bytes().starts_with(&prefix));
        choices.dedup_by(|a, b| a.word == b.word);

        let (first, range) = (choices.first()?.word.as_bytes(), start..typed.len());
        list(&choices, host);
        if choices.len() == 1 {
            editor.replace(range, &[as_word(first), vec![b' ']].concat());
            return None;
        }
        let shared = |choice: &Choice| {
            choice.word.bytes().zip(first).take_while(|(own, other)| own.eq_ignore_ascii_case(other)).count()
        };
        let mut certain = as_word(&first[..choices.iter().map(shared).min()?]);
        certain.pop_if(|last| *last == b'"');
        editor.replace(range, &certain);
        Some(Self { start, choices, current: None })
    }

    /// Puts the next choice in place of the word.
    pub fn cycle(&mut self, editor: &mut Editor, backward: bool) {
        let count = self.choices.len();
        let next = match backward {
            true => (self.current.unwrap_or(0) + count - 1) % count,
            false => self.current.map_or(0, |current| (current + 1) % count),
        };
        self.current = Some(next);
        editor
            .replace(self.start..editor.before_cursor().len(), &as_word(self.choices[next].word.as_bytes()));
    }
}

/// Where the last command of `line` starts, and where its last word does.
fn last_command_and_word(line: &[u8]) -> (usize, usize) {
    let (mut command, mut word, mut in_quotes) = (0, 0, false);
    for (next, byte) in (1..).zip(line) {
        match byte {
            b'"' => in_quotes = !in_quotes,
            b';' if !in_quotes => (command, word) = (next, next),
            b' ' if !in_quotes => word = next,
            _ => {}
        }
    }
    (command, word)
}

/// `text` as one word, in quotes only if it needs them.
fn as_word(text: &[u8]) -> Vec<u8> {
    let is_plain = |byte: &u8| byte.is_ascii_graphic() && !b"\";/".contains(byte);
    if text.iter().all(is_plain) { text.to_vec() } else { quoted(text).into() }
}

/// The words that may follow `earlier`.
fn choices_after(earlier: &Args, host: &Host<'_>) -> Vec<Choice> {
    let bare =
        |words: Vec<String>| words.into_iter().map(|word| Choice { word, help: String::new() }).collect();
    let files = &host.assets.files;
    match (earlier.text(0).to_ascii_lowercase().as_str(), earlier.count()) {
        ("", _) | ("bind" | "modbind" | "alias", 1) | ("find" | "apropos", 0) => names(host, None),
        ("toggle" | "cycle" | "inc" | "reset" | "set" | "seta", 0) => names(host, Some(NameKind::Variable)),
        ("unalias", 0) => names(host, Some(NameKind::Alias)),
        ("map" | "changelevel", 0) | ("record", 1) => bare(host.map_names()),
        ("playdemo" | "timedemo", 0) | ("startdemos", _) => bare(files.list("", "dem")),
        ("exec", 0) => bare(files.list("", "cfg").into_iter().map(|stem| stem + ".cfg").collect()),
        ("bind" | "modbind" | "unbind", 0) => (host.console.bindings.iter())
            .map(|(key, commands)| Choice { word: key.to_string(), help: commands.to_string() })
            .collect(),
        ("load" | "save", 0) => ((host.saves)().into_iter())
            .map(|save| Choice {
                help: temblor_console::plain_text(&save.level.unwrap_or_default().comment),
                word: save.name,
            })
            .collect(),
        ("gl_texturemode", 0) => bare(TEXTURE_MODES.map(String::from).into()),
        _ => Vec::new(),
    }
}

fn names(host: &Host<'_>, kind: Option<NameKind>) -> Vec<Choice> {
    let wanted = host.console.names().into_iter().filter(|name| kind.is_none_or(|kind| kind == name.kind));
    wanted
        .map(|name| match host.console.variables.find_text(&name.name) {
            Some(value) => Choice { help: format!("is \"{value}\". {}", name.help), word: name.name },
            None => Choice { word: name.name, help: name.help },
        })
        .collect()
}

fn list(choices: &[Choice], host: &mut Host<'_>) {
    let helpful = choices.len() <= MOST_WITH_HELP && choices.iter().any(|choice| !choice.help.is_empty());
    if helpful {
        host.console.print_line("");
        for choice in choices {
            host.console.print(format!("\x02{}", choice.word));
            host.console.print(format!(" {}\n", choice.help));
        }
    } else if choices.len() > 1 {
        let words: Vec<&str> = choices.iter().map(|choice| choice.word.as_str()).collect();
        host.console.print_line(format_args!("\n{}", words.join(" ")));
    }
}
