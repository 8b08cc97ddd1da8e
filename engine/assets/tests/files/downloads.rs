use std::fs;
use std::path::Path;

use temblor_assets::{AssetError, Downloads, Unpacked};
use tempfile::tempdir;

use crate::{put, zip_of};

fn on_trial(folder: &Path, zip: &[u8]) -> Result<Unpacked, AssetError> {
    put(folder, "My Map.ZIP", zip);
    Downloads::new(folder.join("downloads")).unpack(&folder.join("My Map.ZIP"))
}

fn unpack(folder: &Path, zip: &[u8]) -> Result<String, AssetError> {
    let unpacked = on_trial(folder, zip)?;
    let name = unpacked.name.clone();
    unpacked.keep();
    Ok(name)
}

fn files_in(folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().into_string().unwrap();
        match entry.path().is_dir() {
            true => names.extend(files_in(&entry.path()).iter().map(|inside| format!("{name}/{inside}"))),
            false => names.push(name),
        }
    }
    names.sort();
    names
}

#[test]
fn every_layout_becomes_a_base_folder() {
    for (packed, unpacked) in [
        ("A.BSP A.lit a.txt sky_up.tga", "id1/a.txt id1/gfx/env/sky_up.tga id1/maps/A.BSP id1/maps/A.lit"),
        ("a/a.bsp a/env/sky_up.tga a/src/old.bsp", "a/gfx/env/sky_up.tga a/maps/a.bsp a/src/old.bsp"),
        ("Maps\\a.bsp gfx\\env\\s.tga", "id1/Maps/a.bsp id1/gfx/env/s.tga"),
        ("readme.txt quake/id1/maps/a.bsp __MACOSX/._a.bsp", "id1/maps/a.bsp"),
        ("mod/progs.dat mod/maps/a.bsp mod/src/progs.dat", "mod/maps/a.bsp mod/progs.dat mod/src/progs.dat"),
        ("progs.dat a.bsp", "id1/maps/a.bsp id1/progs.dat"),
        ("v1.2/mod/PAK0.PAK v1.2/mod/pak1.pak v1.2/test.bsp", "mod/PAK0.PAK mod/pak1.pak"),
        ("run.dem run.txt", "id1/run.dem id1/run.txt"),
        ("Q/hipnotic/pak0.pak Q/id1/pak0.pak Q/docs/a.txt", "hipnotic/pak0.pak id1/pak0.pak"),
        ("a:b/x:y.bsp a:b/c:d.txt", "a_b/c_d.txt a_b/maps/x_y.bsp"),
        ("art/progs/a.mdl art/sound/gfx/b.wav", "art/progs/a.mdl art/sound/gfx/b.wav"),
    ] {
        let folder = tempdir().unwrap();
        let files: Vec<_> = packed.split(' ').map(|name| (name, name.as_bytes())).collect();
        assert_eq!(unpack(folder.path(), &zip_of(&files)).unwrap(), "my map.zip");
        assert_eq!(
            files_in(&folder.path().join("downloads/my map.zip")).join(" "),
            format!("{unpacked} unpacked.txt")
        );
    }
}

#[test]
fn a_zip_is_unpacked_once_and_replaced_only_by_a_sound_one() {
    let folder = tempdir().unwrap();
    let (downloads, first) = (folder.path().join("downloads"), zip_of(&[("a.bsp", b"first")]));
    let map = downloads.join("my map.zip/id1/maps/a.bsp");
    unpack(folder.path(), &first).unwrap();
    fs::write(&map, "marked").unwrap();
    unpack(folder.path(), &first).unwrap();

    let mut corrupt = zip_of(&[("b.bsp", b"some bytes, to be spoilt")]);
    corrupt[40] ^= 1;
    for (zip, cause) in [
        (zip_of(&[("readme.txt", b"")]), "there is no map, mod or demo in it"),
        (zip_of(&[("b.bsp", b""), ("../../b.bsp", b"")]), "must stay inside"),
        (first[..40].to_vec(), "My Map.ZIP: "),
        (corrupt, "My Map.ZIP: "),
    ] {
        assert!(unpack(folder.path(), &zip).unwrap_err().to_string().contains(cause), "{cause}");
        assert_eq!((fs::read(&map).unwrap(), files_in(folder.path()).len()), (b"marked".to_vec(), 4));
    }
    drop(on_trial(folder.path(), &zip_of(&[("b.bsp", b"not kept")])).unwrap());
    assert_eq!((fs::read(&map).unwrap(), files_in(folder.path()).len()), (b"marked".to_vec(), 4));
    unpack(folder.path(), &zip_of(&[("b.bsp", b"second")])).unwrap();
    assert_eq!(files_in(&downloads), [".lock", "my map.zip/id1/maps/b.bsp", "my map.zip/unpacked.txt"]);
}

#[test]
fn what_an_interrupted_program_left_is_removed_unless_another_is_at_work() {
    let folder = tempdir().unwrap();
    let (root, stale) = (folder.path().join("downloads"), ".unpacking-abc123/new/a.bsp");
    let downloads = Downloads::new(&root);
    unpack(folder.path(), &zip_of(&[("a.bsp", b"first")])).unwrap();
    let at_work = on_trial(folder.path(), &zip_of(&[("a.bsp", b"second")])).unwrap();
    put(&root, stale, "");
    put(folder.path(), "other.zip", zip_of(&[("b.bsp", b"")]));
    drop(downloads.unpack(&folder.path().join("other.zip")).unwrap());
    assert!(root.join(stale).exists());
    drop(at_work);
    drop(downloads.unpack(&folder.path().join("other.zip")).unwrap());
    assert_eq!(files_in(&root), [".lock", "my map.zip/id1/maps/a.bsp", "my map.zip/unpacked.txt"]);
    assert_eq!(fs::read(root.join("my map.zip/id1/maps/a.bsp")).unwrap(), b"first");
}
