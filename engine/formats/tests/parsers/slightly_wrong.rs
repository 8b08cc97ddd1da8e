//! Files that break their format's rules, and that QuakeSpasm or Ironwail plays all the same.

use glam::Vec3;
use temblor_formats::bsp::{Child, ClipChild, Contents};
use temblor_formats::sprite::Orientation;
use temblor_formats::{Bsp, Mdl, Palette, Picture, Sprite, Wad, entities};
use temblor_testkit::{self as kit, BspFormat, Image, Spr, SpriteKind};

use crate::maps::{lump_offset, two_rooms};

const ENTITIES: usize = 0;
const TEXTURES: usize = 2;
const NODES: usize = 5;
const CLIP_NODES: usize = 9;
const LEAFS: usize = 10;
const FACE_EDGES: usize = 13;
const MODELS: usize = 14;

pub fn two_rooms_file() -> Vec<u8> {
    two_rooms().format(BspFormat::Bsp2).build().bsp
}

pub fn put(file: &mut [u8], at: usize, word: usize) {
    file[at..at + 4].copy_from_slice(&(word as u32).to_le_bytes());
}

/// A BSP2 map after `change` to one lump. That is moved to the file's end, and said to be `longer` than it is.
pub fn changed(lump: usize, longer: usize, change: impl FnOnce(&mut Vec<u8>)) -> Result<Bsp, String> {
    let mut file = two_rooms_file();
    let (entry, end) = (4 + lump * 8, file.len());
    let length = u32::from_le_bytes(file[entry + 4..][..4].try_into().unwrap()) as usize;
    let mut bytes = file[lump_offset(&file, lump)..][..length].to_vec();
    change(&mut bytes);
    put(&mut file, entry, end);
    put(&mut file, entry + 4, bytes.len() + longer);
    Bsp::parse(&[file, bytes].concat()).map_err(|fault| fault.to_string())
}

fn sound_map() -> Bsp {
    changed(ENTITIES, 0, |_| {}).unwrap()
}

#[test]
fn entity_text_needs_no_nul_even_if_its_lump_counts_one() {
    let without_nul = |longer| changed(ENTITIES, longer, |text| assert_eq!(text.pop(), Some(0)));
    for longer in [0, 1, 3] {
        assert_eq!(without_nul(longer).unwrap().entities, sound_map().entities);
    }
    assert_eq!(without_nul(4).unwrap_err(), "the file ends in the middle of its entities");
    assert_eq!(entities::parse(&sound_map().entities).unwrap()[0].get("classname").unwrap(), "worldspawn");
}

#[test]
fn entity_text_may_have_quotes_in_a_value_and_stray_bytes_between_blocks() {
    for message in [r#"say "hi" now"#, r#"the "Miners' Den""#, r#"a "b c" d"#] {
        let text =
            [format!("{{ \"message\" \"{message}\"\n\"sounds\" \"4\" }}").as_bytes(), b"\xa0{}\xff\x1a"]
                .concat();
        let blocks = entities::parse(&text).unwrap();
        assert_eq!((blocks.len(), blocks[0].get("sounds").unwrap()), (2, "4".into()), "{message}");
    }
}

