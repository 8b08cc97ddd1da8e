//! The noises that the sounds are put together from.

use super::synth::{Curve, Sound, crackle, glide, mix, noise, note, saw, sine, square};

/// A soft, heavy blow.
pub fn thump(seconds: f32, pitch: f32) -> Sound {
    sine(seconds, glide(pitch * 2.5, pitch, seconds / 3.0)).struck().driven(2.0)
}

/// Struck steel: overtones that are out of tune with each other, the high ones dying first.
pub fn clang(seconds: f32, pitch: f32) -> Sound {
    let overtone = |ratio: f32| sine(seconds / ratio.sqrt(), pitch * ratio).struck() * (0.4 / ratio.sqrt());
    mix([1.0, 1.53, 2.31, 2.87, 4.07, 5.43].map(overtone)) + noise(0.02, 1).struck() * 0.4
}

/// A burst of air that is centred on `pitch`.
pub fn hiss(seconds: f32, pitch: impl Curve) -> Sound {
    noise(seconds, 2).struck().band_pass(pitch, 1.2)
}

/// An electric motor.
pub fn servo(seconds: f32, from: f32, to: f32) -> Sound {
    saw(seconds, glide(from, to, seconds)).faded(seconds / 5.0, seconds / 3.0).band_pass(1100.0, 1.5)
}

/// An energy bolt, falling in pitch. Two voices a little apart make it shimmer.
pub fn zap(seconds: f32, from: f32, to: f32) -> Sound {
    let voice = |detune: f32| saw(seconds, glide(from * detune, to * detune, seconds * 0.6));
    (voice(1.0) + voice(1.03)).struck().low_pass(glide(7000.0, 700.0, seconds)) * 0.6
}

/// A short circuit.
pub fn sparks(seconds: f32, seed: u64) -> Sound {
    crackle(seconds, glide(1500.0, 40.0, seconds), seed).faded(0.002, seconds / 2.0).band_pass(2800.0, 2.0)
        * 2.0
}

/// An explosion: a crack, a blow, a roar that darkens, and falling grit.
pub fn blast(seconds: f32, seed: u64) -> Sound {
    let roar = noise(seconds, seed).low_pass(glide(2600.0, 130.0, seconds * 0.7)).struck() * 4.0;
    let grit =
        crackle(seconds, glide(500.0, 20.0, seconds), seed).faded(0.2, seconds / 2.0).band_pass(900.0, 2.0);
    (roar + thump(seconds / 2.0, 42.0) + hiss(0.08, 2200.0)).driven(1.6).low_pass(3500.0) + grit * 0.8
}

/// A bell-like note.
pub fn chime(seconds: f32, number: u8) -> Sound {
    let overtone = |ratio: f32| sine(seconds / ratio, note(number) * ratio).struck() * ratio.powi(-2);
    mix([1.0, 2.0, 3.0].map(overtone))
}

/// Chimes, one every `step`.
pub fn arpeggio(notes: &[u8], step: f32, seconds: f32) -> Sound {
    mix(notes.iter().enumerate().map(|(at, &number)| chime(seconds, number).after(at as f32 * step)))
}

/// The machines' speech: harsh beeps, each lasting `step`.
pub fn beeps(notes: &[u8], step: f32) -> Sound {
    let beep = |(at, &number): (usize, &u8)| {
        square(step, note(number)).faded(0.004, step / 3.0).after(at as f32 * step)
    };
    mix(notes.iter().enumerate().map(beep)).low_pass(3000.0) * 0.5
}

/// A cry over the suit's radio. The vowel is set by its two `formants`.
pub fn cry(seconds: f32, from: f32, to: f32, formants: [f32; 2]) -> Sound {
    let throat =
        (saw(seconds, glide(from, to, seconds)) + noise(seconds, 3) * 0.4).faded(0.015, seconds * 0.7);
    mix(formants.map(|formant| throat.clone().band_pass(formant, 5.0))).driven(2.0).low_pass(2800.0)
}

/// A bubble or a drop, which rises in pitch.
pub fn bubble(pitch: f32) -> Sound {
    sine(0.08, glide(pitch, pitch * 1.8, 0.08)).struck()
}

/// `count` bubbles at random in `seconds`.
pub fn bubbles(seconds: f32, count: usize, seed: u64) -> Sound {
    let mut random = fastrand::Rng::with_seed(seed);
    mix((0..count).map(|_| bubble(280.0 + 800.0 * random.f32()).after(seconds * random.f32()) * random.f32()))
}

/// `sound`, `count` times at even steps through `seconds`.
pub fn pulses(seconds: f32, count: u8, sound: &Sound) -> Sound {
    mix((0..count).map(|at| sound.clone().after(seconds * f32::from(at) / f32::from(count))))
}
