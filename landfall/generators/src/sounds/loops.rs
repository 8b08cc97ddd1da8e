//! The sounds that repeat. Each steady pitch and wobble fits its loop a whole number of times.

use super::instruments::{bubble, bubbles, clang, pulses, thump};
use super::master::{FAINT, LOUD, NORMAL, SOFT, looping};
use super::synth::{Sound, crackle, glide, mix, noise, saw, sine, square, wobble};
use crate::pipeline::Output;

/// A name, a loudness, a length in seconds, and what makes a sound of that length.
type Loop = (&'static str, f32, f32, fn(f32) -> Sound);

const LOOPS: [Loop; 9] = [
    ("world/door_move", SOFT, 1.0, door),
    ("world/lift_move", SOFT, 1.0, lift),
    ("ship/engine", LOUD - 2.0, 2.0, engine),
    ("ambience/hum", FAINT, 2.0, hum),
    ("ambience/drill", NORMAL, 2.0, drill),
    ("ambience/drip", FAINT, 3.0, drips),
    ("ambience/alarm", SOFT, 2.0, alarm),
    ("ambience/wind2", SOFT, 5.0, wind),
    ("ambience/water1", SOFT - 2.0, 4.0, water),
];

pub fn all() -> impl Iterator<Item = Output> {
    LOOPS.into_iter().map(|(name, decibels, seconds, make)| looping(name, decibels, seconds, make(seconds)))
}

fn door(seconds: f32) -> Sound {
    let motor = (saw(seconds, wobble(146.0, 2.0, 6.0)) + saw(seconds, 220.0) * 0.5).band_pass(700.0, 1.5);
    let rollers = noise(seconds, 30).gain(wobble(1.0, 0.5, 14.0)).band_pass(450.0, 1.0);
    (motor * 0.6 + rollers).low_pass(2400.0)
}

fn lift(seconds: f32) -> Sound {
    let motor = (saw(seconds, 73.0) + saw(seconds, 75.0)).low_pass(500.0) * 0.4;
    let whine = sine(seconds, wobble(587.0, 5.0, 2.0)) * 0.05;
    let chain = pulses(seconds, 6, &clang(0.09, 240.0)) * 0.3;
    (motor + whine + chain + noise(seconds, 31).band_pass(300.0, 1.0) * 0.5).low_pass(2400.0)
}

fn engine(seconds: f32) -> Sound {
    let roar = noise(seconds, 32).gain(wobble(3.0, 0.7, 17.0)).low_pass(420.0);
    let flame = crackle(seconds, 900.0, 33).band_pass(1000.0, 1.0);
    let turbine = mix([880.0, 883.0, 1320.0].map(|pitch| sine(seconds, wobble(pitch, 4.0, 0.5)))) * 0.035;
    (roar + flame + turbine + saw(seconds, 55.0).low_pass(300.0) * 0.35).low_pass(2800.0)
}

fn hum(seconds: f32) -> Sound {
    let mains = (saw(seconds, 73.0) + saw(seconds, 146.5) * 0.5).low_pass(380.0);
    mains + noise(seconds, 34).band_pass(600.0, 1.0).low_pass(1500.0) * 0.25
}

fn drill(seconds: f32) -> Sound {
    let hammer = pulses(seconds, 4, &(thump(0.35, 44.0) * 0.7 + clang(0.35, 147.0)));
    let grinding = noise(seconds, 35).gain(wobble(1.0, 0.8, 12.0)).band_pass(wobble(750.0, 250.0, 0.5), 3.0);
    let motor = saw(seconds, wobble(49.0, 2.0, 2.0)).driven(3.0).low_pass(600.0) * 0.35;
    (hammer + grinding * 0.8 + motor).low_pass(2600.0).room(0.8, 0.3)
}

fn drips(seconds: f32) -> Sound {
    let drops = [
        (0.05, 900.0, 1.0),
        (0.29, 1250.0, 0.5),
        (0.36, 760.0, 0.7),
        (0.68, 1050.0, 0.9),
        (0.84, 1400.0, 0.3),
    ];
    mix(drops.map(|(part, pitch, size)| bubble(pitch).after(part * seconds) * size))
        .room(1.6, 0.8)
        .low_pass(2400.0)
}

/// A whoop, and a pause in which the halls answer.
fn alarm(seconds: f32) -> Sound {
    let whoop = square(seconds * 0.45, glide(294.0, 587.0, seconds * 0.35)).faded(0.08, 0.15);
    whoop.band_pass(900.0, 1.0).low_pass(2200.0).room(1.4, 0.6)
}

fn wind(seconds: f32) -> Sound {
    let gusts = |seed, pitch: f32, count: f32, resonance| {
        let air = noise(seconds, seed).gain(wobble(1.0, 0.55, count / seconds));
        air.band_pass(wobble(pitch, pitch * 0.3, count / seconds), resonance)
    };
    (gusts(36, 240.0, 1.0, 1.5) + gusts(37, 520.0, 2.0, 7.0) * 0.4 + gusts(38, 830.0, 3.0, 16.0) * 0.15)
        .low_pass(1600.0)
}

fn water(seconds: f32) -> Sound {
    let lapping = noise(seconds, 39).gain(wobble(1.0, 0.6, 0.75)).band_pass(wobble(420.0, 160.0, 0.5), 1.5);
    (lapping + bubbles(seconds, 46, 40) * 0.22).low_pass(1800.0).room(0.7, 0.4)
}
