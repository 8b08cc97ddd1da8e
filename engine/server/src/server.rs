//! A game from one level to the next.

use temblor_assets::Assets;
use temblor_console::Console;
use temblor_net::Protocol;
use temblor_net::transport::Dialect;
use temblor_progs::Machine;

use crate::clients::Clients;
use crate::game::Game;
use crate::level::Level;
use crate::spawn::{Arrival, Files};
use crate::variables::Settings;
use crate::{ClientId, Delivery, Error};

/// After an exit has led nowhere, game code may try again in this many seconds.
const EXIT_RETRY: f64 = 2.0;

/// How a new game is set up. The rest comes from console variables.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Options {
    /// From 1 to [`MAX_CLIENTS`](crate::MAX_CLIENTS); others are brought into that range.
    pub max_clients: usize,
    /// Decides every random number of the game.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { max_clients: 1, seed: 0 }
    }
}

/// A running game.
///
/// An [`Error::GameCode`] from `tick`, `connect`, `receive` or `disconnect` ends it: drop the server.
#[derive(Debug)]
pub struct Server {
    pub(crate) machine: Machine,
    pub(crate) level: Level,
    pub(crate) clients: Clients,
    pub(crate) settings: Settings,
}

impl Server {
    /// Starts a new game on `maps/MAP.bsp`, with no client yet.
    pub fn start(map: &str, options: Options, console: &mut Console, assets: &Assets) -> Result<Self, Error> {
        let clients = Clients::new(options.max_clients);
        Files::read(map, assets)?
            .spawn(Arrival { clients, serverflags: 0.0, seed: options.seed, restoring: None }, console)
    }

    /// Goes on to another map; players keep what game code lets them. On an error this level goes on.
    pub fn change_level(&mut self, map: &str, console: &mut Console, assets: &Assets) -> Result<(), Error> {
        self.level.next_exit = self.level.time + EXIT_RETRY;
        let files = Files::read(map, assets)?;
        let serverflags = self.machine.globals.serverflags.0;
        let clients = self.game(console).clients_for_next_level()?;
        self.move_to(files, clients, serverflags, console)
    }

    /// Starts this map again, with players as they arrived. On an error this level goes on.
    pub fn restart(&mut self, console: &mut Console, assets: &Assets) -> Result<(), Error> {
        let files = Files::read(&self.level.name, assets)?;
        self.move_to(files, self.clients.clone(), self.level.entry_flags, console)
    }

    fn move_to(
        &mut self,
        files: Files,
        mut clients: Clients,
        serverflags: f32,
        console: &mut Console,
    ) -> Result<(), Error> {
        self.level.files.publish(console);
        clients.leave_level(self.level.protocol);
        let arrival =
            Arrival { clients, serverflags, seed: self.level.library.random.get_seed(), restoring: None };
        *self = files.spawn(arrival, console)?;
        Ok(())
    }

    /// Advances the game by `seconds` and makes each client's packets.
    ///
    /// `in_menu` says that the local player has a menu or the console open, which stops a game of one.
    pub fn tick(&mut self, seconds: f64, in_menu: bool, console: &mut Console) -> Result<(), Error> {
        let is_running = !(self.level.paused || in_menu && self.max_clients() == 1);
        let mut game = self.game(console);
        game.attend_to_remotes(if seconds.is_finite() { seconds.max(0.0) } else { 0.0 })?;
        if is_running && seconds > 0.0 && seconds.is_finite() {
            (game.level.step, game.machine.globals.frametime) = (seconds, seconds as f32);
            game.steer_players();
            game.run_physics()?;
        }
        game.level.library.end_command(game.console);
        game.level.files.publish(game.console);
        game.send_updates();
        Ok(())
    }

    /// Gives a new client the first free slot. Its first packet comes with the next tick.
    pub fn connect(&mut self, console: &mut Console) -> Result<ClientId, Error> {
        self.admit(None, console)
    }

    /// The same for a client on another machine. It gets small packets, and is held to a stranger's limits.
    pub fn connect_remote(&mut self, dialect: Dialect, console: &mut Console) -> Result<ClientId, Error> {
        self.admit(Some(dialect), console)
    }

    fn admit(&mut self, dialect: Option<Dialect>, console: &mut Console) -> Result<ClientId, Error> {
        let slot = self.clients.free_slot().ok_or(Error::Full)?;
        self.game(console).admit(slot, dialect)?;
        Ok(self.clients.client_in(slot))
    }

    /// Acts on a packet from a client. One that cannot be read disconnects the client.
    pub fn receive(&mut self, client: ClientId, packet: &[u8], console: &mut Console) -> Result<(), Error> {
        Ok(self.game(console).read_packet(client, packet)?)
    }

    /// Hands over, in order, the packets that are waiting for a client.
    pub fn take_packets(&mut self, client: ClientId, deliver: impl FnMut(&[u8], Delivery)) {
        self.clients.take_packets(self.clients.seat(client), deliver);
    }

    /// Sends a client away. Its last packet says so.
    pub fn disconnect(&mut self, client: ClientId, console: &mut Console) -> Result<(), Error> {
        let slot = self.clients.seat(client);
        Ok(self.game(console).dismiss(slot)?)
    }

    /// Whether a client still has its slot.
    pub fn is_connected(&self, client: ClientId) -> bool {
        self.clients.is_connected(self.clients.seat(client))
    }

    /// The map's name, such as `start`.
    pub fn map(&self) -> &str {
        &self.level.name
    }

    /// Game time in seconds. A level starts at 1.
    pub fn time(&self) -> f64 {
        self.level.time
    }

    /// The number of client slots.
    pub fn max_clients(&self) -> usize {
        self.clients.slot_count()
    }

    /// The protocol of this level.
    pub fn protocol(&self) -> Protocol {
        self.level.protocol
    }

    pub(crate) fn game<'a>(&'a mut self, console: &'a mut Console) -> Game<'a> {
        let Self { machine, level, clients, settings } = self;
        let mut game = Game { machine, level, clients, settings, console, assets: None };
        game.follow_variables();
        game
    }
}
