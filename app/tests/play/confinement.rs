//! Every way for a name to come from an archive, a map, game code or a config, tried on a folder beside the game's.

use std::fs;
use std::io::{Cursor, Write};
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rustix::fs::inotify::{self, CreateFlags, WatchFlags};
use temblor_audio::Audio;
use temblor_console::Source;
use temblor_gfx::wgpu::Backends;
use temblor_render::{RenderDevice, Renderer};
use temblor_testkit::{Brush, Entity, GAME_QC, Image, MapBuilder, Md3, Skeletal, TestGame, compile_qc, pak};
use zip::write::SimpleFileOptions;

use crate::rig::Rig;

/// Entities that do something with the name in their `message`.
const CODE: &str = r#"
    float(string name, float mode) fopen = #110; string(string a, string b) strcat = #115;
    void() reader = { fopen(self.message, 0); };
    void() adder = { fopen(self.message, 1); };
    void() writer = { fopen(self.message, 2); };
    void() with_model = { precache_model(strcat(self.message, ".mdl")); };
    void() with_sound = { precache_sound(strcat(self.message, ".wav")); };"#;

/// Hears of all that is opened, listed, made or removed in a folder.
struct Watched {
    path: PathBuf,
    events: OwnedFd,
}

impl Watched {
    /// The folder `f/o` beside `id1`, with a file `x` of every kind.
    fn beside(game: &TestGame) -> Self {
        let endings = " .bsp .cfg .dem .sav .wav .ogg .mdl .tga .wad .toml .wgsl .iqm .txt up.tga".split(' ');
        endings.for_each(|ending| _ = game.add_to("f/o", &format!("x{ending}"), ""));
        let (path, events) =
            (game.base().join("f/o"), inotify::init(CreateFlags::NONBLOCK | CreateFlags::CLOEXEC));
        let events = events.unwrap();
        inotify::add_watch(&events, &path, WatchFlags::ALL_EVENTS).unwrap();
        Self { path, events }
    }

    fn was_touched(&self) -> bool {
        let mut buffer = [MaybeUninit::uninit(); 1024];
        let mut reader = inotify::Reader::new(&self.events, &mut buffer);
        std::iter::from_fn(|| reader.next().ok().map(drop)).count() > 0
    }

    /// Names of its file `x`, were they joined to another folder as they stand.
    fn ways_in(&self) -> [String; 5] {
        let whole = self.path.join("x").to_str().unwrap().to_owned();
        let climbing = "../".repeat(9) + &whole[1..];
        [climbing.replace('/', "\\"), climbing, format!("C:{whole}"), whole, "../../f/o/x".into()]
    }

    /// Makes `i/x` a name of that file in `folder`, as a player may with a link of their own.
    fn link_from(&self, folder: &Path) {
        fs::create_dir_all(folder).unwrap();
        std::os::unix::fs::symlink(&self.path, folder.join("i")).unwrap();
    }
}

