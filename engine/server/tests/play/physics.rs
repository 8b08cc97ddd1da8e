//! Lifts, jumps, settling and touching.

use glam::{Vec3, vec3};
use temblor_net::Buttons;
use temblor_testkit::{Brush, Entity, MapBuilder};

use crate::{Folder, room};

const THINGS: &str = r#"
.float landed, blocks;
void() wall = { self.solid = SOLID_BSP; self.movetype = MOVETYPE_PUSH; setmodel(self, self.model); };
void() count_block = { self.blocks = self.blocks + 1; };
void() stop = { self.velocity = '0 0 0'; };
void() mover = { wall(); self.blocked = count_block; self.think = stop; };
void() monster = {
    self.solid = SOLID_SLIDEBOX; self.movetype = MOVETYPE_STEP; self.flags = FL_MONSTER;
    setsize(self, '-16 -16 -24', '16 16 40');
};
void() settle = { self.movetype = MOVETYPE_TOSS; self.landed = droptofloor(); };
void() item = {
    self.solid = SOLID_TRIGGER; self.flags = FL_ITEM;
    setsize(self, '-16 -16 0', '16 16 56');
    self.think = settle; self.nextthink = time + 0.2;
};
"#;

/// Sends a player, a monster and an item 4,000 units up, and gives how often the lift was blocked and who arrived.
fn ride(folder: &Folder, ticks_a_second: f64, speed: f32) -> (f32, Vec<bool>) {
    let mut rig = folder.play("test", "");
    rig.tick_length = 1.0 / ticks_a_second;
    rig.run(1.0);
    let lift = rig.server.find("mover")[0];
    let riders = [rig.body(), rig.server.find("monster")[0], rig.server.find("item")[0]];
    let starts = riders.map(|rider| rig.origin(rider).z);
    rig.set(lift, "velocity", format_args!("0 0 {speed}"));
    rig.set(lift, "nextthink", rig.number(lift, "ltime") + 4000.0 / speed);
    rig.run(14.0);
    let arrived =
        riders.iter().zip(starts).map(|(&rider, start)| (rig.origin(rider).z - start - 4000.0).abs() < 2.0);
    (rig.number(lift, "blocks"), arrived.collect())
}

fn shaft() -> Folder {
    let (x, z) = (20000, 14000);
    let map = MapBuilder::new()
        .room(Brush::new([x - 128, -128, z], [x + 128, 128, z + 4300], "wall"))
        .brush_entity(Entity::new("mover"), [Brush::new([x - 120, -120, z], [x + 120, 120, z + 16], "lift")])
        .entity(Entity::new("info_player_start").at([x, 0, z + 40]))
        .entity(Entity::new("monster").at([x + 64, 0, z + 44]))
        .entity(Entity::new("item").at([x - 64, 0, z + 20]));
    Folder::with(THINGS, map)
}

#[test]
fn a_tall_lift_far_from_the_origin_delivers_all_its_riders_at_any_rate() {
    let folder = shaft();
    for rate in [20.0, 60.0, 72.0, 144.0, 500.0] {
        for speed in [313.0, 350.0, 401.7] {
            assert_eq!(
                ride(&folder, rate, speed),
                (0.0, vec![true; 3]),
                "{speed} units a second at {rate} Hz"
            );
        }
    }
}

#[test]
fn a_rider_sunk_into_its_lift_is_rescued_unless_that_is_turned_off() {
    let folder = shaft();
    let blocks = |settings| {
        let mut rig = folder.play("test", settings);
        rig.run(1.0);
        let (lift, monster) = (rig.server.find("mover")[0], rig.server.find("monster")[0]);
        rig.place(monster, rig.origin(monster).with_z(14040.0 - 1.0 / 64.0));
        rig.set(lift, "velocity", "0 0 72");
        rig.set(lift, "nextthink", rig.number(lift, "ltime") + 1.0);
        rig.run(0.5);
        rig.number(lift, "blocks")
    };
    assert_eq!(blocks(""), 0.0);
    assert!(blocks("sv_gameplayfix_elevators 1") > 0.0);
}

