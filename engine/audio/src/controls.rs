//! The console's variables and commands for sound.

use temblor_console::{Variables, commands, variables};

use crate::mixer::Settings;

variables! {
    VOLUME "volume" = "0.7", Saved, "How loud sound effects are, from 0 to 1.";
    BGMVOLUME "bgmvolume" = "1", Saved, "How loud music is, from 0 to 1.";
    AMBIENT_LEVEL "ambient_level" = "0.3", Unsaved, "How loud the sounds of water and wind are; 0 is off.";
    AMBIENT_FADE "ambient_fade" = "100", Unsaved, "How fast the sounds of water and wind swell and fade: 255 goes the whole way in a second.";
    SND_WATERFX "snd_waterfx" = "1", Saved, "How muffled sounds are under water, from 0 to 2.";
}

commands! {
    /// Commands for [`Audio::command`](crate::Audio::command).
    pub enum AudioCommand {
        Play "play" "play NAME...: plays these files of the sound folder.",
        PlayVolume "playvol" "playvol NAME VOLUME...: as play, each at a volume from 0 to 1.",
        StopSound "stopsound" "Stops every sound but the music.",
        Music "music" "music NAME: loops a file of the music folder.",
        MusicStop "music_stop" "Stops the music.",
        MusicPause "music_pause" "Holds the music where it is.",
        MusicResume "music_resume" "Plays on after music_pause.",
    }
}

pub(crate) fn settings(variables: &Variables) -> Settings {
    Settings {
        volume: variables.number(&VOLUME).clamp(0.0, 1.0),
        music_volume: variables.number(&BGMVOLUME).clamp(0.0, 1.0),
        ambient_level: variables.number(&AMBIENT_LEVEL),
        ambient_fade: variables.number(&AMBIENT_FADE).max(0.0),
        muffling: variables.number(&SND_WATERFX).clamp(0.0, 2.0),
    }
}