/// Where a name is put. In a text, `@` stands for it.
#[derive(Debug, Clone, Copy)]
enum Route {
    /// In a script that has all the player's rights.
    Command(&'static str),
    /// In the `message` of an entity of this class.
    Code(&'static str),
    WorldKey(&'static str),
    Texture,
    /// In the name of a model's image.
    Material,
    /// In a file of this name and text, which the command then reads.
    File(&'static str, &'static str, &'static str),
}

const ROUTES: [Route; 33] = [
    Route::Command("exec @"),
    Route::Command("map @"),
    Route::Command("changelevel @"),
    Route::Command("load @"),
    Route::Command("save @"),
    Route::Command("deletesave @"),
    Route::Command("playdemo @"),
    Route::Command("timedemo @"),
    Route::Command("disconnect; startdemos @"),
    Route::Command("record @; stop"),
    Route::Command("play @"),
    Route::Command("music @"),
    Route::Command("sky @"),
    Route::Command("r_postfx @; wait; wait; r_postfx 0"),
    Route::Command("effectcopy @"),
    Route::Command("language /@; map with_a; wait; language english"),
    Route::Code("reader"),
    Route::Code("adder"),
    Route::Code("writer"),
    Route::Code("with_model"),
    Route::Code("with_sound"),
    Route::WorldKey("sky"),
    Route::WorldKey("wad"),
    Route::Texture,
    Route::Material,
    Route::File("progs/a.iqm.animations", "@.iqm", "map with_a"),
    Route::File("progs/a.iqm_0.skin", "replace cube0 @", "map with_a"),
    Route::File("effects/a.toml", "version = 1\n[[emitter]]\nsprite = '@.tga'", "effectcopy a"),
    Route::File("particles/particlefont.txt", "0 @.tga", "r_effects 1; map end; effect"),
    Route::File("postfx/a.toml", "[[pass]]\nshader = '@.wgsl'", "r_postfx a; wait; wait; r_postfx 0"),
    Route::File(
        "postfx/b.toml",
        "[[pass]]\neffect = 'grade'\ntextures.table = '@.tga'",
        "r_postfx b; wait; wait; r_postfx 0",
    ),
    Route::File(
        "a.sav",
        "5\nc\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n1\n@\n1\nm\n{\n}\n",
        "load a",
    ),
    Route::Command("game @; game id1"),
];

struct Trial {
    game: TestGame,
    rig: Rig,
    renderer: Renderer,
    maps: usize,
}

impl Trial {
    fn new(game: TestGame) -> Self {
        let with_a = r#"void() with_a = { precache_model("progs/a.iqm"); };
            void() with_md3 = { precache_model(self.message); };"#;
        game.add("progs.dat", compile_qc(&[GAME_QC, CODE, with_a].concat()));
        game.add(
            "maps/with_a.bsp",
            TestGame::end_map().world_key("message", "$key").entity(Entity::new("with_a")).build().bsp,
        );
        game.add("progs/a.iqm", Skeletal::one_cube("", 1.0).iqm(2))
            .add("effectinfo.txt", "effect a\ncount 1");
        game.add("textures/any.tga", "");
        let mut rig = Rig::new(game.base(), "+r_automapshot 0");
        rig.audio = Audio::offline(rig.assets().clone(), 11025);
        let mut options = temblor_render::device_options();
        options.backends = Backends::NOOP;
        Self { game, rig, renderer: Renderer::offscreen(&RenderDevice::open(&options).unwrap()), maps: 0 }
    }

    fn map(&mut self, map: MapBuilder) -> String {
        self.maps += 1;
        self.game.add(&format!("maps/{}.bsp", self.maps), map.build().bsp);
        format!("map {}", self.maps)
    }

    fn take(&mut self, route: Route, name: &str) {
        let (room, pillar) = (TestGame::end_map(), |texture| Brush::new([64, 64, 0], [96, 96, 64], texture));
        let commands = match route {
            Route::Command(commands) => commands.replace('@', name),
            Route::Code(class) => {
                self.map(room.entity(Entity::new(class).key("message", name.replace('\\', "\\\\"))))
            }
            Route::WorldKey("wad") => self.map(room.world_key("wad", name).without_pixels()),
            Route::WorldKey(key) => self.map(room.world_key(key, name)),
            Route::Texture if name.len() > 15 => return,
            Route::Texture => self.map(room.texture(name, Image::flat(16, 16, 1)).brush(pillar(name))),
            Route::Material if name.len() > 63 => return,
            Route::Material => {
                let model = format!("progs/{}.md3", self.maps);
                self.game.add(&model, Md3::new().cube("cube", name, 1.0, &[[0.0; 3]]).build());
                self.map(room.entity(Entity::new("with_md3").key("message", model)))
            }
            Route::File(file, text, commands) => {
                self.game.add(file, text.replace('@', name));
                let _ = fs::remove_file(self.rig.game_folder().root().join("effects/a.toml"));
                commands.into()
            }
        };
        self.rig.run("map start");
        self.rig.run(&commands);
        self.rig.audio.render(64);
        self.renderer.draw(&mut self.rig.frame()).unwrap();
    }
}

#[test]
fn no_name_leads_out_though_each_route_follows_the_players_own_link() {
    let game = TestGame::new();
    let outside = Watched::beside(&game);
    let mut trial = Trial::new(game);
    let (id1, user) = (trial.game.base().join("id1"), trial.rig.game_folder().root().to_owned());
    let in_game = " maps sound music gfx/env postfx effects textures progs localization/loc_".split(' ');
    let folders: Vec<_> = in_game.map(|name| id1.join(name)).chain([user.join("data"), user]).collect();
    // The system climbs only out of folders that exist.
    folders.iter().for_each(|folder| fs::create_dir_all(folder).unwrap());
    for route in ROUTES {
        for name in outside.ways_in() {
            trial.take(route, &name);
            assert!(!outside.was_touched(), "{route:?} with {name}");
        }
    }

    // That proves nothing unless each route does get to a file.
    folders.iter().for_each(|folder| outside.link_from(folder));
    let mut dead = Vec::new();
    for route in ROUTES {
        let is_game = matches!(route, Route::Command(commands) if commands.starts_with("game"));
        trial.take(route, if is_game { "f/o" } else { "i/x" });
        let start = Instant::now();
        while !outside.was_touched() {
            if start.elapsed() > Duration::from_secs(5) {
                dead.push((route, trial.rig.console.log.text()));
                break;
            }
            std::thread::sleep(Duration::from_millis(5));
        }
    }
    assert!(dead.is_empty(), "{dead:#?}");
}

#[test]
fn no_entry_of_an_archive_leads_out() {
    let game = TestGame::new();
    let (outside, map) = (Watched::beside(&game), TestGame::end_map().build().bsp);
    let mut rig = Rig::new(game.base(), "");
    let names = outside.ways_in().into_iter().chain(["link/x".into(), "a/\0/../../x".into()]);
    for (number, name) in names.enumerate() {
        let (mut zip, options) = (zip::ZipWriter::new(Cursor::new(Vec::new())), SimpleFileOptions::default());
        for link in ["link", "maps/link.bsp", "autoexec.cfg"] {
            let target = if link == "link" { outside.path.clone() } else { outside.path.join("x.cfg") };
            zip.add_symlink(link, target.to_str().unwrap(), options).unwrap();
        }
        for (entry, bytes) in [("maps/a.bsp", &map[..]), (&name, b""), (&format!("{name}.sav"), b"")] {
            zip.start_file(entry, options).unwrap();
            zip.write_all(bytes).unwrap();
        }
        let zip = zip.finish().unwrap().into_inner();
        let pak = pak(&[("maps/a.bsp", &map), (&format!("{name:.50}.sav"), b"")]);
        for (ending, archive) in [("zip", &zip), ("pk3", &zip), ("pak", &pak)] {
            let file = format!("{number}.{ending}");
            game.add_to("got", &file, archive);
            let said = rig.drop_on(&game.base().join("got").join(file));
            assert!(ending == "zip" || said.contains("entered a"), "{said}");
            rig.run(&format!("map link; load \"{name}\"; menu_load"));
            rig.frame();
            assert!(!outside.was_touched(), "{name} in a {ending}");
        }
    }
    let unpacked = walkdir::WalkDir::new(rig.home()).into_iter().map(Result::unwrap).collect::<Vec<_>>();
    assert!(unpacked.iter().any(|entry| entry.file_name() == "link.bsp"));
    assert!(unpacked.iter().all(|entry| !entry.path_is_symlink()));
}

#[test]
fn only_the_player_opens_a_path() {
    let game = TestGame::new();
    let outside = Watched::beside(&game);
    let open = format!("open {}/x.bsp", outside.path.display());
    game.add_to("mod", "quake.rc", format!("{open}; exec autoexec.cfg"));
    game.add_to(
        "mod",
        "autoexec.cfg",
        format!("{open}\nalias go \"wait;{open}\"\nbind o {open}\nbind p door_open"),
    );
    let mut rig = Rig::new(game.base(), "-game mod +map start");
    rig.console.queue_from(&open, Source::Server);
    rig.run("go");
    let [o, p] = ['o', 'p'].map(|letter| temblor_console::Key::from_char(letter).unwrap());
    rig.tap(&[o]);
    assert!(!outside.was_touched() && rig.console.bindings.get(p).is_some());
    rig.run(&open);
    assert!(outside.was_touched());
}
