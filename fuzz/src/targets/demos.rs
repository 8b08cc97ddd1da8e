//! Demos, and so every message that a server may send. One that opens is played, drawn and searched.

use std::fs;

use glam::Vec3;
use temblor_net::{DemoReader, DemoWriter, EntityState, Protocol, ServerMessage as M, Writer};

use crate::Kind;
use crate::studio::{Studio, Trial};

const PROTOCOLS: [Protocol; 3] = [Protocol::NetQuake, Protocol::FitzQuake, Protocol::RMQ];

pub const KINDS: &[Kind] = &[Kind { file: "trial.dem", seeds: recordings, run: watch }];

fn recordings(studio: &mut Studio) -> Vec<Vec<u8>> {
    let mut demos = Vec::new();
    for protocol in PROTOCOLS {
        let commands = format!("sv_protocol {}; record seed arena", protocol.number());
        let mut sitting = studio.undamaged(0).start(&commands).expect("the arena");
        assert!(sitting.play() && sitting.play(), "{}", sitting.host.console.log.text());
        sitting.run("stop");
        let demo = fs::read(sitting.host.game_folder().root().join("seed.dem")).expect("the recording");
        demos.extend([with_rare_messages(&demo, protocol), demo]);
    }
    demos
}

/// The same with the messages that the arena never sends, after its first frame.
fn with_rare_messages(demo: &[u8], protocol: Protocol) -> Vec<u8> {
    let rare = [
        M::Damage { armor: 5, blood: 9, from: Vec3::X },
        M::SpawnStatic(EntityState { model: 2, ..EntityState::default() }),
        M::LightStyle { style: 300, pattern: "az".into() },
        M::UpdateName { player: 0, name: "ranger".into() },
        M::UpdateColors { player: 0, colors: 0x4d },
        M::StopSound { entity: 1, channel: 1 },
        M::StuffText("v_cshift 9 9 9 50; fog 0.1 1 1 1 2; skyroom 48 0 48 0.1\n//st 41 2.5\n".into()),
        M::Fog { density: 9, color: [9; 3], fade: 100 },
        M::Skybox("".into()),
        M::CdTrack { track: 2, loop_track: 2 },
        M::LocalSound(1),
        M::FoundSecret,
        M::Finale("The end\nof it".into()),
    ];
    let (mut reader, mut file) = (DemoReader::new(demo).expect("a demo"), Vec::new());
    let (mut writer, mut frames) = (DemoWriter::new(&mut file, None).expect("room in memory"), 0);
    while let Some(block) = reader.next_block() {
        let mut packet = block.packet.to_vec();
        let first = temblor_net::Reader::new(&packet, protocol).message();
        frames += u32::from(matches!(first, Ok(Some(M::Time(_)))));
        if frames == 4 {
            rare.iter().fold(&mut Writer::new(&mut packet, protocol), Writer::message);
            frames += 1;
        }
        writer.block(block.view_angles, &packet).expect("room in memory");
    }
    file
}

fn watch(trial: Trial<'_>) -> bool {
    let Some(mut sitting) = trial.start("playdemo trial") else { return false };
    sitting.frame();
    let went_well = sitting.play();
    for seek in ["demo_seek 90%", "demo_step -3", "demo_pause 0; demo_speed 16"] {
        sitting.run(seek);
        sitting.frame();
    }
    went_well
}
