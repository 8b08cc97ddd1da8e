//! What is written is read back, and the bytes are those that other engines expect.

use bstr::BStr;
use glam::Vec3;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use temblor_net::{ServerMessage as M, *};

const BYTE_ANGLES: [Protocol; 3] =
    [Protocol::NetQuake, Protocol::FitzQuake, Protocol::Rmq(ProtocolFlags::COORD_24)];
const FLOATS: Protocol = Protocol::Rmq(ProtocolFlags::FLOAT_COORD.union(ProtocolFlags::FLOAT_ANGLE));

fn protocol() -> impl Strategy<Value = Protocol> {
    select([&BYTE_ANGLES[..], &[Protocol::RMQ, FLOATS]].concat())
}

/// Points and angles that every protocol holds exactly.
fn point() -> impl Strategy<Value = Vec3> {
    [-4096i16..4096, -4096..4096, -4096..4096].prop_map(|axes| axes.map(f32::from).into())
}

fn angles() -> impl Strategy<Value = Vec3> {
    any::<[i8; 3]>().prop_map(|steps| Vec3::from(steps.map(f32::from)) * (360.0 / 256.0))
}

fn state(protocol: Protocol) -> impl Strategy<Value = EntityState> {
    let fields = (point(), angles(), any::<[u16; 2]>(), any::<[u8; 4]>(), any::<bool>());
    fields.prop_map(move |(origin, angles, indices, [colormap, skin, alpha, scale], wide)| {
        let wide = wide && protocol.is_extended();
        let [model, frame] = indices.map(|index| if wide { index } else { index & 255 });
        let (alpha, scale) = if wide { (Alpha(alpha), Scale(scale)) } else { Default::default() };
        EntityState { origin, angles, model, frame, colormap, skin, effects: 0, alpha, scale }
    })
}

fn written(protocol: Protocol, messages: &[M]) -> Vec<u8> {
    let mut packet = Vec::new();
    messages.iter().fold(&mut Writer::new(&mut packet, protocol), Writer::message);
    packet
}

fn read(protocol: Protocol, packet: &[u8]) -> Result<Vec<M<'_>>, Error> {
    let mut reader = Reader::new(packet, protocol);
    std::iter::from_fn(|| reader.message().transpose()).collect()
}

