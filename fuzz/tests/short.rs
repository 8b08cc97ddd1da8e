//! A short, seeded run of every target.

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use temblor_fuzz::{Studio, TARGETS, Target, mutate};

const MUTANTS: usize = 100;
const DRAWN_MUTANTS: usize = 25;

/// Says whether the engine took `input`. One that it fails on is kept.
fn attempt(target: &Target, studio: &mut Studio, input: &[u8]) -> bool {
    panic::catch_unwind(AssertUnwindSafe(|| target.run(studio, input))).unwrap_or_else(|_| {
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(target.name);
        std::fs::write(&kept, input).unwrap();
        panic!(
            "{}: see it again with `cargo xtask fuzz {} {}`",
            target.file_name(input),
            target.name,
            kept.display()
        )
    })
}

fn mutants(seeds: &[Vec<u8>]) -> impl Iterator<Item = Vec<u8>> {
    let mut random = fastrand::Rng::with_seed(1);
    seeds.iter().cycle().map(move |seed| {
        let mut input = seed.clone();
        mutate(&mut input, &mut random);
        input
    })
}

fn survives(name: &str) {
    let (target, mut studio) = (Target::named(name).unwrap(), Studio::blind());
    let seeds = target.seeds(&mut studio);
    for (number, seed) in seeds.iter().enumerate() {
        assert!(attempt(target, &mut studio, seed), "seed {number}, {}, was refused", target.file_name(seed));
    }
    let taken = mutants(&seeds).take(MUTANTS).filter(|input| attempt(target, &mut studio, input)).count();
    assert!(taken >= MUTANTS / 20, "only {taken} mutants got past the parser");
}

macro_rules! targets {
    ($($name:ident)*) => {
        $(#[test] fn $name() { survives(stringify!($name)); })*

        #[test]
        fn every_target_is_tried() {
            assert_eq!(TARGETS.iter().map(|target| target.name).collect::<Vec<_>>(), [$(stringify!($name)),*]);
        }
    };
}

targets!(archives maps models sprites images sounds game_code messages demos saves configs effects);

#[test]
fn damaged_maps_and_art_are_really_drawn() {
    let mut studio = Studio::drawing();
    for target in ["maps", "models", "sprites", "images"].map(|name| Target::named(name).unwrap()) {
        let seeds = target.seeds(&mut studio);
        // Each of the other settings has shaders to build.
        let inputs = mutants(&seeds).filter(|input| input[1] == 0).take(DRAWN_MUTANTS);
        assert!(inputs.filter(|input| attempt(target, &mut studio, input)).count() > 0, "{}", target.name);
    }
}
