//! Landfall with several players.

use std::fs;

use glam::Vec3;
use landfall_pilot::{Pilot, route};
use temblor_client::stat;
use temblor_console::Key;

use crate::game::folder;
use crate::rig::TICK;
use crate::rig::network::{Lan, Party};

/// A pilot that has not got any further for this many seconds starts again.
const PATIENCE: f64 = 40.0;
/// For this long after something has touched a player, the client may still be hearing of it.
const AFTERMATH: f64 = 0.25;

struct Guest {
    machine: usize,
    pilot: Pilot,
    /// Where it was last making for, and since when.
    goal: (Option<Vec3>, f64),
    health: f32,
    touched_at: f64,
    /// Each with whether something had touched the player.
    corrections: Vec<(f32, bool)>,
}

fn new_pilot(party: &Party, machine: usize) -> Pilot {
    let route = route::parse(&fs::read_to_string(folder().join("maps/route.txt")).unwrap()).unwrap();
    Pilot::new(&party[machine], route, machine as u64 + party.now as u64).unwrap()
}

impl Guest {
    fn act(&mut self, party: &mut Party) {
        let (body, now) = (party.body(self.machine), party.now);
        let (server, guests) = party.machines.split_first_mut().unwrap();
        let (server, host) = (server.host.server().unwrap(), &mut guests[self.machine - 1].host);
        self.pilot.act_as_guest(server, body, host, TICK as f32);

        let health = server.number(body, "health").unwrap() + server.number(body, "armorvalue").unwrap();
        let corner = |edict, name| server.vector(edict, name).unwrap();
        let (low, high) = (corner(body, "absmin"), corner(body, "absmax"));
        let is_against = |&other: &_| {
            let gap = (corner(other, "absmin") - high).max(low - corner(other, "absmax"));
            other != body && gap.max_element() < 4.0 && server.number(other, "solid").unwrap() >= 2.0
        };
        let classes = ["player", "enemy_strider", "enemy_drone", "func_door", "func_plat", "func_button"];
        if health < self.health || classes.iter().any(|class| server.find(class).iter().any(is_against)) {
            self.touched_at = now;
        }
        self.health = health;
        self.corrections
            .extend(host.client.take_corrections().map(|length| (length, now < self.touched_at + AFTERMATH)));

        let goal = self.pilot.waypoint().map(|point| point.place);
        if server.number(body, "health").unwrap() <= 0.0 || now > self.goal.1 + PATIENCE {
            self.pilot.rest(host);
            host.console.queue("kill");
            host.key(Key::MOUSE1, now % 0.5 < 0.25);
            (self.pilot, self.goal.1) = (new_pilot(party, self.machine), now);
        } else if goal != self.goal.0 {
            self.goal = (goal, now);
        }
    }
}

#[test]
fn two_players_finish_the_level_over_a_bad_line_and_are_seldom_corrected() {
    let mut party = Party::new(
        Lan::as_asked(),
        &folder(),
        "-basegame game",
        "-dedicated 2 -port 0 +coop 1 +skill 0 +map start",
    );
    party.add_relay(1);
    let mut guests = ["Ann", "Bob"].map(|name| {
        let machine = party.join(&format!("+name {name}"));
        let (pilot, goal) = (new_pilot(&party, machine), (None, party.now));
        Guest { machine, pilot, goal, health: 0.0, touched_at: 0.0, corrections: Vec::new() }
    });
    while party[1].client.status().intermission.is_none() {
        assert!(party.now < 600.0, "they never got to {:?}", guests.map(|guest| guest.goal));
        guests.iter_mut().for_each(|guest| guest.act(&mut party));
        party.advance(TICK);
    }
    let server = party[0].server().unwrap();
    assert!(server.number(server.find("drill_core")[0], "health").unwrap() <= 0.0);
    // Each kill is a reliable message that adds one.
    let kills: i32 = server.global("killed_monsters").unwrap().to_string().parse().unwrap();
    assert!(
        kills > 10
            && (1..=2).all(|machine| party[machine].client.status().stat(stat::KILLED_MONSTERS) == kills)
    );

    let share = |counts: &dyn Fn(f32, bool) -> bool| {
        let all = guests
            .iter()
            .flat_map(|guest| &guest.corrections)
            .filter(|&&(length, touched)| counts(length, touched));
        let (small, count) = (all.clone().filter(|(length, _)| *length < 4.0).count(), all.count());
        println!("{small} of {count} under 4 units");
        small as f64 / count as f64
    };
    println!("{kills} kills in {:.0} s. All frames; untouched; untouched and moved at all:", party.now);
    let shares = [
        share(&|_, _| true),
        share(&|_, touched| !touched),
        share(&|length, touched| !touched && length > 0.01),
    ];
    assert!(shares[1] >= 0.99, "{shares:?}");

    guests.iter_mut().for_each(|guest| guest.pilot.rest(&mut party[guest.machine]));
    for _ in 0..2 {
        party.play(1.5);
        party.run(2, "+attack");
        party.run(2, "-attack");
    }
    party.play_until(5.0, |party| (1..=2).all(|machine| party[machine].client.status().map_name == "horde"));
}

#[test]
fn in_a_deathmatch_players_hurt_each_other_and_score() {
    let mut party =
        Party::new(Lan::in_memory(), &folder(), "-basegame game", "-listen 2 +name Ann +map start");
    party.join("+name Bob");
    party.play(0.5);
    let towards = party.place(1) - party.place(0);
    party[0].client.set_view_angles(Vec3::Y * towards.y.atan2(towards.x).to_degrees());
    party.run(0, "+attack");
    party.play_until(3.0, |party| party[1].client.status().scores[0].frags == 1);
    assert!(
        party.machines[1].log().contains("Ann got Bob") && party[1].client.status().stat(stat::HEALTH) <= 0
    );
}
