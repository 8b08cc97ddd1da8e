use super::*;
use crate::editor::write;

const DROPS: LayerId = (Kind::Emitter, 0);
const TEXT: &str = "# Blood.
version = 1

# The drops.
[[emitter]]
name = 'drops'
# Not too many.
count  =  10   # a guess
hit = 'die'
alpha = [
    1, # at once
    0,
]

[[decal]]
from = 'drops'
";

fn open(text: &str) -> (tempfile::TempDir, Document) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("blood.toml"), text).unwrap();
    let document = Document::open(&folder.path().join("blood.toml")).unwrap();
    (folder, document)
}

#[test]
fn a_save_changes_only_what_was_changed() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let (folder, mut document) = open(&windows(TEXT));
    document.set(DROPS, "count", write::number(0.1)).unwrap();
    document.set(DROPS, "name", "spray".into()).unwrap();
    document.set(DROPS, "alpha", 1.into()).unwrap();
    assert!(!document.is_saved());
    document.save().unwrap();
    let wanted = TEXT.replace("10 ", "0.1 ").replace("'drops'", "\"spray\"");
    let wanted = wanted.replace("alpha = [\n    1, # at once\n    0,\n]", "# at once\nalpha = 1");
    assert_eq!(fs::read_to_string(&document.path).unwrap(), windows(&wanted));
    assert!(document.is_saved() && folder.path().read_dir().unwrap().count() == 1);
}

#[test]
fn a_drag_is_undone_at_once_and_a_change_that_breaks_the_effect_is_refused() {
    let (_folder, mut document) = open(TEXT);
    for count in [11, 12, 13] {
        document.set(DROPS, "count", count.into()).unwrap();
    }
    assert!(document.remove(DROPS).unwrap_err().contains("drops"));
    document.duplicate(DROPS).unwrap();
    document.add(Kind::Light).unwrap();
    assert_eq!((document.effect.emitters.len(), document.effect.lights.len()), (2, 1));
    (0..3).for_each(|_| document.undo());
    assert!(document.text == TEXT && document.is_saved());
    document.redo();
    assert_eq!(document.effect.emitters[0].count, 13.0);
}

#[test]
fn every_key_reads_back_as_it_was_written_and_is_in_the_manual() {
    let (_folder, mut document) = open("");
    document.add(Kind::Beam).unwrap();
    let (before, manual) = (document.effect.clone(), include_str!("../../../../../docs/effects.md"));
    let mut effect = Effect::clone(&before);
    for kind in Kind::ALL {
        for field in effect.layers(kind).last_mut().unwrap().fields() {
            let last = document.effect.as_ref().clone().layers(kind).len() - 1;
            document.set((kind, last), field.about.key, write::value(&field.slot)).unwrap();
            assert!(manual.contains(&format!("`{}`", field.about.key)), "{}", field.about.key);
        }
    }
    assert_eq!(document.effect, before);
}

#[test]
fn a_save_from_elsewhere_is_taken_in_and_can_be_undone() {
    let (_folder, mut document) = open(TEXT);
    document.set(DROPS, "count", 20.into()).unwrap();
    fs::write(&document.path, "version = 1\n[[emitter]]\ncount = many").unwrap();
    let is_seen = (0..500).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        document.follow()
    });
    assert!(is_seen && document.fault.as_ref().unwrap().line == Some(3));
    document.undo();
    assert!(document.fault.is_none() && document.text.contains("20"));
}

#[cfg(unix)]
#[test]
fn a_save_goes_through_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (folder, Document { path, .. }) = open(TEXT);
    let link = folder.path().join("link.toml");
    symlink(&path, &link).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let mut document = Document::open(&link).unwrap();
    document.set(DROPS, "count", 77.into()).unwrap();
    document.save().unwrap();
    assert!(link.is_symlink() && fs::read_to_string(&path).unwrap().contains("77"));
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_file_that_is_too_long_is_not_opened_in_part() {
    let (_folder, Document { path, .. }) = open(TEXT);
    fs::write(&path, TEXT.to_owned() + &"# A note.\n".repeat(300_000)).unwrap();
    assert!(Document::open(&path).is_err_and(|error| error.cause.contains("1 MB")));
}
