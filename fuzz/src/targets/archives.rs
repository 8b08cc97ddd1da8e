//! PAK, PK3, and zips as they are downloaded.

use std::io::{Cursor, Write};

use temblor_assets::{Archive, Downloads};
use temblor_testkit::pak;
use zip::CompressionMethod::{Deflated, Stored};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::Kind;
use crate::studio::Trial;

const FILES: [(&str, &[u8]); 3] =
    [("maps/Castle.bsp", &[29; 40]), ("textures\\castle/wall.tga", &[0; 20]), ("progs.dat", b"code")];

pub const KINDS: &[Kind] = &[
    Kind { file: "pak0.pak", seeds: |_| vec![pak(&FILES)], run: search },
    Kind { file: "extra.pk3", seeds: |_| zips(&[""]), run: search },
    Kind { file: "castle.zip", seeds: |_| zips(&["", "Castle/", "Quake/id1/"]), run: unpack },
];

fn zips(folders: &[&str]) -> Vec<Vec<u8>> {
    let zip = |folder: &str, method| {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in FILES {
            let options = SimpleFileOptions::default().compression_method(method);
            zip.start_file(format!("{folder}{name}"), options).expect("a new name");
            zip.write_all(bytes).expect("room in memory");
        }
        zip.finish().expect("room in memory").into_inner()
    };
    folders.iter().flat_map(|folder| [Stored, Deflated].map(|method| zip(folder, method))).collect()
}

fn search(trial: Trial<'_>) -> bool {
    let (Ok(archive), Ok(assets)) = (Archive::open(&trial.path()), trial.assets()) else { return false };
    assets.files.list("maps", "bsp");
    assets.image("textures/castle/wall", 0);
    let _ = assets.map_entities("maps/castle.bsp");
    archive.names.iter().take(32).filter(|name| assets.read(name).is_ok()).count() == archive.names.len()
}

fn unpack(trial: Trial<'_>) -> bool {
    let downloads = Downloads::new(trial.studio.home());
    let Ok(unpacked) = downloads.unpack(&trial.path()) else { return false };
    let name = unpacked.name.clone();
    unpacked.keep();
    downloads.game_folder(&name).is_some()
}
