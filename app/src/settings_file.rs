//! `temblor.cfg`: the player's own settings and bindings, as console commands.
//!
//! Only what this run changed is written, into the file as it is on disk by then. So lines that the player added,
//! and changes made by another running copy, are kept.

use std::collections::BTreeSet;

use bstr::{BString, ByteSlice};
use temblor_assets::{AssetError, UserFolder};
use temblor_console::{Args, Console, Key, Source};
use temblor_formats::text::without_bom;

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
        self.folder.read(NAME)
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
        let on_disk = self.read()?.unwrap_or_else(|| HEADING.into());
        let kept = without_bom(&on_disk).lines().filter(|line| !changed.contains(&subject(line)));
        let lines = kept.chain(current.difference(&self.known).map(|line| line.as_slice()));
        self.folder.write(NAME, &lines.flat_map(|line| [line, b"\n"]).collect::<Vec<&[u8]>>().concat())?;
        self.known = current;
        Ok(())
    }
}

/// The key or variable that `line` sets. It is empty for a line that does more than one thing.
fn subject(line: &[u8]) -> Vec<u8> {
    let args = Args::parse(line, Source::Player);
    let more_commands = line.split_str("\"").step_by(2).any(|unquoted| unquoted.contains(&b';'));
    match &args.name().to_ascii_lowercase()[..] {
        _ if more_commands => Vec::new(),
        b"bind" | b"modbind" | b"unbind" => {
            Key::parse(args.bytes(1)).map(|key| format!("bind {key}").into()).unwrap_or_default()
        }
        b"set" | b"seta" => args.bytes(1).to_ascii_lowercase(),
        variable => variable.to_vec(),
    }
}

#[cfg(test)]
mod tests {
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
    fn nothing_is_written_until_something_changes() {
        let home = tempfile::tempdir().unwrap();
        let folder = UserFolder::new(home.path());
        let (console, mut file) = start(&folder);
        file.store(&console).unwrap();
        assert!(folder.names().is_empty());
    }
}
