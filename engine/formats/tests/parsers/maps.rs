use glam::Vec3;
use temblor_formats::Bsp;
use temblor_formats::bsp::{Contents, Liquid, TextureKind};
use temblor_testkit::{Brush, BspFormat, Image, MapBuilder};

const TEXTURES: usize = 2;
const NODES: usize = 5;
const FACES: usize = 7;

pub fn two_rooms() -> MapBuilder {
    MapBuilder::new()
        .with_vis()
        .room(Brush::new([0, 0, 0], [128, 64, 64], "wall").coloured_light(0, [90, 60, 30]).light(5, 7))
        .room(Brush::new([256, 0, 0], [320, 64, 64], "SKY1"))
        .brush(Brush::new([0, 0, 0], [64, 64, 16], "*Lava1"))
}

pub fn lump_offset(file: &[u8], lump: usize) -> usize {
    u32::from_le_bytes(file[4 + lump * 8..][..4].try_into().unwrap()) as usize
}

fn patched(lump: usize, at: usize, bytes: &[u8]) -> Vec<u8> {
    let mut file = two_rooms().build().bsp;
    let at = lump_offset(&file, lump) + at;
    file[at..at + bytes.len()].copy_from_slice(bytes);
    file
}

#[test]
fn all_three_formats_give_the_same_map() {
    let maps = BspFormat::ALL.map(|format| Bsp::parse(&two_rooms().format(format).build().bsp).unwrap());
    assert!(maps[0].format != maps[1].format && maps[1].format != maps[2].format);
    for map in &maps {
        assert_eq!(Bsp { format: maps[0].format, ..map.clone() }, maps[0]);
    }
    let contents = |x, z| maps[0].leafs[maps[0].leaf_at(Vec3::new(x, 32.0, z))].contents;
    assert_eq!([contents(32.0, 8.0), contents(32.0, 40.0)], [Contents::LAVA, Contents::EMPTY]);
    assert_eq!(contents(200.0, 8.0), Contents::SOLID);
}

#[test]
fn sealed_rooms_do_not_see_each_other() {
    let map = Bsp::parse(&two_rooms().build().bsp).unwrap();
    let [near, far, solid] = [100.0, 300.0, 200.0].map(|x| map.leaf_at(Vec3::new(x, 32.0, 40.0)));
    let sees = |from: usize, to: usize| {
        let mut row = Vec::new();
        map.visible_from(from, &mut row);
        row[(to - 1) / 8] >> ((to - 1) % 8) & 1 == 1
    };
    assert_eq!([sees(near, near), sees(near, far), sees(solid, far)], [true, false, true]);
}

#[test]
fn a_lit_file_colours_each_style_unless_it_is_from_another_compile() {
    let files = two_rooms().build();
    let mut map = Bsp::parse(&files.bsp).unwrap();
    let face = map.faces.iter().position(|face| map.face_texture(face).name == "wall").unwrap();
    let samples = |map: &Bsp| {
        map.light_layers(face).map(|(style, at)| (style, map.lighting[at.start])).collect::<Vec<_>>()
    };
    assert!(
        map.apply_lit(&files.lit[..files.lit.len() - 3])
            .unwrap_err()
            .to_string()
            .contains("different compiles")
    );
    assert_eq!(samples(&map), [(0, [60; 3]), (5, [7; 3])]);
    map.apply_lit(&files.lit).unwrap();
    assert_eq!(samples(&map), [(0, [90, 60, 30]), (5, [7; 3])]);
}

#[test]
fn names_give_kinds_and_animations() {
    let names = ["+0lamp", "+2LAMP", "+Alamp", "{sixteen_letters"];
    let builder = names.iter().zip(0..).fold(two_rooms(), |map, (name, at)| {
        map.texture(name, Image::flat(16, 16, 1)).brush(Brush::new(
            [70 + at * 12, 8, 8],
            [78 + at * 12, 16, 16],
            name,
        ))
    });
    let map = Bsp::parse(&builder.build().bsp).unwrap();
    let texture = |name: &str| map.textures.iter().find(|texture| texture.name == name).unwrap();
    let kinds = ["SKY1", "*Lava1", "{sixteen_letters", "wall"].map(|name| texture(name).kind);
    assert_eq!(
        kinds,
        [TextureKind::Sky, TextureKind::Liquid(Liquid::Lava), TextureKind::Fence, TextureKind::Solid]
    );
    let shown =
        |time, alternate| &map.textures[texture("+0lamp").animated(time, alternate).unwrap() as usize].name;
    assert_eq!([shown(0.1, false), shown(0.3, false), shown(0.5, false)], ["+0lamp", "+2LAMP", "+0lamp"]);
    assert_eq!(shown(0.3, true), "+Alamp");
    assert_eq!(texture("wall").animated(0.3, true), None);
}

#[test]
fn a_missing_texture_or_lightmap_is_tolerated() {
    let map = Bsp::parse(&patched(TEXTURES, 4, &(-1_i32).to_le_bytes())).unwrap();
    assert_eq!(map.textures[0].picture, map.textures.last().unwrap().picture);
    let map = Bsp::parse(&patched(FACES, 16, &i32::MAX.to_le_bytes())).unwrap();
    assert_eq!(map.faces[0].lightmap.style_count, 0);
}

#[test]
fn cycles_and_bad_indices_are_refused() {
    let fault = |file: Vec<u8>| Bsp::parse(&file).unwrap_err().to_string();
    assert_eq!(fault(patched(NODES, 4, &[0, 0])), "a tree of the map has a cycle");
    let mut chain = two_rooms().build().bsp;
    let (first, count) = (lump_offset(&chain, NODES), Bsp::parse(&chain).unwrap().nodes.len());
    for next in 1..count {
        chain[first + (next - 1) * 24 + 4..][..4].copy_from_slice(&[next as u8, 0, next as u8, 0]);
    }
    assert!(fault(chain).ends_with("uses its nodes over and over"));
    assert!(fault(patched(FACES, 0, &[0xff, 0x7f])).starts_with("plane 32767 does not exist"));
}
