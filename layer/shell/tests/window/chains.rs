//! The examples of chains and compositing, as a user runs them.

use temblor_shell::canvas::{Color, Image};

use crate::program;

crate::tests![lighting2d_lights_its_bumps, composite_blends_files_and_draws_its_chart];

fn written_by(name: &str, words: &[&str]) -> Image {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a b.png");
    let output = program(name).args(words).arg("-o").arg(&file).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    Image::open(file).unwrap()
}

fn lighting2d_lights_its_bumps() {
    let [lamp, all] = ["0", "300"].map(|count| written_by("lighting2d", &["--lights", count]));
    let red = |x, y| lamp.pixel(x, y).0[0];
    // Below the lamp, a brick's upper edge faces it and its lower edge faces away.
    assert!(red(340, 322) > red(340, 330) + 20 && red(340, 330) > red(340, 349) + 20);
    let lit_along_the_bottom = |image: &Image| {
        (0..640).filter(|&x| image.pixel(x, 465).0[..3].iter().any(|&part| part > 30)).count()
    };
    assert!(lit_along_the_bottom(&lamp) == 0 && lit_along_the_bottom(&all) > 320);
}

fn composite_blends_files_and_draws_its_chart() {
    let folder = tempfile::tempdir().unwrap();
    let [below, above] =
        [(3, Color::rgb(200, 100, 50)), (1, Color::rgb(0, 51, 255))].map(|(width, color)| {
            let file = folder.path().join(format!("{width}.png"));
            Image::from_fn(width, 1, |_, _| color).save(&file).unwrap();
            file.display().to_string()
        });
    let mixed = written_by("composite", &[&below, &format!("{above}:multiply")]);
    assert_eq!([0, 2].map(|x| mixed.pixel(x, 0)), [Color::rgb(0, 20, 50), Color::rgb(200, 100, 50)]);

    let chart = written_by("composite", &[]);
    let cells = (0..12).map(|cell| chart.pixel(cell % 4 * 160 + 80, cell / 4 * 160 + 40));
    assert_eq!(cells.collect::<std::collections::HashSet<_>>().len(), 12);
}
