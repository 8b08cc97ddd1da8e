//! A full server, for as long as `TEMBLOR_TEST_MINUTES` says.

use std::net::SocketAddr;

use temblor_net::transport::{Dialect, Network, Socket};

use crate::game::folder;
use crate::memory::{heap_in_use, resident};
use crate::rig::TICK;
use crate::rig::network::{Bot, Lan, Party, is_in_own_namespace};

/// The levels take turns, each for its share of a round.
const LEVELS: [(&str, f64); 2] = [("start", 0.9), ("horde", 0.1)];

/// The seventeenth client.
struct Vandal {
    sockets: Vec<Box<dyn Socket>>,
    /// What an honest client has sent.
    overheard: Vec<Vec<u8>>,
    random: fastrand::Rng,
}

impl Vandal {
    fn send(&mut self, server: SocketAddr) {
        let random = &mut self.random;
        let mut datagram = random.choice(&self.overheard).unwrap().clone();
        match random.u8(..8) {
            0 => datagram.truncate(random.usize(..datagram.len())),
            1 => datagram.resize(if random.u8(..) == 0 { 65000 } else { 1500 }, 0xff),
            2 => random.fill(&mut datagram),
            3 => random.fill(&mut datagram[4..]),
            4 => datagram = b"\x80\0\0\x0c\x01QUAKE\0\x03".into(),
            5 => datagram = [0x80, 0, 0, 6, random.u8(..5), random.u8(..20)].into(),
            _ => {}
        }
        let socket = random.choice(&mut self.sockets).unwrap();
        socket.send(&datagram, server);
        while socket.receive(&mut [0; 256]).is_some() {}
    }
}

#[test]
fn sixteen_play_through_level_changes_in_flat_memory_while_another_sends_rubbish() {
    // In a process of its own, so that the memory is this test's.
    if !is_in_own_namespace(&[]) {
        return;
    }
    let minutes: f64 = std::env::var("TEMBLOR_TEST_MINUTES").map_or(0.5, |minutes| minutes.parse().unwrap());
    let rounds = if minutes < 5.0 { 5 } else { 10 };
    let mut party =
        Party::new(Lan::as_asked(), &folder(), "-basegame game", "-dedicated 16 +coop 1 +map start");
    let address = party.address();
    let mut bots: Vec<Bot> = (0..16)
        .map(|number| {
            let dialect =
                [Dialect::Temblor, Dialect::Classic, Dialect::Temblor, Dialect::ProQuake][number % 4];
            let station = party.lan.station(20 + number as u8);
            Bot::new(station, &address, dialect, party[0].assets().clone(), number as u64)
        })
        .collect();
    let advance = |party: &mut Party, bots: &mut [Bot]| {
        party.advance(TICK);
        bots.iter_mut().for_each(|bot| bot.advance(TICK));
    };
    bots[..2].iter().for_each(|bot| bot.station.meter().tap = Some(Vec::new()));
    (0..36).for_each(|_| advance(&mut party, &mut bots));
    let overheard =
        bots[..2].iter().flat_map(|bot| bot.station.meter().tap.take().unwrap()).map(|(bytes, _)| bytes);
    let station = party.lan.station(99);
    let sockets = (0..8).map(|_| station.bind(None, 0).unwrap()).collect();
    let mut vandal = Vandal { sockets, overheard: overheard.collect(), random: fastrand::Rng::with_seed(1) };

    let (mut memory, mut heap) = (Vec::new(), Vec::new());
    for _ in 0..rounds {
        for (map, share) in LEVELS {
            party[0].console.queue(format!("changelevel {map}"));
            for _ in 0..(minutes * 60.0 / f64::from(rounds) * share / TICK) as u32 {
                (0..10).for_each(|_| vandal.send(address.parse().unwrap()));
                advance(&mut party, &mut bots);
            }
            assert!(bots.iter().all(|bot| bot.is_playing() && bot.client.status().map_name == map));
        }
        memory.push(resident());
        heap.push(heap_in_use());
    }
    let meter = station.meter().clone();
    println!("{:.0} s. Megabytes after each round: {memory:.1?}, of which in use {heap:.1?}", party.now);
    println!("The seventeenth sent {} bytes and got {}", meter.sent, meter.received);
    assert!(
        !party[0].has_failed()
            && party.players() == 16
            && bots.iter().all(|bot| bot.levels > 2 * rounds as usize)
    );
    assert!(meter.received * 100 < meter.sent);
    let (early, late) = heap.split_at(heap.len() / 2);
    let most = |megabytes: &[f64]| megabytes.iter().copied().fold(0.0, f64::max);
    assert!(most(late) < most(early) * 1.05);
}
