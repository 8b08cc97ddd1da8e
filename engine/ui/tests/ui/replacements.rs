use temblor_canvas::{Canvas, Color, Rect, uvec2};
use temblor_testkit::{Image, TestGame, Wad};

use crate::rig::{Rig, areas};

/// An opaque TGA file of one grey.
fn tga(width: u16, height: u16, grey: u8) -> Vec<u8> {
    let header = [&[0, 0, 2][..], &[0; 9], &width.to_le_bytes(), &height.to_le_bytes(), &[24, 0]].concat();
    [header, vec![grey; usize::from(width) * usize::from(height) * 3]].concat()
}

/// Where the image of `size` is drawn first, and which of its texels.
fn shown(canvas: &Canvas, size: [u32; 2]) -> Option<(Rect, Rect)> {
    let quad = canvas.quads().find(|quad| quad.image.is_some_and(|image| image.size() == size.into()))?;
    Some((quad.area, quad.source))
}

#[test]
fn image_files_take_the_places_of_lumps_pictures_and_the_font_at_their_sizes() {
    let screens = |game: TestGame| {
        let mut rig = Rig::with(game, &[]).started();
        ["", "menu_main", "menu_quit"].map(|commands| {
            rig.run(commands);
            rig.draw()
        })
    };
    let game = || {
        let game = TestGame::new();
        game.add("gfx/mainmenu.lmp", Image::flat(240, 112, 1).lmp());
        game.add("gfx/box_tm.lmp", Image::flat(16, 8, 1).lmp());
        game
    };
    let replaced = game();
    replaced.add("GFX/Sbar.TGA", tga(960, 72, 9));
    replaced.add("gfx/mainmenu.tga", tga(480, 224, 9));
    replaced.add("gfx/box_tm.tga", tga(64, 32, 9));
    replaced.add("gfx/conchars.tga", tga(256, 512, 0));
    let (classic, replaced) = (screens(game()), screens(replaced));
    assert_eq!(classic.each_ref().map(areas), replaced.each_ref().map(areas));

    assert_eq!(shown(&replaced[0], [960, 72]).unwrap().1, Rect::new(0.0, 0.0, 960.0, 72.0));
    assert_eq!(shown(&replaced[0], [256, 512]).unwrap().1, Rect::new(32.0, 32.0, 16.0, 32.0));
    assert_eq!(shown(&replaced[1], [480, 224]).unwrap().1, Rect::new(0.0, 0.0, 480.0, 40.0));
    let tiles =
        [(&classic, [16, 8]), (&replaced, [64, 32])].map(|(screens, size)| shown(&screens[2], size).unwrap());
    assert_eq!(tiles[0].1.size() * 4.0, tiles[1].1.size());
    let font =
        replaced[0].quads().filter_map(|quad| quad.image).find(|image| image.size() == uvec2(256, 512));
    assert!(font.unwrap().is_smooth() && font.unwrap().pixel(0, 0) == Color::TRANSPARENT);
}

#[test]
fn an_image_is_passed_over_if_it_is_damaged_unwanted_or_for_another_games_picture() {
    let bar = |file: Vec<u8>, mods: &[&str], replaces: bool| {
        let game = TestGame::new();
        game.add("gfx/sbar.tga", file);
        game.add_to("own", "gfx.wad", Wad::new().picture("sbar", &Image::flat(320, 24, 1)).build());
        let mut rig = Rig::with(game, mods).started();
        rig.call(|_, host| host.assets.set_replacing(replaces));
        let canvas = rig.draw();
        shown(&canvas, [640, 48]).is_some()
    };
    let whole = tga(640, 48, 9);
    assert!(bar(whole.clone(), &[], true));
    assert!(!bar(whole[..100].into(), &[], true));
    assert!(!bar(whole.clone(), &[], false));
    assert!(!bar(whole, &["own"], true));
}