#[track_caller]
fn assert_round_trip(protocol: Protocol, messages: &[M]) {
    assert_eq!(read(protocol, &written(protocol, messages)).unwrap(), messages);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_update_rebuilds_the_state_from_its_baseline(
        (protocol, baseline, mut now) in protocol().prop_flat_map(|p| (Just(p), state(p), state(p))),
        (entity, effects, step, next_think, still) in any::<(u16, u8, bool, Option<u8>, bool)>(),
    ) {
        now = EntityState { effects, ..if still { baseline } else { now } };
        let next_think = next_think.filter(|_| protocol.is_extended());
        let update = EntityUpdate { step, next_think, ..EntityUpdate::between(entity, &baseline, &now) };
        assert_eq!(update.apply(&baseline), now);
        assert!(written(protocol, &[M::Update(update)]).len() <= EntityUpdate::MAX_SIZE);
        assert_round_trip(protocol, &[
            M::SpawnBaseline { entity, state: baseline },
            M::Update(update),
            M::SpawnStatic(baseline),
        ]);
    }

    #[test]
    fn client_data_round_trips(
        protocol in protocol(),
        (small, counts, masks) in any::<([i8; 8], [u16; 8], [u8; 8])>(),
        (items, health, on_ground, in_water, weapon) in any::<(u32, i16, bool, bool, u8)>(),
    ) {
        let widest = if protocol.is_extended() { 0xffff } else { 0xff };
        let count = |i: usize| counts[i] & [0, 0xff, widest][usize::from(masks[i] % 3)];
        let vector = |i: usize| Vec3::from([0, 1, 2].map(|axis| f32::from(small[i + axis] % 3)));
        assert_round_trip(protocol, &[M::ClientData(ClientData {
            view_height: small[6],
            ideal_pitch: small[7],
            punch: vector(0),
            velocity: vector(3) * 16.0,
            weapon_frame: count(0),
            armor: count(1),
            weapon_model: count(2),
            ammo: count(3),
            ammo_counts: [4, 5, 6, 7].map(count),
            active_weapon: weapon,
            weapon_alpha: Alpha(if protocol.is_extended() { weapon % 3 } else { 0 }),
            items, health, on_ground, in_water,
        })]);
    }

    #[test]
    fn every_other_message_round_trips(
        protocol in protocol(),
        (origin, end, angles) in (point(), point(), angles()),
        text in prop::collection::vec(1u8..=255, 1..20),
        (a, b, short, long) in any::<(u8, u8, u16, i32)>(),
        (effect, kind) in (select(&PointEffect::ALL), select(&BeamKind::ALL)),
    ) {
        let text = BStr::new(&text);
        let (index, channel) = if protocol.is_extended() { (short, b % 16) } else { (short & 255, b % 8) };
        let attenuation = f32::from(b) / 64.0;
        assert_round_trip(protocol, &[
            M::ServerInfo(ServerInfo {
                protocol, max_clients: a, deathmatch: a > b, level_name: text, models: vec![text; 3], sounds: vec![],
            }),
            M::Version(protocol.number()), M::Nop, M::Disconnect, M::KilledMonster, M::FoundSecret,
            M::Intermission, M::SellScreen, M::BonusFlash, M::LevelCompleted, M::BackToLobby,
            M::Print(text), M::StuffText(text), M::CenterPrint(text), M::Finale(text), M::Cutscene(text),
            M::Skybox(text), M::Achievement(text), M::SetView(short), M::Time(origin.x), M::SetAngle(angles),
            M::SetPause(a > b), M::Signon(a), M::LocalSound(index),
            M::UpdateStat { stat: a, value: long },
            M::LightStyle { style: a.into(), pattern: text }, M::LightStyle { style: short, pattern: "a b".into() },
            M::UpdateName { player: a, name: text },
            M::UpdateFrags { player: a, frags: short as i16 },
            M::UpdateColors { player: a, colors: b },
            M::StopSound { entity: short >> 3, channel: a & 7 },
            M::Particle { origin, direction: Vec3::new(-8.0, 0.5, 7.0), count: a, color: b },
            M::Damage { armor: a, blood: b, from: origin },
            M::CdTrack { track: a, loop_track: b },
            M::Fog { density: a, color: [b, 1, 2], fade: short as i16 },
            M::Sound(Sound { entity: index, channel, sound: index, volume: a, attenuation, origin }),
            M::StaticSound(StaticSound { origin, sound: index, volume: a, attenuation }),
            M::TempEntity(TempEntity::Point { effect, origin }),
            M::TempEntity(TempEntity::Beam { kind, entity: short, start: origin, end }),
            M::TempEntity(TempEntity::ColoredExplosion { origin, first_color: a, colors: b }),
        ]);
    }

    #[test]
    fn client_messages_round_trip(
        protocol in protocol(),
        angles in angles(),
        ([forward, side, up], buttons, impulse) in any::<([i16; 3], u8, u8)>(),
    ) {
        let buttons = Buttons::from_bits_retain(buttons);
        let wish = Move { time: 2.5, angles, forward, side, up, buttons, impulse };
        let messages = [
            ClientMessage::Nop,
            ClientMessage::Move(wish),
            ClientMessage::Command("kill".into()),
            ClientMessage::Disconnect,
        ];
        let mut packet = Vec::new();
        messages.iter().fold(&mut Writer::new(&mut packet, protocol), Writer::client_message);
        let mut reader = Reader::new(&packet, protocol);
        assert_eq!(std::iter::from_fn(|| reader.client_message().unwrap()).collect::<Vec<_>>(), messages);
    }

    #[test]
    fn coordinates_are_rounded_to_the_nearest_step(protocol in protocol(), x in -4000f32..4000.0) {
        let packet = written(protocol, &[M::Damage { armor: 0, blood: 0, from: Vec3::X * x }]);
        let [M::Damage { from, .. }] = read(protocol, &packet).unwrap()[..] else { panic!("not damage") };
        assert!((from.x - x).abs() <= if protocol.flags().is_empty() { 1.0 / 16.0 } else { 1.0 / 32.0 });
    }

    #[test]
    fn whatever_noise_is_understood_can_be_written_again(protocol in protocol(), noise in any::<Vec<u8>>()) {
        if let Ok(Some(message)) = Reader::new(&noise, protocol).message() {
            assert!(read(protocol, &written(protocol, &[message])).is_ok());
        }
    }
}

