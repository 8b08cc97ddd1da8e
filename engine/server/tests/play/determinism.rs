//! The same inputs give the same game, however the engine was compiled. Run this with `--release` too.

use glam::vec3;
use temblor_net::Buttons;
use temblor_testkit::{Brush, Entity};

use crate::{Folder, room};

const SKIRMISH: &str = r#"
void() burst = { if (other.takedamage) other.velocity = other.velocity + normalize(self.velocity) * 90; };
void() vanish = { remove(self); };
void() lob = {
    local entity shot = spawn();
    shot.owner = self; shot.solid = SOLID_BBOX; shot.movetype = MOVETYPE_BOUNCE; shot.touch = burst;
    makevectors(vectoangles(self.goalentity.origin - self.origin) + '-20 0 0' * random());
    shot.velocity = v_forward * (300 + vlen(self.origin) / 3) + v_up * 200 * random();
    shot.avelocity = '300 170 33'; shot.think = vanish; shot.nextthink = time + 2;
    setorigin(shot, self.origin);
};
void() hunt = {
    self.enemy = self.goalentity = nextent(world);
    self.ideal_yaw = vectoyaw(self.enemy.origin - self.origin);
    ChangeYaw(); movetogoal(5 + 9 * random());
    if (random() < 0.1) lob();
    self.nextthink = time + 0.1;
};
void() hunter = {
    self.solid = SOLID_SLIDEBOX; self.movetype = MOVETYPE_STEP; self.flags = FL_MONSTER; self.yaw_speed = 17;
    setsize(self, '-16 -16 -24', '16 16 40');
    self.think = hunt; self.nextthink = time + random();
};
void() turn_back = { self.velocity = self.velocity * -1; self.nextthink = self.ltime + 1.7; };
void() shuttle = { func_plat(); self.velocity = '-31 -17 -9'; self.think = turn_back; turn_back(); };
"#;

/// FNV-1a.
fn mix(hash: u64, text: &[u8]) -> u64 {
    text.iter().fold(hash, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

#[test]
fn a_scripted_skirmish_has_the_same_state_in_every_build() {
    let map = room()
        .brush(Brush::new([-300, 100, 0], [-100, 400, 100], "*water"))
        .brush(Brush::new([60, -500, 0], [500, -60, 14], "wall"))
        .brush_entity(Entity::new("shuttle"), [Brush::new([80, 40, 0], [200, 160, 12], "lift")]);
    let map = (0..8)
        .fold(map, |map, n| map.entity(Entity::new("hunter").at([n * 100 - 350, 250 - n % 2 * 600, 60])));
    let mut rig = Folder::with(SKIRMISH, map).play("test", "");
    let (mut hash, mut most_entities) = (0, 0);
    for tick in 0..1440_i16 {
        let input = &mut rig.players[0].input;
        (input.forward, input.side) = (320, tick % 200 * 3 - 300);
        input.angles = vec3(f32::from(tick % 90 - 45), f32::from(tick) * 0.9, 0.0);
        input.buttons = if tick % 100 < 3 { Buttons::JUMP } else { Buttons::empty() };
        rig.tick().unwrap();
        // A float's text reads back exactly, so every bit counts.
        for edict in rig.server.entities() {
            for name in ["origin", "velocity", "angles", "flags", "waterlevel", "nextthink"] {
                hash = mix(hash, &rig.server.field(edict, name).unwrap());
            }
        }
        most_entities = most_entities.max(rig.server.entities().count());
    }
    assert_eq!((most_entities, hash), (34, 725_361_221_371_802_173));
}
