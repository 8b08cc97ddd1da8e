//! The machine on game code from a real compiler, whole and damaged.

use std::time::Duration;

use glam::{Vec3, vec3};
use temblor_progs::{
    Edict, Entity, Function, Host, Kind, LoadError, Machine, Owner, Program, RunError, Watcher, execute,
};
use temblor_testkit::compile_qc;

/// Has `spawn`, `dprint`, a builtin 200 that calls the function that it is given, and a 201 that sleeps.
struct Sandbox {
    machine: Machine,
    printed: Vec<u8>,
}

impl Host for Sandbox {
    fn machine(&mut self) -> &mut Machine {
        &mut self.machine
    }

    fn builtin(&mut self, number: u32) -> Result<(), RunError> {
        let machine = &mut self.machine;
        match number {
            14 => {
                let edict = machine.edicts.push().unwrap_or_default();
                machine.give(Entity::from(edict));
            }
            25 => (0..machine.argument_count())
                .for_each(|index| self.printed.extend(machine.text_argument(index))),
            200 => {
                let function: Function = machine.globals.argument(0);
                execute(self, function)?;
            }
            201 => std::thread::sleep(Duration::from_secs_f32(machine.float_argument(0))),
            _ => return Err(machine.error(format_args!("no builtin {number}"))),
        }
        Ok(())
    }
}

impl Sandbox {
    fn new(program: Program) -> Self {
        Self { machine: Machine::new(program), printed: Vec::new() }
    }

    fn of(source: &str) -> Self {
        Self::new(Program::parse(&compile_qc(source)).unwrap())
    }

    fn call<T: bytemuck::Pod>(&mut self, name: &str) -> Result<T, RunError> {
        let function = self.machine.program().function(name.as_bytes()).unwrap_or_default();
        execute(self, function).map(|()| self.machine.globals.result())
    }
}

#[test]
fn operators_give_the_same_answers_as_values_and_as_conditions() {
    let cases = [
        ("two + three * two - three / two", 6.5),
        ("u * v", 32.0),
        ("(u + v * two - two * u) * '1 10 100'", 987.0),
        ("(three + 4.9) & 5", 5.0),
        ("(0 - two) | 1", -1.0),
        ("two & 1", 0.0),
        ("two < three", 1.0),
        ("two > three", 0.0),
        ("two <= 2", 1.0),
        ("two >= three", 0.0),
        ("zero / zero >= two", 0.0),
        ("two == 2", 1.0),
        ("two != 2", 0.0),
        ("u == v", 0.0),
        ("u != v", 1.0),
        ("two && zero", 0.0),
        ("two || zero", 1.0),
        ("!zero", 1.0),
        ("!u", 0.0),
        ("!self", 1.0),
        ("!main", 0.0),
        ("self == world", 1.0),
        ("main != main", 0.0),
        ("word == \"abc\"", 1.0),
        ("word != \"abd\"", -1.0),
        ("!word", 0.0),
        ("!unset", 1.0),
        ("unset == \"\"", 1.0),
    ];
    let mut source = String::from("var float zero, two = 2, three = 3; var vector u = '1 2 3', v = '4 5 6';");
    source += "var string word = \"abc\", unset;";
    for (n, (expression, _)) in cases.iter().enumerate() {
        source += &format!("float() value{n} = {{ return {expression}; }};\n");
        source += &format!("float() test{n} = {{ if ({expression}) return 1; return 0; }};\n");
    }
    let mut sandbox = Sandbox::of(&source);
    for (n, (expression, value)) in cases.into_iter().enumerate() {
        assert_eq!(sandbox.call::<f32>(&format!("value{n}")), Ok(value), "{expression}");
        assert_eq!(sandbox.call(&format!("test{n}")), Ok(f32::from(value != 0.0)), "if ({expression})");
    }
}

#[test]
fn a_result_reaches_the_next_statement_across_jumps_and_long_stretches() {
    let source = format!(
        "var float one = 1, zero; var vector v = '1 2 3';
        float() joined = {{ return (one ? one * 5 : one * 7) + (zero ? one * 50 : one * 70) * 2; }};
        float() looped = {{ local float n; n = one * 2; do {{ n = n * 2; zero = zero * 3; }} while (n < 99); return n; }};
        vector() long = {{ return v{}; }};",
        " + v".repeat(999)
    );
    let mut sandbox = Sandbox::of(&source);
    assert_eq!(sandbox.call("joined"), Ok(145.0_f32));
    assert_eq!(sandbox.call("looped"), Ok(128.0_f32));
    assert_eq!(sandbox.call("long"), Ok(vec3(1000.0, 2000.0, 3000.0)));
}

