//! A client with a pretend server.

use glam::{Vec2, Vec3};
use temblor_assets::Assets;
use temblor_client::{Client, ClientCommand, ClientError};
use temblor_console::{Command, Console};
use temblor_net::{ServerMessage as M, *};
use temblor_scene::{Scene, View};
use temblor_testkit::{Brush, Image, MapBuilder, Mdl, Spr, SpriteKind, TestGame, palette};

pub const TICK: f64 = 1.0 / 72.0;
pub const MAP: &str = "maps/test.bsp";
const MODELS: [&str; 8] = [
    MAP,
    "progs/walker.mdl",
    "progs/rocket.mdl",
    "progs/pickup.mdl",
    "progs/flame.mdl",
    "progs/flag.mdl",
    "progs/spark.spr",
    "maps/crate.bsp",
];
/// Eight frames of one pose each.
pub const WALKER: u16 = 2;
pub const ROCKET: u16 = 3;
pub const PICKUP: u16 = 4;
/// These two have one frame of three poses, 0.2 seconds each.
pub const FLAME: u16 = 5;
pub const FLAG: u16 = 6;
pub const SPARK: u16 = 7;
pub const CRATE: u16 = 8;

/// A hall whose samples are all 50.
pub fn hall() -> Brush {
    Brush::new([-512, -512, 0], [512, 512, 256], "wall").light(0, 50)
}

pub fn thing(model: u16, origin: [f32; 3]) -> EntityState {
    EntityState { model, origin: origin.into(), ..EntityState::default() }
}

pub fn update(entity: u16, state: EntityState) -> EntityUpdate {
    EntityUpdate::between(entity, &EntityState::default(), &state)
}

pub fn at(entity: u16, model: u16, origin: [f32; 3]) -> M<'static> {
    M::Update(update(entity, thing(model, origin)))
}

pub fn introduction(models: &[&'static str]) -> M<'static> {
    M::ServerInfo(ServerInfo {
        protocol: Protocol::RMQ,
        max_clients: 1,
        deathmatch: false,
        level_name: "The Test".into(),
        models: models.iter().map(|&name| name.into()).collect(),
        sounds: vec!["beep.wav".into()],
    })
}

#[track_caller]
pub fn assert_near(got: Vec3, wanted: [f32; 3]) {
    assert!(got.abs_diff_eq(wanted.into(), 0.02), "{got} is not {wanted:?}");
}

pub struct Rig {
    pub client: Client,
    pub console: Console,
    pub assets: Assets,
    pub files: TestGame,
    /// The server's time.
    pub time: f64,
    pub player: ClientData,
    pub body: EntityState,
}

impl Rig {
    /// Playing in the hall.
    pub fn new() -> Self {
        Self::playing(MapBuilder::new().room(hall()))
    }

    pub fn playing(map: MapBuilder) -> Self {
        let mut rig = Self::idle(map);
        rig.client.connect();
        rig.join();
        rig
    }

    pub fn idle(map: MapBuilder) -> Self {
        let files = TestGame::empty();
        let skinned = |model: Mdl| model.skin(Image::flat(8, 8, palette::RED)).build();
        let walker = (0..8).fold(Mdl::new(), |model, _| model.frame("walk", [-16, -16, -24], [16, 16, 32]));
        let waving = skinned(Mdl::new().frame_group("wave", &[(0.2, [-4; 3], [4; 3]); 3]));
        let dot = (0.1, Image::flat(4, 4, palette::RED));
        let contents = [
            map.build().bsp,
            skinned(walker),
            skinned(Mdl::cube(4).flags(1)),
            skinned(Mdl::cube(4).flags(8)),
            waving.clone(),
            waving,
            Spr::new(SpriteKind::Parallel).frame_group(&[dot.clone(), dot]).build(),
            MapBuilder::new().room(hall()).build().bsp,
        ];
        MODELS.iter().zip(contents).for_each(|(name, bytes)| _ = files.add(name, bytes));
        files.add("progs/bolt.mdl", skinned(Mdl::cube(4)));
        let mut console = Console::default();
        console.variables.declare(temblor_client::VARIABLES);
        console.variables.declare(temblor_scene::look::VARIABLES);
        console.declare_commands::<ClientCommand>();
        Self {
            client: Client::default(),
            assets: Assets::open_base(files.base(), &[]).unwrap(),
            player: ClientData { health: 100, ..ClientData::default() },
            body: thing(WALKER, [0.0, 0.0, 24.0]),
            time: 1.0,
            console,
            files,
        }
    }

    /// Takes the client through a level's signon to its first frame.
    pub fn join(&mut self) {
        self.time = 1.0;
        self.send(&[introduction(&MODELS), M::SetView(1), M::Signon(1), M::Signon(2), M::Signon(3)]);
        self.tick(&[]);
        self.take_packet();
    }

    pub fn try_send(&mut self, messages: &[M]) -> Result<(), ClientError> {
        let mut packet = Vec::new();
        messages.iter().fold(&mut Writer::new(&mut packet, Protocol::RMQ), Writer::message);
        self.client.receive(&packet, &mut self.console, &self.assets, &mut ())
    }

    pub fn send(&mut self, messages: &[M]) {
        self.try_send(messages).unwrap();
    }

    /// Sends a frame that is `seconds` after the last, with the player and `more`.
    pub fn send_frame(&mut self, seconds: f64, more: &[M]) {
        self.time += seconds;
        let player = [M::Time(self.time as f32), M::ClientData(self.player), M::Update(update(1, self.body))];
        self.send(&[&player, more].concat());
    }

    /// Sends a frame one tick later, and shows it.
    pub fn tick(&mut self, more: &[M]) -> Scene {
        self.send_frame(TICK, more);
        self.pass(1.0)
    }

    pub fn ticks(&mut self, count: usize, more: &[M]) -> Scene {
        (0..count).map(|_| self.tick(more)).last().unwrap()
    }

    /// Lets time pass on the client, and draws.
    pub fn pass(&mut self, seconds: f64) -> Scene {
        self.client.update(seconds, &mut self.console, &self.assets, &mut ()).unwrap();
        let mut scene = Scene::default();
        self.client.draw([640, 480], &self.console.variables, &mut scene);
        scene
    }

    pub fn view(&mut self) -> View {
        self.pass(0.0).view.unwrap()
    }

    pub fn run(&mut self, text: &str) {
        self.console.queue(text);
        while let Some(args) = self.console.next_command() {
            let command = ClientCommand::parse(args.name()).unwrap();
            self.client.command(command, &args, &mut self.console, &self.assets);
        }
    }

    pub fn mouse(&mut self, right: f32, down: f32, seconds: f64) {
        self.client.sample_input(Vec2::new(right, down), seconds, &self.console.variables);
    }

    /// The move and the commands of the client's next packet.
    pub fn take_packet(&mut self) -> (Option<Move>, Vec<String>) {
        let mut packet = Vec::new();
        self.client.write_packet(&self.console.variables, &mut packet);
        let (mut reader, mut wish, mut commands) = (Reader::new(&packet, Protocol::RMQ), None, Vec::new());
        while let Some(message) = reader.client_message().unwrap() {
            match message {
                ClientMessage::Move(sent) => assert!(wish.replace(sent).is_none(), "two moves in one tick"),
                ClientMessage::Command(line) => commands.push(line.to_string()),
                other => panic!("unexpected {other:?}"),
            }
        }
        (wish, commands)
    }

    pub fn take_move(&mut self) -> Move {
        self.take_packet().0.unwrap()
    }
}
