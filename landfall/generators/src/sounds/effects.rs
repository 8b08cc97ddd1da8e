//! The sounds that play once.

use super::instruments::{
    arpeggio, beeps, blast, bubbles, chime, clang, cry, hiss, pulses, servo, sparks, thump, zap,
};
use super::master::{FAINT, LOUD, NORMAL, SOFT, once};
use super::synth::{Sound, crackle, glide, mix, noise, saw, sine, square, wobble};
use crate::pipeline::Output;

pub fn all() -> impl Iterator<Item = Output> {
    [weapons(), player(), machines(), items(), world(), interface(), engine_effects()].into_iter().flatten()
}

fn weapons() -> Vec<Output> {
    let pulse = zap(0.2, 1900.0, 170.0) + thump(0.14, 85.0) * 0.6 + hiss(0.04, 4500.0) * 0.6;
    let exhaust = noise(0.6, 4).faded(0.04, 0.5).band_pass(glide(2000.0, 400.0, 0.6), 2.0);
    let launch =
        thump(0.3, 62.0) + hiss(0.1, 700.0) * 2.0 + exhaust * 0.7 + clang(0.1, 520.0).after(0.42) * 0.3;
    vec![
        once("weapons/pulse", NORMAL, pulse.driven(1.4).room(0.35, 0.2)),
        once("weapons/launch", LOUD, launch.room(0.5, 0.25)),
        once("weapons/hit", SOFT, sparks(0.2, 5) + zap(0.08, 900.0, 200.0) + thump(0.07, 150.0) * 0.5),
        once("weapons/empty", SOFT, clang(0.05, 1100.0) + beeps(&[57], 0.07).after(0.04) * 0.4),
        once("weapons/r_exp3", LOUD + 2.0, blast(1.4, 6).room(0.9, 0.3)),
    ]
}

fn player() -> Vec<Output> {
    let boot = |pitch: f32| {
        thump(0.08, pitch) * 0.5 + hiss(0.07, pitch * 9.0) + hiss(0.05, pitch * 20.0).after(0.035) * 0.35
    };
    let flatline = sine(0.9, 988.0).faded(0.01, 0.5).after(0.7) * 0.15;
    let death = cry(0.8, 165.0, 70.0, [680.0, 1100.0]) + thump(0.3, 55.0).after(0.5) * 0.7 + flatline;
    vec![
        once("player/jump", FAINT + 2.0, hiss(0.2, glide(700.0, 2400.0, 0.2)) + thump(0.08, 110.0) * 0.25),
        once("player/land", SOFT, thump(0.2, 60.0) + hiss(0.14, 650.0) * 1.5 + clang(0.1, 410.0) * 0.2),
        once("player/step1", FAINT, boot(82.0)),
        once("player/step2", FAINT, boot(96.0)),
        once("player/pain1", NORMAL, cry(0.22, 150.0, 105.0, [620.0, 1150.0]) + thump(0.1, 80.0) * 0.6),
        once("player/pain2", NORMAL, cry(0.27, 175.0, 115.0, [520.0, 1600.0]) + thump(0.1, 70.0) * 0.6),
        once("player/death", NORMAL + 2.0, death),
        once("player/splash", NORMAL, splash(0.7, 7)),
    ]
}

fn splash(seconds: f32, seed: u64) -> Sound {
    let spray = noise(seconds, seed).struck().faded(0.02, 0.1).band_pass(glide(2600.0, 700.0, seconds), 1.0);
    spray * 1.5 + bubbles(seconds * 0.7, 14, seed).faded(0.05, seconds / 2.0) * 0.3 + thump(0.12, 90.0) * 0.3
}