const CALLS: &str = r#"
    void(void() what) call_back = #200;
    float(float n) fib = { local float a; if (n < 2) return n; a = fib(n - 1); return a + fib(n - 2); };
    vector(float a, vector b, float c, float d, vector e, float f, float g, vector h) mix = {
        return b * a + e * (c - d) + h * (f - g);
    };
    vector() many = { return mix(fib(10), '1 0 0', 5, 3, '0 1 0', 9, 2, '0 0 1'); };
    vector(float n) climb = { local vector own, rest; if (!n) return '0 0 0'; own = '1 2 3' * n; rest = climb(n - 1); return own + rest; };
    vector() deep = { return climb(4); };
    void() inner = { dprint("in", "ner \b!"); };
    float() outer = { local float kept; kept = 7; call_back(inner); return kept; };
    void() frames = [5, inner] {};
    entity() furnish = { self = spawn(); self.origin = '1 2 3'; self.health = self.origin_y; time = 2; frames(); return self; };
    void() bottomless = { bottomless(); };
    void() echo = { call_back(echo); };
    void() endless = { while (1) fib(3); };
    void() nothing = { self.think(); };
    void() trespass = { world.health = 1; };
    float() far = { return world.enemy.health; };
"#;

#[test]
fn calls_keep_their_locals_arguments_and_high_bits() {
    let mut sandbox = Sandbox::of(CALLS);
    assert_eq!(sandbox.call("many"), Ok(vec3(55.0, 2.0, 7.0)));
    assert_eq!(sandbox.call("deep"), Ok(vec3(10.0, 20.0, 30.0)));
    assert_eq!(sandbox.call("outer"), Ok(7.0_f32));
    assert_eq!(sandbox.printed, b"inner \xa1");
}

#[test]
fn fields_and_frame_functions_reach_the_edict() {
    let mut sandbox = Sandbox::of(CALLS);
    let entity = sandbox.call("furnish").unwrap();
    let machine = &sandbox.machine;
    let fields = &machine.edicts[machine.edicts.get(entity).unwrap()];
    assert_eq!(
        (fields.origin, fields.health, fields.frame, fields.nextthink),
        (vec3(1.0, 2.0, 3.0), 2.0, 5.0, 2.1)
    );
    assert_eq!(machine.program().function_name(fields.think), b"inner");
}

#[test]
fn each_watcher_hears_once_of_each_edict_that_is_written_to() {
    let mut sandbox =
        Sandbox::of("entity aim_at; void() poke = { aim_at.modelindex = 1; aim_at.noise3 = \"x\"; };");
    let edicts: Vec<Edict> = std::iter::from_fn(|| sandbox.machine.edicts.push()).collect();
    let changes = |sandbox: &mut Sandbox, watcher| {
        let mut changed = Vec::new();
        sandbox.machine.edicts.take_changes(Watcher::new(watcher), |edict, _| changed.push(edict));
        changed
    };
    assert_eq!(changes(&mut sandbox, 0), edicts);
    let target = sandbox.machine.program().global(b"aim_at").unwrap().offset;
    for &edict in edicts.iter().rev().step_by(97) {
        sandbox.machine.globals.set(target, Entity::from(edict));
        sandbox.call::<f32>("poke").unwrap();
        assert_eq!(changes(&mut sandbox, 0), [edict]);
    }
    assert_eq!(changes(&mut sandbox, 7), edicts);
    assert_eq!(changes(&mut sandbox, 7), []);
}

#[test]
fn a_fault_names_its_function_and_leaves_the_machine_usable() {
    let mut sandbox = Sandbox::of(CALLS);
    sandbox.machine.world_is_locked = true;
    sandbox.machine.edicts[Edict::WORLD].enemy = Entity(9999);
    for (name, message) in [
        ("bottomless", "stack overflow"),
        ("echo", "stack overflow"),
        ("endless", "runaway loop"),
        ("nothing", "call to a null function"),
        ("trespass", "assignment to the world entity"),
        ("far", "use of an entity or field that does not exist"),
    ] {
        let error = sandbox.call::<f32>(name).unwrap_err();
        assert_eq!((error.message(), &error.stack().last().unwrap().function), (message, &name.into()));
        assert!(error.to_string().lines().count() < 30);
        assert_eq!(sandbox.call("many"), Ok(vec3(55.0, 2.0, 7.0)));
    }
}

#[test]
fn a_required_field_is_found_or_added() {
    let mut program = Program::parse(&compile_qc(".float alpha; .string scale;")).unwrap();
    let own = program.field(b"alpha").unwrap().offset;
    let [alpha, scale, gravity] = ["alpha", "scale", "gravity"].map(|name| program.require_float_field(name));
    assert!(alpha == own && scale != gravity);
    assert_eq!(program.field(b"scale").unwrap().kind, Kind::String);

    let (field, mut machine) = (program.field(b"gravity").unwrap(), Machine::new(program));
    machine.set_value(Owner::Edict(Edict::WORLD), field, b"0.25").unwrap();
    machine.edicts[Edict::WORLD].origin = Vec3::X;
    assert_eq!(machine.edicts.field::<f32>(Edict::WORLD, gravity), 0.25);
    assert_eq!(machine.describe(Edict::WORLD), "edict 0\n  origin          1 0 0\n  gravity         0.25\n");
}

