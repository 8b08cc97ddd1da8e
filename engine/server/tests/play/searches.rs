//! Searches give what a scan of all entities would, whatever game code has done to their fields meanwhile.

use crate::script;

/// Each round changes a few entities behind the engine's back, and then asks the engine and checks its answers.
const MEDDLER: &str = r#"
float rounds, hits, found;
entity previous;
vector() anywhere = { return '1 0 0' * (random() * 900 - 450) + '0 1 0' * (random() * 900 - 450) + '0 0 99'; };
string() any_name = {
    local float r;
    r = random();
    if (r < 0.3) return "red";
    if (r < 0.6) return "7";
    if (r < 0.7) return "";
    return ftos(floor(random() * 2) + 7);
};
void() add = {
    local entity e;
    e = spawn(); e.classname = "box"; e.solid = SOLID_BBOX; e.targetname = any_name();
    setsize(e, '-16 -16 -16', '16 16 16'); setorigin(e, anywhere());
};
void(entity e) meddle = {
    local float r;
    r = random() * 40;
    if (r < 1) { remove(e); add(); }
    else if (r < 2) e.origin = anywhere();
    else if (r < 4) setorigin(e, anywhere());
    else if (r < 5) e.targetname = any_name();
    else if (r < 6) e.solid = 2 - e.solid;
};
void(string name) check_find = {
    local entity e;
    previous = world;
    for (e = nextent(world); e; e = nextent(e))
        if (e.targetname == name) {
            if (find(previous, targetname, name) != e) error("find missed one");
            previous = e; found = found + 1;
        }
    if (find(previous, targetname, name)) error("find found too many");
};
void(vector at, float radius) check_radius = {
    local entity e, last;
    last = findradius(at, radius);
    previous = world;
    for (e = nextent(world); e; e = nextent(e))
        if (e.solid && vlen(e.origin - at) <= radius) {
            if (e.chain != previous) error("findradius went wrong");
            previous = e;
        }
    if (last != previous) error("findradius ended wrongly");
};
// A box that has been moved but not linked is hit where it is, by a line whose bounds meet where it was.
void(entity e) check_line = {
    if (!e.solid) return;
    setorigin(e, '-400 400 300');
    e.origin = '100 100 300';
    traceline('-450 -450 300', '450 450 300', FALSE, self);
    if (trace_ent != e) error("the line missed");
    hits = hits + 1;
    setorigin(e, anywhere());
};
void() round = {
    local entity e;
    local float i;
    for (e = nextent(world); e; e = nextent(e))
        if (e.classname == "box") meddle(e);
    // Old temporary strings come to read otherwise.
    for (i = 0; i < 300; i = i + 1) ftos(floor(random() * 2) + 7);
    check_find("red"); check_find("7"); check_find("8"); check_find("");
    check_radius(anywhere(), random() * 400);
    check_line(find(world, classname, "box"));
    rounds = rounds + 1;
    self.nextthink = time + 0.01;
};
"#;

#[test]
fn find_findradius_and_traces_follow_writes_to_fields() {
    let start =
        "for (found = 0; found < 150; found = found + 1) add(); self.think = round; self.nextthink = time;";
    let mut rig = script(MEDDLER, start).start("test", "", 1).unwrap();
    rig.run(3.0);
    let count = |name| rig.server.global(name).unwrap().to_string().parse::<u32>().unwrap();
    assert!(count("rounds") > 200 && count("hits") > 20 && count("found") > 20_000);
}

#[test]
fn a_long_line_settles_a_tie_and_a_start_in_solid_as_a_short_one_does() {
    let code = r#"
        entity(string name, vector at) box = {
            local entity e;
            e = spawn(); e.netname = name; e.solid = SOLID_BBOX;
            setsize(e, '-16 -16 -16', '16 16 16'); setorigin(e, at);
            return e;
        };
        void() look = {
            traceline('-400 99 99', '-250 99 99', FALSE, self); dprint(trace_ent.netname, " ");
            traceline('-400 99 99', '500 99 99', FALSE, self); dprint(trace_ent.netname, " ");
        };"#;
    let body = r#"
        local entity first;
        first = box("first", '-300 99 99'); box("second", '-300 99 99'); look();
        setorigin(first, first.origin); look();
        box("around", '-400 99 99'); look();"#;
    let rig = script(code, body).start("test", "", 1).unwrap();
    assert_eq!(rig.console.log.text().trim(), "first first second second around around");
}

#[test]
fn a_lift_takes_along_what_game_code_puts_on_it_while_it_moves() {
    let code = r#"
        entity lift, late;
        entity(vector at) cargo = {
            local entity e;
            e = spawn(); e.classname = "cargo"; e.movetype = MOVETYPE_TOSS; e.flags = FL_ONGROUND;
            e.solid = SOLID_BBOX; setorigin(e, at);
            return e;
        };
        void() board = { late.groundentity = lift; remove(self); };"#;
    let body = r#"
        local entity pad;
        lift = self; lift.movetype = MOVETYPE_PUSH; lift.solid = SOLID_BBOX; lift.velocity = '0 0 100';
        lift.nextthink = 0.1; lift.think = main;
        cargo('200 0 99').groundentity = lift;
        late = cargo('300 0 99');
        pad = spawn(); pad.solid = SOLID_TRIGGER; pad.touch = board; setorigin(pad, '200 0 109');"#;
    let rig = script(code, body).start("test", "", 1).unwrap();
    // Both were raised by 10 in the first tick, which took them off the ground, and fell for two ticks.
    let heights: Vec<f32> = rig.server.find("cargo").into_iter().map(|cargo| rig.origin(cargo).z).collect();
    assert_eq!(heights, [85.0, 85.0]);
}
