//! `temblor.cfg`: the player's own settings and bindings, as console commands.
//!
//! Only what this run changed is written, into the file as it is on disk by then. So lines that the player added,
//! and changes made by another running copy, are kept.

use std::collections::{BTreeMap, BTreeSet};

use bstr::BString;
use temblor_assets::{AssetError, UserFolder};
use temblor_console::{Args, Console, Key, Source, split_commands};
use temblor_formats::text;

/// The file's name in the user folder.
pub const NAME: &str = "temblor.cfg";
const HEADING: &str = "// Temblor's settings. Lines that you add are kept.";

/// The file, and the settings as they were when it was last read or written.
#[derive(Debug)]
pub struct SettingsFile {
    folder: UserFolder,
    known: BTreeSet<BString>,
}

impl SettingsFile {
    pub fn new(folder: UserFolder) -> Self {
        Self { folder, known: BTreeSet::new() }
    }

    /// The file's text, if there is one.
    pub fn read(&self) -> Result<Option<Vec<u8>>, AssetError> {
        let text = self.folder.read(NAME)?;
        text.as_deref().map(text::checked).transpose().map_err(AssetError::format(NAME))?;
        Ok(text)
    }

    /// Notes that the console's settings are those of the file.
    pub fn mark_loaded(&mut self, console: &Console) {
        self.known = console.chosen_settings().into_iter().collect();
    }

    /// Writes what has changed, if anything has. After a failure the next call tries again.
    pub fn store(&mut self, console: &Console) -> Result<(), AssetError> {
        let current: BTreeSet<BString> = console.chosen_settings().into_iter().collect();
        if current == self.known {
            return Ok(());
        }
        let changed: BTreeSet<Vec<u8>> =
            current.symmetric_difference(&self.known).map(|line| subject(line)).collect();
        self.folder.update(NAME, |on_disk| {
            let on_disk = on_disk.unwrap_or_else(|| HEADING.into());
            let mut text =
                without_lines_on(&changed, text::checked(&on_disk).map_err(AssetError::format(NAME))?);
            current.difference(&self.known).for_each(|line| text.extend(line.iter().chain(b"\n")));
            Ok(text)
        })?;
        self.known = current;
        Ok(())
    }
}

/// `text` without the lines that do nothing but set one of `subjects`, and ready for more.
fn without_lines_on(subjects: &BTreeSet<Vec<u8>>, text: &[u8]) -> Vec<u8> {
    // By where they start, which tells them from what only looks like them inside a comment.
    let commands: BTreeMap<_, _> =
        split_commands(text).into_iter().map(|command| (command.as_ptr(), command)).collect();
    let is_replaced = |line: &[u8]| {
        let command = commands.get(&line.as_ptr()).filter(|command| subjects.contains(&subject(command)));
        let rest = command.and_then(|command| line.strip_prefix(*command));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(b"//"))
    };
    let lines = text::lines(text).filter(|line| !is_replaced(line));
    let mut kept: Vec<u8> = lines.flat_map(|line| line.iter().chain(b"\n")).copied().collect();
    // A comment that was left open would swallow all that follows.
    if split_commands(&kept).len() == split_commands(&[&kept[..], b"more"].concat()).len() {
        kept.extend(b"*/\n");
    }
    kept
}

/// The key or variable that `command` sets.
fn subject(command: &[u8]) -> Vec<u8> {
    let args = Args::parse(command, Source::Player);
    match &args.name().to_ascii_lowercase()[..] {
        b"bind" | b"modbind" | b"unbind" => {
            Key::parse(args.bytes(1)).map(|key| format!("bind {key}").into()).unwrap_or_default()
        }
        b"set" | b"seta" => args.bytes(1).to_ascii_lowercase(),
        variable => variable.to_vec(),
    }
}

#[cfg(test)]
mod tests {
    use bstr::ByteSlice;

    use super::*;

    fn run(console: &mut Console, text: impl AsRef<[u8]>) {
        console.queue(text);
        assert_eq!(console.next_command(), None);
    }

    fn start(folder: &UserFolder) -> (Console, SettingsFile) {
        let (mut console, mut file) = (Console::default(), SettingsFile::new(folder.clone()));
        run(&mut console, file.read().unwrap().unwrap_or_default());
        file.mark_loaded(&console);
        (console, file)
    }

    #[test]
    fn two_running_copies_and_the_players_own_lines_all_survive() {
        let home = tempfile::tempdir().unwrap();
        let folder = UserFolder::new(home.path());
        let by_hand =
            "\u{feff}// mine\r\nVIEWSIZE 110\r\nbind X \"a; b\"\r\nbind y a; alias z b\r\nseta future 1";
        folder.write(NAME, by_hand.as_bytes()).unwrap();
        let [(mut first, mut first_file), (mut second, mut second_file)] = [(); 2].map(|()| start(&folder));
        run(&mut first, "reset viewsize; bind x c");
        run(&mut second, "_cl_name \"A B\"; bind y d");
        first_file.store(&first).unwrap();
        second_file.store(&second).unwrap();

        let expected = "// mine\nbind y a; alias z b\nseta future 1\nbind \"x\" \"c\"\nbind \"y\" \"d\"\nseta \"_cl_name\" \"A B\"\n";
        assert_eq!(folder.read(NAME).unwrap().unwrap().as_bstr(), expected);
        assert_eq!(start(&folder).0.bindings.get(Key::from_char('y').unwrap()).unwrap(), "d");
    }

    #[test]
    fn a_change_takes_out_only_its_own_line_however_the_file_was_typed() {
        for (before, kept) in [
            ("viewsize 110\rbind x a\r", "bind x a\n"),
            ("\t viewsize\t110  // größer\r\n\r\n_cl_name Zoë", "\n_cl_name Zoë\n"),
            ("/*\nviewsize 90\n*/\nviewsize 110", "/*\nviewsize 90\n*/\n"),
            ("viewsize 110 /* and\nso on", "viewsize 110 /* and\nso on\n*/\n"),
        ] {
            let home = tempfile::tempdir().unwrap();
            let folder = UserFolder::new(home.path());
            folder.write(NAME, before.as_bytes()).unwrap();
            let (mut console, mut file) = start(&folder);
            run(&mut console, "viewsize 50");
            file.store(&console).unwrap();
            let after = folder.read(NAME).unwrap().unwrap();
            assert_eq!(after.as_bstr(), format!("{kept}seta \"viewsize\" \"50\"\n"));
            assert_eq!(start(&folder).0.variables.find_number("viewsize"), Some(50.0));
        }
    }

    #[test]
    fn nothing_is_written_until_something_changes() {
        let home = tempfile::tempdir().unwrap();
        let folder = UserFolder::new(home.path());
        let (console, mut file) = start(&folder);
        file.store(&console).unwrap();
        assert!(folder.names().is_empty());
    }
}
