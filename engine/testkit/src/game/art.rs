//! Flat stand-ins for the pictures of the status bar, console and menus, in their usual sizes.

use crate::{Image, Wad, palette};

const WEAPONS: &str = "shotgun sshotgun nailgun snailgun rlaunch srlaunch lightng";

/// Names, width, height and colour.
type Row = (&'static str, usize, usize, u8);

const IN_WAD: [Row; 9] = [
    ("sbar ibar scorebar", 320, 24, 3),
    ("backtile", 64, 64, 2),
    ("disc ram net turtle", 24, 24, palette::CYAN),
    ("num_minus anum_minus num_colon num_slash", 16, 24, palette::WHITE),
    ("sb_shells sb_nails sb_rocket sb_cells sb_armor1 sb_armor2 sb_armor3", 24, 24, palette::GREEN),
    ("sb_key1 sb_key2 sb_invis sb_invuln sb_suit sb_quad", 16, 16, palette::BLUE),
    ("sb_sigil1 sb_sigil2 sb_sigil3 sb_sigil4", 8, 16, palette::MAGENTA),
    ("face1 face2 face3 face4 face5 face_p1 face_p2 face_p3 face_p4 face_p5", 24, 24, palette::SHIRT),
    ("face_invis face_invul2 face_inv2 face_quad", 24, 24, palette::PANTS),
];

const LOOSE: [Row; 10] = [
    ("conback help0 help1 help2 help3 help4 help5", 320, 200, 1),
    ("qplaque", 32, 144, palette::SHIRT),
    ("ttl_main ttl_sgl ttl_cstm p_load p_save p_option p_multi", 128, 24, palette::YELLOW),
    ("loading pause complete finale ranking", 144, 24, palette::YELLOW),
    ("mainmenu", 240, 112, palette::GREEN),
    ("sp_menu mp_menu", 232, 64, palette::BLUE),
    ("inter", 160, 144, palette::CYAN),
    ("menudot1 menudot2 menudot3 menudot4 menudot5 menudot6", 16, 24, palette::RED),
    ("box_tl box_ml box_bl box_tr box_mr box_br", 8, 8, 4),
    ("box_tm box_mm box_mm2 box_bm", 16, 8, 4),
];

fn pictures(rows: &[Row]) -> impl Iterator<Item = (&str, Image)> {
    rows.iter().flat_map(|&(names, width, height, colour)| {
        names.split(' ').map(move |name| (name, Image::flat(width, height, colour)))
    })
}

pub(super) fn gfx_wad() -> Vec<u8> {
    let mut wad =
        pictures(&IN_WAD).fold(Wad::new().conchars(), |wad, (name, image)| wad.picture(name, &image));
    for digit in 0..10 {
        // A digit is a bar of its own height, so that different numbers give different pictures.
        for (prefix, colour) in [("num", palette::WHITE), ("anum", palette::RED)] {
            let bar = |x, y| if x < 20 && 23 - y < 4 + 2 * digit { colour } else { palette::TRANSPARENT };
            wad = wad.picture(&format!("{prefix}_{digit}"), &Image::from_fn(24, 24, bar));
        }
    }
    for (prefix, colour) in ["inv", "inv2", "inva1", "inva2", "inva3", "inva4", "inva5"].into_iter().zip(8..)
    {
        for weapon in WEAPONS.split(' ') {
            wad = wad.picture(&format!("{prefix}_{weapon}"), &Image::flat(24, 16, colour));
        }
    }
    wad.build()
}

pub(super) fn loose_pictures() -> impl Iterator<Item = (String, Vec<u8>)> {
    pictures(&LOOSE).map(|(name, image)| (format!("gfx/{name}.lmp"), image.lmp()))
}
