//! Sound effects and music.

use temblor_audio::{Sound, measure_music};

use super::{Outcome, Report, Subject};

pub fn sound(file: &Subject<'_>, report: &mut Report) -> Outcome {
    let sound = Sound::from_wav(file.bytes)?;
    report.format = "WAV".into();
    report.fact("rate", sound.rate());
    report.seconds(sound.samples().len() as f64 / f64::from(sound.rate()));
    report.fact("loops", sound.loop_start().is_some());
    Ok(())
}

pub fn music(file: &Subject<'_>, report: &mut Report) -> Outcome {
    let music = measure_music(file.bytes.into())?;
    report.format = music.format.to_uppercase();
    report.fact("rate", music.rate);
    report.seconds(music.seconds);
    Ok(())
}
