//! What needs no display.

use temblor_shell::canvas::{Color, Image, Rect, vec2};
use temblor_shell::compose::{Chain, Link};
use temblor_shell::{App, Error, Output};

crate::tests![
    a_lost_device_is_replaced_and_images_come_back,
    a_device_that_is_always_lost_is_given_up,
    smoothing_keeps_earlier_passes_and_a_chains_picture,
    an_error_in_a_frame_ends_the_program,
    the_readme_shows_the_first_window_in_25_lines,
];

fn app<'a>() -> App<'a, Vec<&'static str>> {
    App::with_state("test", Vec::new())
        .size([2, 1])
        .output(Output::Offscreen)
        .on_device_lost(|log, _| log.push("lost"))
        .on_device_restored(|log, gpu| log.push(if gpu.wait().is_ok() { "restored" } else { "dead" }))
}

fn a_lost_device_is_replaced_and_images_come_back() {
    let dot = Image::from_fn(1, 1, |_, _| Color::rgb(1, 2, 3));
    let outcome = app().background(Color::rgb(9, 8, 7)).frames(3).run(|log, frame| {
        log.push("frame");
        assert!((frame.time - frame.number as f32 / 60.0).abs() < 1e-6);
        frame.painter().image(&dot, vec2(1.0, 0.0), Color::WHITE);
        if log.len() == 2 {
            frame.gpu.device.destroy();
        }
        Ok(())
    });
    let outcome = outcome.unwrap();
    assert_eq!(outcome.state, ["frame", "frame", "lost", "restored", "frame", "frame"]);
    assert_eq!(outcome.picture.unwrap().bytes(), [9, 8, 7, 255, 1, 2, 3, 255]);
}

fn a_device_that_is_always_lost_is_given_up() {
    let outcome = app().run(|_, frame| {
        frame.gpu.device.destroy();
        Ok(())
    });
    assert!(matches!(outcome, Err(Error::Graphics(temblor_shell::gfx::Error::Lost(_)))));
}

fn smoothing_keeps_earlier_passes_and_a_chains_picture() {
    let mut chain = Chain::new();
    let forgetful = app().run(|_, frame| {
        frame.painter().fill(Rect::new(0.0, 0.0, 1.0, 1.0), Color::WHITE);
        Ok(frame.run_chain(&mut chain).map(drop)?)
    });
    assert_eq!(forgetful.unwrap_err().to_string(), "no link draws the canvas: push `Link::list()` first");
    chain.background = None;
    chain.push(Link::list());
    for (runs_chain, left) in [(false, 128), (true, 255)] {
        let outcome = app().smooth_edges(true).frames(3).run(|_, frame| {
            frame.target.begin_pass(frame.encoder, Some(temblor_shell::gfx::wgpu::Color::BLUE));
            let width = if runs_chain { 1.0 } else { 0.5 };
            frame.painter().fill(Rect::new(0.0, 0.0, width, 1.0), Color::WHITE);
            if runs_chain {
                frame.run_chain(&mut chain)?;
            }
            Ok(())
        });
        let picture = outcome.unwrap().picture.unwrap();
        assert!(picture.pixel(0, 0).0[0].abs_diff(left) <= 1 && picture.pixel(1, 0) == Color::rgb(0, 0, 255));
    }
}

fn an_error_in_a_frame_ends_the_program() {
    let error = app().run(|_, _| Err("no level".into())).unwrap_err();
    assert_eq!(format!("{error:?}"), "no level");
    let outcome = app().run(|_, frame| {
        let too_wide = frame.gpu.device.limits().max_texture_dimension_2d + 1;
        frame.painter().image(
            &Image::from_fn(too_wide, 1, |_, _| Color::WHITE),
            vec2(0.0, 0.0),
            Color::WHITE,
        );
        Ok(())
    });
    assert!(outcome.unwrap_err().to_string().contains("too large for this graphics device"));
}

fn the_readme_shows_the_first_window_in_25_lines() {
    let example = include_str!("../../examples/first_window.rs").replace("pub fn", "fn");
    let shown = include_str!("../../README.md").lines().skip_while(|line| !line.starts_with("```")).skip(1);
    assert!(shown.take_while(|&line| line != "```").eq(example.lines().skip(2)));
    assert!(example.lines().count() <= 25);
}