#[test]
fn temporaries_are_overwritten_and_lasting_strings_are_not() {
    let mut strings = Sandbox::of("").machine.strings;
    let (kept, first) = (strings.lasting(b"kept\0cut"), strings.temporary(b"first"));
    (0..1023).for_each(|_| _ = strings.temporary(b"later"));
    assert_eq!(strings.get(first), b"first");
    strings.temporary(b"later");
    assert_eq!([strings.get(first), strings.get(kept)], [&b"later"[..], b"kept"]);
}

#[test]
fn a_foreign_or_cut_file_is_refused() {
    let file = compile_qc("");
    let with = |at: usize, value: u32| {
        Program::parse(&[&file[..at], &value.to_le_bytes(), &file[at + 4..]].concat()).unwrap_err()
    };
    assert_eq!(with(0, 7).to_string(), "it is version 7, with FTEQCC's extended opcodes, not 6");
    assert_eq!(
        with(4, 54730).to_string(),
        "it was built for QuakeWorld (its header checksum is 54730, not 5927)"
    );
    assert_eq!(with(12, u32::MAX), LoadError::Truncated("statements"));
    assert_eq!(with(56, 1 << 30), LoadError::Count("fields", 1 << 30));
    assert!(matches!(Program::parse(&file[..file.len() / 2]), Err(LoadError::Truncated(_))));
}

#[test]
fn a_stray_definition_or_function_spoils_only_itself() {
    let mut file = compile_qc("float() one = { return 1; }; float() two = { return 2; }; .float spare;");
    let word = |at: usize| u32::from_le_bytes(*file[at..].first_chunk().unwrap()) as usize;
    let sound = Program::parse(&file).unwrap();
    let two = word(32) + bytemuck::cast::<_, u32>(sound.function(b"two").unwrap()) as usize * 36;
    let last_field = word(24) + (word(28) - 1) * 8;
    (file[two + 2], file[last_field + 3]) = (0x7f, 0x7f);
    // More globals than a statement can name.
    file.resize(file.len() + (5 << 16), 0);
    file[52..56].copy_from_slice(&70_000_u32.to_le_bytes());
    let mut sandbox = Sandbox::new(Program::parse(&file).unwrap());
    assert!(sound.field(b"spare").is_some() && sandbox.machine.program().field(b"spare").is_none());
    assert!(sandbox.call::<f32>("one") == Ok(1.0) && sandbox.call::<f32>("two").is_err());
}

#[test]
fn a_loop_round_a_slow_builtin_runs_out_of_time_but_one_stall_does_not() {
    let mut sandbox = Sandbox::of(
        "void(float seconds) sleep = #201;
        void() crawl = { local float i; while (1) { sleep(0.001); for (i = 0; i < 200; i++) {} } };
        float() stall = { local float i; for (i = 0; i < 5000; i++) if (i == 2500) sleep(0.1); return i; };",
    );
    sandbox.machine.set_time_limit(Duration::from_millis(50));
    assert_eq!(sandbox.call::<f32>("crawl").unwrap_err().message(), "runaway loop: it takes too long");
    assert_eq!(sandbox.call("stall"), Ok(5000.0_f32));
}

#[test]
fn damaged_code_is_refused_or_runs_without_a_panic() {
    let file = compile_qc(CALLS);
    let word = |at: usize| u32::from_le_bytes(*file[at..].first_chunk().unwrap()) as usize;
    let places = [0..60, word(8)..word(8) + word(12) * 8, word(32)..word(32) + word(36) * 36, 0..file.len()];
    let mut random = fastrand::Rng::with_seed(1);
    let (mut refused, mut failed) = (0, 0);
    for _ in 0..600 {
        let mut damaged = file.clone();
        let place = random.choice(&places).unwrap();
        (0..3).for_each(|_| damaged[random.usize(place.clone())] = random.u8(..));
        let Ok(program) = Program::parse(&damaged) else {
            refused += 1;
            continue;
        };
        let mut sandbox = Sandbox::new(program);
        failed +=
            ["many", "outer", "furnish"].iter().filter(|name| sandbox.call::<f32>(name).is_err()).count();
        assert!(sandbox.machine.describe(Edict::WORLD).starts_with(b"edict 0"));
    }
    assert!(refused > 50 && failed > 50, "{refused} refused, {failed} failed");
}
