use tempfile::TempDir;

use super::*;

/// A folder with one source, and a step that has copied each source into the game.
fn built() -> (TempDir, [Step; 1]) {
    let root = TempDir::new().unwrap();
    write(&root.path().join("texts/a"), b"one\ntwo\n").unwrap();
    let steps = [Step::new("copy/texts", ["texts"], |root| {
        let copy = |path: &String| Output::game(path, fs::read(root.join(path)).unwrap());
        Ok(files_under(root, "texts").iter().map(copy).collect())
    })];
    run(root.path(), &steps, &[]).unwrap();
    (root, steps)
}

#[test]
fn a_changed_or_new_source_or_a_changed_result_names_its_step_until_that_has_run() {
    for path in ["texts/a", "texts/new", "game/texts/a"] {
        let (root, steps) = built();
        write(&root.path().join(path), b"other").unwrap();
        let expected = format!("{path} has changed: run `cargo xtask assets copy/texts`");
        assert_eq!(problems(root.path(), &steps), [expected]);
        run(root.path(), &steps, &[]).unwrap();
        assert_eq!(problems(root.path(), &steps), [""; 0]);
    }
}

#[test]
fn a_result_goes_with_its_source() {
    let (root, steps) = built();
    fs::remove_file(root.path().join("texts/a")).unwrap();
    run(root.path(), &steps, &[]).unwrap();
    assert!(!root.path().join("game/texts/a").exists());
}

#[test]
fn windows_line_endings_change_nothing() {
    let (root, steps) = built();
    for path in ["texts/a", "hashes/copy/texts.txt"].map(|path| root.path().join(path)) {
        fs::write(&path, fs::read_to_string(&path).unwrap().replace('\n', "\r\n")).unwrap();
    }
    assert_eq!(problems(root.path(), &steps), [""; 0]);
}

#[test]
fn a_stray_file_in_the_game_is_a_problem() {
    let (root, steps) = built();
    for path in ["game/quake.rc", "game/s0.sav"] {
        write(&root.path().join(path), b"").unwrap();
    }
    assert_eq!(problems(root.path(), &steps), ["no step makes game/s0.sav: remove it"]);
}

#[test]
fn a_fresh_step_runs_only_when_named() {
    let (root, _) = built();
    let steps = [Step::new("copy/texts", ["texts"], |_| Err("it ran".to_owned()))];
    let run = |names: &[String]| run(root.path(), &steps, names);
    assert_eq!(run(&[]), Ok(()));
    assert_eq!(run(&["copy".into()]).unwrap_err(), "The step `copy/texts` failed: it ran");
    assert_eq!(run(&["cop".into()]).unwrap_err(), "There is no step `cop`. The steps are: copy/texts.");
}

#[test]
fn a_missing_tool_is_named_with_where_to_get_it() {
    let tool = Tool { name: "temblor-no-such-tool", origin: "its makers" };
    let error = Workshop::with_copies(Path::new(""), &[]).unwrap().run("maps", &tool, &[]).unwrap_err();
    assert_eq!(error, "`temblor-no-such-tool` is not on the PATH. It comes from its makers");
}
