//! A server with a scripted client, which reads every packet and joins each level as a real one does.

use std::fmt::Display;

use bstr::ByteSlice;
use glam::Vec3;
use temblor_assets::Assets;
use temblor_console::{Console, Source};
use temblor_net::{ClientMessage, MAX_PACKET, Move, Protocol, Reader, ServerMessage, Writer};
use temblor_server::{ClientId, Edict, Error, Options, Server, VARIABLES};

/// As the yardstick sets it: through a variable, which is a float.
pub const TICK: f64 = 0.013_888_889_f32 as f64;

temblor_console::commands! {
    enum HostCommand {
        ChangeLevel "changelevel" "Goes to another map.",
        Restart "restart" "Starts the map again.",
    }
}

/// What one client sends and has received.
pub struct Player {
    pub id: ClientId,
    /// Sent each tick once it has joined.
    pub input: Move,
    pub is_playing: bool,
    /// All text printed to it or stuffed into its console.
    pub text: String,
    /// Every packet since this was last cleared.
    pub packets: Vec<Vec<u8>>,
    pub protocol: Protocol,
    replies: Vec<u8>,
}

impl Player {
    pub fn command(&mut self, line: &str) {
        Writer::new(&mut self.replies, self.protocol).client_message(&ClientMessage::Command(line.into()));
    }

    pub fn messages(&self) -> impl Iterator<Item = ServerMessage<'_>> {
        self.packets.iter().flat_map(|packet| {
            let mut reader = Reader::new(packet, self.protocol);
            std::iter::from_fn(move || reader.message().expect("a readable message"))
        })
    }

    fn read(&mut self, packet: &[u8]) {
        assert!(packet.len() <= MAX_PACKET, "a packet of {} bytes", packet.len());
        let mut reader = Reader::new(packet, self.protocol);
        while let Some(message) = reader.message().expect("a readable message") {
            match message {
                ServerMessage::ServerInfo(info) => (self.protocol, self.is_playing) = (info.protocol, false),
                ServerMessage::Signon(stage) => {
                    self.command(["prespawn", "spawn", "begin"][usize::from(stage) - 1])
                }
                ServerMessage::Update(_) => self.is_playing = true,
                ServerMessage::Time(time) => self.input.time = time,
                ServerMessage::SetAngle(angles) => self.input.angles = angles,
                ServerMessage::Print(text)
                | ServerMessage::CenterPrint(text)
                | ServerMessage::StuffText(text) => {
                    self.text.push_str(&text.to_str_lossy());
                }
                _ => {}
            }
        }
        self.packets.push(packet.to_vec());
    }
}

pub struct Rig {
    pub assets: Assets,
    pub console: Console,
    pub server: Server,
    pub players: Vec<Player>,
    pub tick_length: f64,
}

impl Rig {
    /// Runs `settings` as console commands and starts `map` with no client.
    pub fn start(assets: Assets, map: &str, settings: &str, max_clients: usize) -> Result<Self, Error> {
        let mut console = Console::default();
        console.variables.declare(VARIABLES);
        console.variables.declare(temblor_scene::look::VARIABLES);
        console.declare_commands::<HostCommand>();
        console.queue_from(format!("developer 1; {settings}"), Source::Player);
        assert_eq!(console.next_command(), None);
        let server = Server::start(map, Options { max_clients, seed: 1 }, &mut console, &assets)?;
        Ok(Self { assets, console, server, players: Vec::new(), tick_length: TICK })
    }

    /// Connects a client and ticks until it is in the game.
    pub fn join(&mut self) -> &mut Self {
        let id = self.server.connect(&mut self.console).expect("a free slot");
        let (input, protocol, (text, packets, replies)) =
            (Move::default(), Protocol::default(), Default::default());
        self.players.push(Player { id, input, is_playing: false, text, packets, protocol, replies });
        self.run_until("every client is playing", |rig| rig.players.iter().all(|player| player.is_playing));
        self
    }

    /// Replaces the game with a saved one, and joins that.
    pub fn load(&mut self, save: &[u8]) -> Result<Vec<bstr::BString>, Error> {
        let notes;
        (self.server, notes) = Server::load(save, &mut self.console, &self.assets)?;
        self.players.clear();
        self.join();
        Ok(notes)
    }

    pub fn tick(&mut self) -> Result<(), Error> {
        while let Some(args) = self.console.next_command() {
            match args.name().as_bytes() {
                b"restart" => self.server.restart(&mut self.console, &self.assets)?,
                _ => self.server.change_level(&args.text(1), &mut self.console, &self.assets)?,
            }
        }
        for player in &mut self.players {
            if player.is_playing {
                Writer::new(&mut player.replies, player.protocol)
                    .client_message(&ClientMessage::Move(player.input));
                player.input.impulse = 0;
            }
            self.server.receive(player.id, &std::mem::take(&mut player.replies), &mut self.console)?;
        }
        self.server.tick(self.tick_length, false, &mut self.console)?;
        for player in &mut self.players {
            self.server.take_packets(player.id, |packet, _| player.read(packet));
        }
        Ok(())
    }

    pub fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds / self.tick_length).round().max(1.0) as usize {
            self.tick().unwrap_or_else(|error| panic!("{}: {error}", self.server.map()));
        }
    }

    /// Fails if `what` has not come about in half a minute of game time.
    pub fn run_until(&mut self, what: &str, mut is_done: impl FnMut(&mut Self) -> bool) {
        for _ in 0..(30.0 / self.tick_length) as usize {
            if is_done(self) {
                return;
            }
            self.run(self.tick_length);
        }
        panic!("gave up waiting until {what}; the console says:\n{}", self.console.log.text());
    }

    /// The first player's entity.
    pub fn body(&self) -> Edict {
        self.server.player(self.players[0].id)
    }

    pub fn origin(&self, edict: Edict) -> Vec3 {
        self.server.vector(edict, "origin").expect("a live entity")
    }

    pub fn number(&self, edict: Edict, field: &str) -> f32 {
        self.server.number(edict, field).expect("a live entity with that field")
    }

    pub fn set(&mut self, edict: Edict, field: &str, value: impl Display) {
        assert!(
            self.server.set_field(edict, field, &value.to_string(), &mut self.console),
            "setting {field}"
        );
    }

    pub fn place(&mut self, edict: Edict, at: Vec3) {
        self.set(edict, "origin", format_args!("{} {} {}", at.x, at.y, at.z));
    }
}