#[test]
fn a_key_that_has_lost_its_opening_quote_is_only_an_unknown_key() {
    let blocks = entities::parse(br#"{ "classname" "light" target" "t1" "style" "2" }"#).unwrap();
    assert_eq!((blocks[0].get("target"), blocks[0].get("style")), (None, Some("2".into())));
}

#[test]
fn what_nothing_uses_may_hold_anything() {
    let sound = sound_map();
    let spare_edges = changed(FACE_EDGES, 0, |edges| edges.extend([0x7f; 8])).unwrap();
    assert!(spare_edges.faces == sound.faces && spare_edges.corners.starts_with(&sound.corners));
    // Each is its own child, and the root's parent.
    for (lump, length, number) in [(NODES, 44, sound.nodes.len()), (CLIP_NODES, 12, sound.clip_nodes.len())] {
        let mut spare = vec![0; length];
        put(&mut spare, 4, number);
        let map = changed(lump, 0, |nodes| nodes.extend(spare)).unwrap();
        assert_eq!(map.leaf_at(Vec3::splat(32.0)), sound.leaf_at(Vec3::splat(32.0)));
    }
}

#[test]
fn a_child_that_does_not_exist_is_solid_and_one_may_be_shared() {
    let with_children = |lump, front, back| {
        changed(lump, 0, |nodes| {
            [(4, front), (8, back)].into_iter().for_each(|(at, child)| put(nodes, at, child))
        })
    };
    assert_eq!(with_children(NODES, 9999, !9999).unwrap().nodes[0].children, [Child::Leaf(0); 2]);
    assert_eq!(with_children(NODES, 1, 1).unwrap().nodes[0].children, [Child::Node(1); 2]);
    let children = with_children(CLIP_NODES, 9999, !0).unwrap().clip_nodes[0].children;
    assert_eq!(children, [Contents::SOLID, Contents::EMPTY].map(ClipChild::Contents));
}

#[test]
fn a_list_of_faces_ends_with_its_lump() {
    let sound = sound_map();
    let leaf = changed(LEAFS, 0, |leafs| put(leafs, 44 + 36, 9999)).unwrap().leafs[1].clone();
    assert_eq!(leaf.faces.end as usize, sound.leaf_faces.len());
    let node = changed(NODES, 0, |nodes| put(nodes, 36, 9999)).unwrap().nodes[0].clone();
    assert!(node.faces.is_empty());
    assert_eq!(changed(MODELS, 0, |models| put(models, 60, 9999)).unwrap().models, sound.models);
}

#[test]
fn textures_may_be_absent_empty_misplaced_or_cut_short() {
    let all_missing = changed(TEXTURES, 0, Vec::clear).unwrap();
    assert!(all_missing.faces.iter().all(|face| all_missing.face_texture(face).is_missing));
    let first = |lump: &[u8]| usize::from(lump[4]);
    let empty = changed(TEXTURES, 0, |lump| {
        let at = first(lump) + 16;
        put(lump, at, 0);
    });
    assert!(empty.unwrap().textures[0].is_missing);
    let whole = sound_map().textures[0].picture.pixels.clone();
    let no_offset = changed(TEXTURES, 0, |lump| {
        let at = first(lump) + 24;
        put(lump, at, 0);
    });
    assert_eq!(no_offset.unwrap().textures, sound_map().textures);
    let kept = whole.len() * 3 / 4;
    let cut = changed(TEXTURES, 0, |lump| lump.truncate(first(lump) + 40 + kept)).unwrap();
    assert_eq!(cut.textures[0].picture.pixels, [&whole[..kept], &vec![0; whole.len() - kept]].concat());
}

#[test]
fn a_model_may_have_a_stray_triangle_or_a_skin_of_no_size() {
    const HEADER: usize = 84;
    let file = kit::Mdl::cube(4).skin(Image::flat(4, 4, 3)).build();
    let sound = Mdl::parse(&file).unwrap();
    let mut stray = file.clone();
    put(&mut stray, HEADER + 4 + 16 + sound.tex_coords.len() * 12 + 4, sound.tex_coords.len());
    let triangles = Mdl::parse(&stray).unwrap().triangles;
    assert!(triangles[0].vertices == [0; 3] && triangles[1..] == sound.triangles[1..]);

    let mut bare = [&file[..HEADER + 4], &file[HEADER + 4 + 16..]].concat();
    put(&mut bare, 52, 0);
    let bare = Mdl::parse(&bare).unwrap();
    assert_eq!((bare.skin_images[0].pixels.len(), bare.pose_vertices), (1, sound.pose_vertices));
}

#[test]
fn a_sprite_may_be_of_an_unknown_kind_or_have_a_frame_of_no_size() {
    let mut file =
        Spr::new(SpriteKind::Oriented).frame(&Image::flat(0, 0, 1)).frame(&Image::flat(2, 1, 7)).build();
    put(&mut file, 8, 6);
    let sprite = Sprite::parse(&file).unwrap();
    let pixels: Vec<_> = sprite.images.iter().map(|image| &image.picture.pixels[..]).collect();
    assert_eq!((sprite.orientation, pixels), (Orientation::Parallel, vec![&[Palette::CLEAR][..], &[7, 7]]));
}

#[test]
fn a_picture_may_have_no_size_or_a_wrong_one_in_its_wad() {
    assert_eq!(Picture::parse(&[0; 8]), Ok(Picture { width: 1, height: 1, pixels: vec![Palette::CLEAR] }));
    let mut file = kit::Wad::new().picture("face", &Image::flat(4, 4, 9)).build();
    let entry = file.len() - 32;
    put(&mut file, entry + 4, 16);
    assert_eq!(Wad::parse(file).unwrap().picture("face").unwrap().unwrap().pixels, [9; 16]);
}

#[test]
fn a_wad_cannot_fill_memory_through_a_name_that_a_map_repeats() {
    let image = Image::flat(512, 512, 9);
    let map = (0..20).fold(two_rooms(), |map, _| map.texture("same", image.clone())).without_pixels();
    let mut map = Bsp::parse(&map.build().bsp).unwrap();
    map.apply_wad(&Wad::parse(kit::Wad::new().texture("same", &image).build()).unwrap());
    assert_eq!(map.textures.iter().filter(|texture| !texture.is_missing).count(), 6);
}
