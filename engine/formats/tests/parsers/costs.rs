//! Small files that would cost far more than their size.

use temblor_formats::{Bsp, Mdl, MeshModel, Sprite};
use temblor_testkit::{self as kit, Image, Spr, SpriteKind};

use crate::maps::lump_offset;
use crate::slightly_wrong::{changed, put, two_rooms_file};

const NODES: usize = 5;
const FACES: usize = 7;
const CLIP_NODES: usize = 9;
const LEAFS: usize = 10;
const LEAF_FACES: usize = 11;
const FACE_EDGES: usize = 13;
const MODELS: usize = 14;

fn with_lumps(mut file: Vec<u8>, lumps: [(usize, Vec<u8>); 2]) -> Result<Bsp, String> {
    for (lump, bytes) in lumps {
        let end = file.len();
        put(&mut file, 4 + lump * 8, end);
        put(&mut file, 8 + lump * 8, bytes.len());
        file.extend(bytes);
    }
    Bsp::parse(&file).map_err(|fault| fault.to_string())
}

/// `count` records of `length` bytes, each with the next as both of its children.
fn chain(length: usize, count: usize) -> Vec<u8> {
    let link = |number: usize| {
        let mut record = vec![0; length];
        [4, 8].into_iter().for_each(|at| put(&mut record, at, if number < count { number } else { !0 }));
        record
    };
    (1..=count).flat_map(link).collect()
}

#[test]
fn a_map_cannot_use_its_parts_over_and_over() {
    for (lump, length, things) in [(NODES, 44, "nodes"), (CLIP_NODES, 12, "clip nodes")] {
        assert!(changed(lump, 0, |records| *records = chain(length, 3)).is_ok());
        let refusal = changed(lump, 0, |records| *records = chain(length, 40)).unwrap_err();
        assert_eq!(refusal, format!("it uses its {things} over and over"));
    }

    // Faces with no corners, and records that each list them all.
    let many_faces = (FACES, vec![0; 28 * 2000]);
    for (listed, lump, length, at, things) in [
        (many_faces.clone(), MODELS, 64, 60, "faces"),
        ((LEAF_FACES, vec![0; 4 * 2000]), LEAFS, 44, 36, "leaf faces"),
    ] {
        let with_copies = |copies: usize| {
            let mut record = vec![0; length];
            put(&mut record, at, 2000);
            with_lumps(two_rooms_file(), [listed.clone(), (lump, record.repeat(copies))])
        };
        assert!(with_copies(100).is_ok(), "{things}");
        assert_eq!(with_copies(1000).unwrap_err(), format!("it uses its {things} over and over"));
    }
    let mut nodes = chain(44, 1000);
    for node in nodes.chunks_mut(44) {
        put(node, 8, !0);
        put(node, 40, 2000);
    }
    assert_eq!(
        with_lumps(two_rooms_file(), [many_faces, (NODES, nodes)]).unwrap_err(),
        "it uses its faces over and over"
    );
}

#[test]
fn faces_cannot_all_share_one_large_lightmap() {
    let hall = kit::MapBuilder::new().format(kit::BspFormat::Bsp2).face_size(4096);
    let file = hall.room(kit::Brush::new([0; 3], [4096; 3], "wall")).build().bsp;
    let with_copies = |copies: usize| {
        let first = |lump, length| (lump, file[lump_offset(&file, lump)..][..length].repeat(copies));
        with_lumps(file.clone(), [first(FACES, 28), first(FACE_EDGES, 16)]).map(drop)
    };
    assert_eq!(with_copies(6), Ok(()));
    assert_eq!(with_copies(100), Err("it uses its light samples over and over".into()));
}

#[test]
fn a_model_or_a_sprite_has_only_so_many_images() {
    for (count, fits) in [(4096, true), (4097, false)] {
        let images = vec![(0.1, Image::flat(4, 4, 3)); count];
        assert_eq!(Mdl::parse(&kit::Mdl::cube(4).skin_group(&images).build()).is_ok(), fits);
        assert_eq!(Sprite::parse(&Spr::new(SpriteKind::Parallel).frame_group(&images).build()).is_ok(), fits);
    }
}

#[test]
fn animations_that_are_added_again_and_again_come_to_an_end() {
    let mut model = MeshModel::parse(&crate::meshes::arm().iqm(2)).unwrap();
    let mut motion = model.motion.clone();
    motion.clips = vec![motion.clips[0].clone(); 40_000];
    model.add_motion(&motion).unwrap();
    let refusal = model.add_motion(&motion).unwrap_err().to_string();
    assert_eq!(refusal, "the number of animations is 80001, outside 0 to 65536");
}