/// The strider is low and heavy, and the drone high and quick.
fn machines() -> Vec<Output> {
    let growl = saw(0.4, glide(70.0, 140.0, 0.3)).gain(wobble(0.6, 0.4, 31.0)).faded(0.03, 0.15);
    let challenge =
        growl.band_pass(glide(400.0, 1300.0, 0.4), 3.0) * 2.0 + beeps(&[64, 58], 0.11).after(0.28);
    let stride = thump(0.16, 58.0) + clang(0.16, 190.0) + servo(0.18, 260.0, 420.0).after(0.08) * 0.3;
    let shot = (zap(0.32, 620.0, 60.0) + hiss(0.12, 1400.0)).gain(wobble(0.7, 0.3, 55.0)).driven(2.5);
    let wreckage =
        [(0.45, 230.0), (0.62, 340.0), (0.74, 170.0)].map(|(time, pitch)| clang(0.35, pitch).after(time));
    let collapse = blast(0.7, 8) + servo(1.0, 700.0, 45.0) * 0.6 + mix(wreckage) * 0.5 + sparks(0.9, 9) * 0.5;
    let shriek =
        square(0.35, |time: f32| 900.0 + 2200.0 * time + 160.0 * (time * 150.0).sin()).faded(0.03, 0.1);
    let plunge = saw(0.7, glide(1800.0, 160.0, 0.7)).gain(wobble(0.5, 0.5, 22.0)).struck().low_pass(3000.0);
    vec![
        once("strider/sight", NORMAL + 1.0, challenge.room(0.5, 0.25)),
        once("strider/step", SOFT, stride),
        once("strider/fire", NORMAL, shot.low_pass(3200.0).room(0.4, 0.25)),
        once(
            "strider/pain",
            NORMAL,
            clang(0.3, 290.0) + sparks(0.2, 10) + beeps(&[55, 49], 0.06).after(0.04) * 0.6,
        ),
        once("strider/death", LOUD, collapse),
        once("drone/sight", NORMAL - 2.0, shriek.low_pass(2500.0).echo(0.09, 0.25)),
        once("drone/fire", NORMAL - 2.0, pulses(0.08, 2, &zap(0.11, 3000.0, 620.0)).room(0.3, 0.2)),
        once("drone/pain", NORMAL - 2.0, clang(0.15, 760.0) + beeps(&[91, 85, 88, 80], 0.035) * 0.6),
        once("drone/death", LOUD - 2.0, blast(0.5, 11) + plunge + sparks(0.6, 12)),
    ]
}

/// All in D minor, as the music is.
fn items() -> Vec<Output> {
    let latch = clang(0.07, 620.0) + (clang(0.12, 430.0) + thump(0.08, 120.0) * 0.5).after(0.09);
    let charge = |seconds| sine(seconds, glide(220.0, 1175.0, seconds)).faded(seconds / 2.0, 0.05) * 0.25;
    vec![
        once("items/health", SOFT + 2.0, arpeggio(&[77, 81, 84], 0.06, 0.35) + hiss(0.25, 3000.0) * 0.4),
        once(
            "items/armor",
            NORMAL,
            latch.clone()
                + servo(0.2, 200.0, 440.0) * 0.3
                + arpeggio(&[62, 69], 0.07, 0.45).after(0.16) * 0.5,
        ),
        once("items/ammo", SOFT + 2.0, latch.clone() + chime(0.16, 86).after(0.14) * 0.3),
        once(
            "items/weapon",
            NORMAL,
            (latch + charge(0.35) + arpeggio(&[62, 69, 74], 0.08, 0.7).after(0.3) * 0.5).room(0.6, 0.3),
        ),
    ]
}

