//! The examples of render lists, with no display.

use std::collections::HashSet;

use temblor_shell::canvas::{Color, Image};

use crate::program;

crate::tests![a_hundred_thousand_sprites_take_two_draws, the_poster_has_text_and_shapes];

fn a_hundred_thousand_sprites_take_two_draws() {
    let output = program("sprites").args(["--count", "100000", "--frames", "2"]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    // The label has thirteen glyphs and a background.
    assert_eq!(String::from_utf8_lossy(&output.stdout), "frames: 2\nshapes: 100014\ndraw calls: 2\n");
}

fn the_poster_has_text_and_shapes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("poster.png");
    assert!(program("poster").arg(&path).status().unwrap().success());
    let poster = Image::open(path).unwrap();
    let greys: HashSet<_> = (0..640).map(|x| poster.pixel(x, 60)).collect();
    assert!(greys.len() > 30, "{} greys", greys.len());
    assert_eq!([poster.pixel(30, 390), poster.pixel(10, 390)], [0xffb030, 0x304860].map(Color::hex));
}
