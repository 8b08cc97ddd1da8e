//! A real client with no screen, whose player runs about, jumps, fires and chats at random.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use temblor_assets::Assets;
use temblor_client::{Client, ClientCommand, Event, Signon};
use temblor_console::{Command, Console};
use temblor_net::transport::{Connection, Credentials, DEFAULT_PORT, Delivery, Dialect};

use super::Station;

pub struct Bot {
    pub client: Client,
    pub station: Arc<Station>,
    /// How many levels it has been in.
    pub levels: usize,
    console: Console,
    assets: Arc<Assets>,
    connection: Connection,
    random: fastrand::Rng,
    turning: f32,
    now: f64,
}

impl Bot {
    pub fn new(
        station: Arc<Station>,
        address: &str,
        dialect: Dialect,
        assets: Arc<Assets>,
        seed: u64,
    ) -> Self {
        let mut console = Console::default();
        console.declare_commands::<ClientCommand>();
        console.queue(format!("_cl_name bot{seed}; +forward"));
        let credentials = Credentials { password: Vec::new(), number: 0, dialect };
        let connection = Connection::open(station.clone(), address, DEFAULT_PORT, credentials, 0.0).unwrap();
        let (client, random) = (Client::default(), fastrand::Rng::with_seed(seed));
        Self { client, station, levels: 0, console, assets, connection, random, turning: 0.0, now: 0.0 }
    }

    pub fn is_playing(&self) -> bool {
        self.client.status().signon == Signon::Playing
    }

    /// Fails if the connection does.
    pub fn advance(&mut self, seconds: f64) {
        self.now += seconds;
        self.think(seconds);
        let was_playing = self.is_playing();
        let Self { client, console, assets, connection, now, .. } = self;
        let received = connection.receive(*now, |packet, delivery| match delivery {
            Delivery::Unreliable => client.receive_unreliable(packet).unwrap(),
            _ => client.receive(packet, console, assets, &mut ()).unwrap(),
        });
        received.unwrap();
        if let Some(dialect) = connection.dialect().filter(|_| !client.status().remote) {
            client.connect_remote(dialect);
        }
        while let Some(args) = console.next_command() {
            client.command(ClientCommand::parse(args.name()).unwrap(), &args, console, assets);
        }
        client.sample_input(Vec2::ZERO, seconds, &console.variables);
        client.send_packets(seconds, &console.variables, |packet, delivery| {
            connection.send(packet, delivery, *now).unwrap()
        });
        connection.maintain(*now, 20.0).unwrap();
        let was_playing = was_playing && client.status().signon == Signon::Playing;
        client.update(seconds, console, assets, &mut ()).unwrap();
        client.take_sounds().for_each(drop);
        assert!(
            std::iter::from_fn(|| client.next_event()).all(|event| event == Event::Reconnect),
            "{}",
            console.log.text()
        );
        self.levels += usize::from(self.is_playing() && !was_playing);
    }

    fn think(&mut self, seconds: f64) {
        if self.random.f64() < 2.0 * seconds {
            self.turning = (self.random.f32() - 0.5) * 240.0;
            let deeds =
                ["+attack", "-attack", "-attack", "+jump", "-jump", "-jump", "+moveleft", "-moveleft"];
            self.console.queue(self.random.choice(deeds).unwrap());
        }
        if self.random.f64() < seconds / 30.0 {
            self.client.send_command("say over here");
            self.console.log.clear();
        }
        let yaw = self.client.view_angles().y + self.turning * seconds as f32;
        self.client.set_view_angles(Vec3::Y * yaw.rem_euclid(360.0));
    }
}