#[test]
fn a_jump_rises_as_high_as_in_quake_at_72_hz() {
    let mut rig = Folder::standard().play("end", "");
    rig.run(0.5);
    let floor = rig.origin(rig.body()).z;
    rig.players[0].input.buttons = Buttons::JUMP;
    let heights = (0..40).map(|_| {
        rig.tick().unwrap();
        rig.origin(rig.body()).z - floor
    });
    // The sum of (270 - 800 n / 72) / 72 for n from 1 to 24.
    assert!((heights.fold(0.0, f32::max) - 43.704).abs() < 0.01);
}

#[test]
fn the_two_settling_frames_last_a_tenth_of_a_second_each() {
    let code = format!(
        "{THINGS}
        void() vanish = {{ self.solid = SOLID_NOT; setorigin(self, self.origin); }};
        void() ghost = {{ monster(); self.movetype = MOVETYPE_NONE; self.think = vanish; self.nextthink = time + 0.1; }};
        void() StartFrame = {{ dprint(\"frame \", ftos(rint(time * 1000)), \"\\n\"); }};"
    );
    let map =
        room().entity(Entity::new("item").at([200, 0, 8])).entity(Entity::new("ghost").at([200, 0, 24]));
    let mut rig = Folder::with(&code, map).start("test", "", 1).unwrap();
    rig.run(0.01);
    assert_eq!(rig.console.log.text().trim(), "frame 1000\nframe 1100\nframe 1200");
    assert_eq!(rig.number(rig.server.find("item")[0], "landed"), 1.0);
}

/// The heights are QuakeSpasm 0.95.1's. Inside two solids, the one that was linked later decides.
#[test]
fn sunken_items_land_or_stay_as_in_quakespasm() {
    let slabs = [(300, 400, 32), (280, 420, 16), (-420, -280, 16), (-400, -300, 32)];
    let mut map = room().brush(Brush::new([100, -200, 0], [200, 200, 32], "clip"));
    for (from, to, top) in slabs {
        map = map.brush_entity(Entity::new("wall"), [Brush::new([from, -200, 0], [to, 200, top], "lift")]);
    }
    for (x, top) in [(-200, 0), (150, 32), (350, 32), (-350, 32)] {
        for (y, depth) in [(-50, 0), (50, 1), (150, 8)] {
            map = map.entity(Entity::new("item").at([x, y, top - depth]));
        }
    }
    let mut rig = Folder::with(THINGS, map).start("test", "", 1).unwrap();
    rig.run(0.01);
    let landing = |&item| (rig.number(item, "landed") == 1.0).then(|| rig.origin(item).z.round() as i32);
    let landings: Vec<Option<i32>> = rig.server.find("item").iter().map(landing).collect();
    let [floor, clip] = [[Some(0), None, None], [Some(32), None, None]];
    assert_eq!(landings, [floor, clip, [Some(32), Some(16), Some(16)], [Some(32), None, None]].concat());
}

#[test]
fn a_pusher_that_is_not_solid_passes_through_the_player_and_stays_so() {
    let map = room().brush_entity(Entity::new("mover"), [Brush::new([-200, -64, 0], [-100, 64, 64], "lift")]);
    let mut rig = Folder::with(THINGS, map).play("test", "");
    let pusher = rig.server.find("mover")[0];
    for (field, value) in [("solid", "0"), ("velocity", "200 0 0"), ("nextthink", "2")] {
        rig.set(pusher, field, value);
    }
    rig.run(2.5);
    assert!(rig.origin(pusher).x > 300.0);
    assert_eq!((rig.number(pusher, "solid"), rig.origin(rig.body()).x), (0.0, 0.0));
}

#[test]
fn a_pusher_that_pins_the_player_is_blocked_and_moves_nothing() {
    let map = room().brush_entity(Entity::new("mover"), [Brush::new([-200, -64, 0], [-100, 64, 64], "lift")]);
    let mut rig = Folder::with(THINGS, map).play("test", "");
    let pusher = rig.server.find("mover")[0];
    rig.set(pusher, "velocity", "400 0 0");
    rig.set(pusher, "nextthink", 100);
    rig.run(3.0);
    assert!(rig.number(pusher, "blocks") > 50.0);
    assert!((490.0..496.0).contains(&rig.origin(rig.body()).x) && rig.origin(pusher).x <= 580.0);
}

#[test]
fn a_trigger_that_an_earlier_touch_removed_or_moved_is_not_touched() {
    let code = r#"
        void() report = { dprint("touched ", self.netname, "\n"); remove(self); };
        void() spoil = { remove(find(world, netname, "b")); setorigin(find(world, netname, "c"), '400 0 0'); report(); };
        void() pad = { self.solid = SOLID_TRIGGER; self.touch = report; setsize(self, '-8 -8 -8', '8 8 8'); };
        void() spoiler = { pad(); self.touch = spoil; };"#;
    let pads = [("spoiler", "a"), ("pad", "b"), ("pad", "c"), ("pad", "d")];
    let map = pads.iter().fold(room(), |map, (class, name)| {
        map.entity(Entity::new(class).at([0, 0, 24]).key("netname", name))
    });
    assert_eq!(Folder::with(code, map).play("test", "").console.log.text().trim(), "touched a\ntouched d");
}

#[test]
fn wild_numbers_in_origins_velocities_and_sizes_do_no_harm() {
    let code = r#"
        float zero;
        void() lurch = {
            walkmove(1 / zero, zero / zero); droptofloor(); movetogoal(1 / zero);
            traceline(self.origin, '1 -1 1' * (1 / zero), 0, self); findradius(self.origin, zero / zero);
            self.nextthink = time + 0.01;
        };
        void() script = {
            local float kind, wild;
            local entity e;
            for (kind = 0; kind < 48; kind = kind + 1) {
                e = spawn(); e.movetype = 4 + (kind & 7); e.solid = 2; e.flags = kind & 1;
                wild = zero / zero;
                if (kind >= 16) wild = 1 / zero;
                if (kind >= 32) wild = -99999999999999999999999999999999999999;
                setmodel(e, "progs/box.mdl");
                e.velocity = e.avelocity = '1 1 1' * wild;
                if (kind & 8) { e.maxs = '1 1 1' * wild; setorigin(e, '1 -1 1' * wild); }
                e.think = lurch; e.nextthink = time + 0.1;
            }
        };"#;
    let mut rig = Folder::with(code, room().entity(Entity::new("script"))).play("test", "");
    rig.run(1.0);
    assert!(rig.origin(rig.body()).is_finite());
}

#[test]
fn own_gravity_scales_a_fall_even_if_game_code_lacks_the_field() {
    let code = "void() stone = { self.movetype = MOVETYPE_TOSS; };";
    let stone = |x| Entity::new("stone").at([x, 0, 500]);
    let rig = Folder::with(code, room().entity(stone(100)).entity(stone(200).key("gravity", 0.5)))
        .start("test", "", 1)
        .unwrap();
    let places: Vec<Vec3> = rig.server.find("stone").iter().map(|&stone| rig.origin(stone)).collect();
    assert_eq!(places, [vec3(100.0, 0.0, 476.0), vec3(200.0, 0.0, 488.0)]);
}

#[test]
fn freezing_stops_time_for_all_but_players() {
    let code = "void() stone = { self.movetype = MOVETYPE_TOSS; };";
    let mut rig = Folder::with(code, room().entity(Entity::new("stone").at([0, 99, 500])))
        .play("test", "sv_freezenonclients 1");
    rig.players[0].input.forward = 200;
    rig.run(1.0);
    assert_eq!((rig.server.time(), rig.origin(rig.server.find("stone")[0]).z), (1.0, 500.0));
    assert!(rig.origin(rig.body()).x > 100.0);
}