#[test]
fn extended_fields_come_in_the_order_alpha_scale_frame_model_interval() {
    let update = EntityUpdate {
        entity: 7,
        model: Some(0x0201),
        frame: Some(0x0403),
        alpha: Some(Alpha(5)),
        scale: Some(Scale(6)),
        next_think: Some(8),
        ..EntityUpdate::default()
    };
    assert_eq!(
        written(Protocol::FitzQuake, &[M::Update(update)]),
        [0xc1, 0x84, 0x1f, 7, 1, 3, 5, 6, 4, 2, 8]
    );
    assert_eq!(written(Protocol::NetQuake, &[M::Update(update)]), [0xc1, 0x04, 7, 1, 3]);
}

#[test]
fn nehahra_alpha_is_read_with_or_without_its_third_float() {
    for floats in [&[1.0, 0.5][..], &[2.0, 0.5, 1.0]] {
        let mut packet = vec![0x81, 0x80, 9];
        floats.iter().copied().fold(&mut Writer::new(&mut packet, Protocol::NetQuake), Writer::f32);
        let update = EntityUpdate { entity: 9, alpha: Some(Alpha(128)), ..EntityUpdate::default() };
        assert_eq!(read(Protocol::NetQuake, &packet), Ok(vec![M::Update(update)]));
    }
}

#[test]
fn bad_packets_say_what_is_wrong() {
    assert_eq!(read(FLOATS, &[8, b'a']), Err(Error::CutShort));
    assert_eq!(read(FLOATS, &[99]), Err(Error::UnknownServerMessage(99)));
    assert_eq!(read(FLOATS, &[23, 99]), Err(Error::UnknownTempEntity(99)));
    assert_eq!(read(FLOATS, &[11, 28, 0, 0, 0]), Err(Error::UnknownProtocol(28)));
    assert_eq!(read(FLOATS, &written(FLOATS, &[M::Time(f32::NAN)])), Ok(vec![M::Time(0.0)]));
}

#[test]
fn a_demo_cut_anywhere_gives_its_whole_blocks() {
    // A length of 10 is a newline, which a reader that skips white space would eat.
    let packet = [1; 10];
    let mut writer = DemoWriter::new(Vec::new(), Some(4)).unwrap();
    writer.block(Vec3::Y, &packet).unwrap();
    let file = writer.finish(Vec3::ZERO).unwrap();
    for length in 2..=file.len() {
        let mut demo = DemoReader::new(&file[..length]).unwrap();
        assert_eq!(demo.forced_track(), Some(4));
        let first = (length >= 28).then_some(DemoBlock { view_angles: Vec3::Y, packet: &packet });
        assert_eq!(demo.next_block(), first);
        assert_eq!(demo.next_block().is_some(), length == file.len());
    }
    assert_eq!(DemoReader::new(b"-1\r\n").unwrap().forced_track(), None);
    assert_eq!(DemoReader::new(b"\n 3\n").map(|demo| (demo.forced_track(), demo.offset())), Ok((Some(3), 4)));
    assert_eq!(DemoReader::new(b"PACK\n").err(), Some(Error::NotADemo));
}

