use std::io::Read;

use temblor_assets::UserFolder;
use tempfile::tempdir;

#[test]
fn a_file_is_replaced_in_one_step_under_the_name_that_it_has() {
    let root = tempdir().unwrap();
    let user = UserFolder::new(root.path().join("new")).subfolder("id1").unwrap();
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
}
