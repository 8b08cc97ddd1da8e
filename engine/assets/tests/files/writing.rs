use std::io::Read;
use std::time::{Duration, SystemTime};

use temblor_assets::{AssetError, UserFolder};
use tempfile::tempdir;

#[test]
fn a_file_is_replaced_in_one_step_under_the_name_that_it_has() {
    let root = tempdir().unwrap();
    let user = UserFolder::new(root.path().join("new/id1"));
    let mut earlier = std::fs::File::open(user.write("Quick.sav", b"first").unwrap()).unwrap();
    user.write("quick.sav", b"second").unwrap();
    assert_eq!(user.names(), ["Quick.sav"]);
    assert_eq!(user.read("QUICK.SAV").unwrap().unwrap(), b"second");
    assert_eq!(user.read("absent").unwrap(), None);

    let mut untouched = String::new();
    earlier.read_to_string(&mut untouched).unwrap();
    assert_eq!(untouched, "first");
}

#[test]
fn numbered_files_never_overwrite_and_names_stay_inside() {
    let root = tempdir().unwrap();
    let user = UserFolder::new(root.path());
    let names = [(); 2].map(|()| user.create_numbered("shots/a", "png").unwrap().0);
    assert_eq!(names, ["shots/a0000.png", "shots/a0001.png"].map(|name| root.path().join(name)));
    assert!(user.write("../escape", b"").is_err() && user.create("a/../../escape").is_err());
    assert!(matches!(user.write("./", b""), Err(AssetError::UnsafeName(_))));
}

#[test]
fn a_draft_that_was_left_behind_goes_once_it_is_old() {
    let root = tempdir().unwrap();
    let user = UserFolder::new(root.path());
    let [(old, old_file), (fresh, _)] = ["old", "fresh"].map(|name| user.draft(name).unwrap());
    old_file.set_modified(SystemTime::now() - Duration::from_secs(2 * 60 * 60)).unwrap();
    drop(old_file);
    std::mem::forget(old);
    user.write("next", b"").unwrap();
    fresh.publish().unwrap();
    assert_eq!(user.names(), ["fresh", "next"]);
}

#[cfg(unix)]
#[test]
fn a_private_file_stays_private_and_a_link_stays_a_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let root = tempdir().unwrap();
    let user = UserFolder::new(root.path());
    let real = user.write("real", b"first").unwrap();
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o600)).unwrap();
    symlink(&real, root.path().join("link")).unwrap();
    assert!(user.write("link", b"second").unwrap().is_symlink());
    assert_eq!(std::fs::read(&real).unwrap(), b"second");
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn updates_at_the_same_moment_all_count() {
    let root = tempdir().unwrap();
    let user = UserFolder::new(root.path());
    let add = |mark: u8| {
        let change = |earlier: Option<Vec<u8>>| {
            std::thread::sleep(Duration::from_millis(20));
            Ok([earlier.unwrap_or_default(), vec![mark]].concat())
        };
        // On a busy disk the others may keep it waiting for longer than it is willing to.
        assert!((0..10).any(|_| user.update("marks", change).is_ok()));
    };
    std::thread::scope(|scope| (0..3).for_each(|mark| _ = scope.spawn(move || add(mark))));
    let mut marks = user.read("marks").unwrap().unwrap();
    marks.sort();
    assert_eq!(marks, [0, 1, 2]);
}