#[test]
fn other_demos_and_protocols_are_refused_by_name() {
    for (file, name) in [
        (&b"\0\0\0\0\x01\x50\0\0\0\x01\0\0\0\x01\0\0\0\x0b\x1c\0\0\0\n"[..], "a QuakeWorld demo"),
        (b"\0\x06\x50\0\0\0\x0bFTEX", "a QuakeWorld demo"),
        (b"\x50\x05\0\0\x0c\x22\0\0\0", "a Quake II demo"),
        (b"DZ\x02\x09", "a Dzip archive"),
        (b"\x1f\x8b\x08\0", "a gzip archive"),
    ] {
        assert_eq!(DemoReader::new(file).err(), Some(Error::OtherDemo(name)));
    }
    for (protocol, name) in
        [(3504_i32.to_le_bytes(), "DarkPlaces"), (*b"FTE2", "FTE"), ([28, 0, 0, 0], "QuakeWorld")]
    {
        let fault = read(FLOATS, &[&[11], &protocol[..]].concat()).unwrap_err().to_string();
        assert!(fault.contains(name) && fault.ends_with(", is not 15, 666 or 999"), "{fault}");
    }
}

#[test]
fn nehahras_messages_are_read_as_the_nearest_standard_ones() {
    let mut packet = Vec::new();
    let mut writer = Writer::new(&mut packet, Protocol::NetQuake);
    writer.u8(4).i32(250).u8(35).string(b"slot").string(b"gfx/a.lmp").u8(1).u8(2).u8(36).string(b"slot");
    writer.u8(50).coord(4096.0).u8(51).u8(1).f32(0.2).raw(&[1, 2, 3]).u8(51).u8(0);
    writer.u8(23).u8(16).point(Vec3::X).point(Vec3::Y).u8(23).u8(18).point(Vec3::Z).u8(7);
    writer.u8(23).u8(17).string(b"progs/a.mdl").u16(9).point(Vec3::X).point(Vec3::Y);
    let mut reader = Reader::new(&packet, Protocol::NetQuake);
    let wanted = [
        M::Version(15),
        M::Nop,
        M::Nop,
        M::Nop,
        M::Fog { density: 51, color: [1, 2, 3], fade: 0 },
        M::Fog { density: 0, color: [0; 3], fade: 0 },
        M::TempEntity(TempEntity::Point { effect: PointEffect::Explosion, origin: Vec3::X }),
        M::TempEntity(TempEntity::Point { effect: PointEffect::Gunshot, origin: Vec3::Z }),
        M::TempEntity(TempEntity::Beam {
            kind: BeamKind::Lightning1,
            entity: 9,
            start: Vec3::X,
            end: Vec3::Y,
        }),
    ];
    assert_eq!(std::iter::from_fn(|| reader.message().unwrap()).collect::<Vec<_>>(), wanted);
}

#[test]
fn named_effects_are_comments_to_other_engines_and_darkplaces_messages_read_the_same() {
    let (origin, velocity) = (Vec3::new(1.25, -2.0, 3000.0), Vec3::new(0.0, 0.5, -300.0));
    let effects = [
        EffectMessage::Trail { effect: 7, start: origin, end: velocity },
        EffectMessage::Point { effect: 7, origin, velocity, count: 300 },
        EffectMessage::Point { effect: 7, origin, velocity: Vec3::ZERO, count: 1 },
        EffectMessage::Follow { effect: 7, entity: 60000 },
        EffectMessage::Name { effect: 7, name: "a b; c".into() },
    ]
    .map(M::Effect);
    assert_round_trip(Protocol::NetQuake, &effects);
    let hostile = M::Effect(EffectMessage::Name { effect: 1, name: "a\"\nquit".into() });
    assert_eq!(written(Protocol::NetQuake, &[hostile]), b"\x09//fx name 1 \"aquit\"\n\0");

    let mut packet = Vec::new();
    let mut writer = Writer::new(&mut packet, Protocol::NetQuake);
    writer.u8(60).u16(1).u16(7).point(origin).point(velocity);
    writer.u8(61).u16(7).point(origin).point(velocity).u16(300);
    writer.u8(62).u16(7).point(origin);
    assert_eq!(read(Protocol::NetQuake, &packet).unwrap(), effects[..3]);

    let broken = ["//fx at 1 NaN 0 0\n", "//fx at 1 0 0\n", "//fx on 70000 1\n", "//fx name 1 x\n"];
    assert_round_trip(Protocol::NetQuake, &broken.map(|line| M::StuffText(line.into())));
}