fn world() -> Vec<Output> {
    let shimmer = mix([1.0, 1.5, 2.02].map(|ratio| sine(0.45, glide(150.0 * ratio, 1200.0 * ratio, 0.45))));
    let warp = shimmer.gain(wobble(0.3, 0.15, 28.0)).faded(0.35, 0.03)
        + (thump(0.25, 70.0) + sparks(0.3, 13)).after(0.42);
    let touchdown = thump(0.7, 38.0)
        + clang(0.7, 155.0)
        + hiss(0.3, 500.0) * 2.0
        + (thump(0.4, 46.0) + clang(0.4, 140.0)).after(0.2) * 0.6;
    let vent =
        noise(1.3, 14).faded(0.08, 1.1).band_pass(glide(2200.0, 900.0, 1.3), 2.0).low_pass(3000.0) * 0.4;
    let ramp = hiss(0.5, 1800.0)
        + servo(1.1, 95.0, 130.0).after(0.1) * 0.8
        + (clang(0.5, 150.0) + thump(0.3, 55.0)).after(1.1) * 0.6;
    vec![
        once(
            "world/door_stop",
            NORMAL,
            thump(0.22, 64.0) + clang(0.3, 175.0) * 0.6 + hiss(0.4, 2600.0).after(0.05) * 0.4,
        ),
        once(
            "world/lift_stop",
            NORMAL,
            (thump(0.35, 48.0) + clang(0.5, 160.0) + servo(0.4, 150.0, 50.0) * 0.5).room(0.6, 0.3),
        ),
        once(
            "world/button",
            NORMAL - 1.0,
            clang(0.06, 700.0) + thump(0.07, 130.0) * 0.5 + arpeggio(&[74, 81], 0.09, 0.3).after(0.06) * 0.5,
        ),
        once("world/locked", SOFT + 1.0, pulses(0.34, 2, &(beeps(&[50], 0.13) + beeps(&[51], 0.13)))),
        once("world/quake", NORMAL, quake(3.2)),
        once("world/warp", NORMAL, warp.room(0.6, 0.3)),
        once("world/secret", SOFT + 2.0, arpeggio(&[74, 77, 81, 88], 0.1, 0.6).echo(0.2, 0.3)),
        once("world/core_death", LOUD + 3.0, core_death()),
        once("ship/touchdown", LOUD, touchdown.room(0.9, 0.3) + vent.after(0.35)),
        once("ship/ramp", NORMAL, ramp.low_pass(3000.0)),
    ]
}

/// A rumble, with rock cracking in it.
fn quake(seconds: f32) -> Sound {
    let rumble = noise(seconds, 15).low_pass(wobble(130.0, 50.0, 1.3)).gain(wobble(7.0, 2.5, 8.0));
    let rock = crackle(seconds, wobble(45.0, 35.0, 0.9), 16).band_pass(520.0, 2.0) * 4.0;
    (rumble + rock).driven(1.3).low_pass(2000.0).faded(0.35, seconds * 0.6)
}

/// Three explosions, while the drill winds down.
fn core_death() -> Sound {
    let blasts = blast(0.9, 17) * 0.7 + blast(0.8, 18).after(0.35) * 0.6 + blast(2.6, 19).after(0.8);
    let turbine = saw(3.8, glide(520.0, 22.0, 3.8)).faded(0.05, 2.0).low_pass(glide(2500.0, 300.0, 3.8));
    (blasts + turbine * 0.35 + clang(2.0, 82.0).after(0.8) * 0.6).low_pass(3200.0).room(1.2, 0.3)
}

fn interface() -> Vec<Output> {
    vec![
        once("misc/menu1", FAINT, chime(0.07, 81)),
        once("misc/menu2", SOFT - 1.0, arpeggio(&[74, 81], 0.05, 0.2).echo(0.08, 0.2)),
        once("misc/menu3", FAINT, chime(0.06, 86) + clang(0.03, 900.0) * 0.5),
        once("misc/talk", SOFT - 2.0, arpeggio(&[86, 81], 0.07, 0.14) + hiss(0.06, 2400.0) * 0.4),
    ]
}

/// What any Quake engine plays by name, for falls and for the impacts that game code can ask for.
fn engine_effects() -> Vec<Output> {
    let ricochet =
        |pitch: f32| sine(0.22, glide(pitch, pitch * 0.45, 0.22)).struck() * 0.5 + hiss(0.04, 3000.0);
    vec![
        once("misc/h2ohit1", SOFT, splash(0.4, 20)),
        once("demon/dland2", NORMAL, thump(0.25, 50.0) + clang(0.25, 150.0) * 0.5),
        once("weapons/tink1", FAINT, clang(0.1, 1500.0)),
        once("weapons/ric1", FAINT, ricochet(2600.0)),
        once("weapons/ric2", FAINT, ricochet(3100.0)),
        once("weapons/ric3", FAINT, ricochet(3700.0)),
        once("wizard/hit", SOFT, sparks(0.2, 21) + zap(0.1, 1400.0, 400.0)),
        once("hknight/hit", SOFT, sparks(0.2, 22) + zap(0.12, 500.0, 120.0)),
    ]
}
