//! One frame of the host, from the top down. Its picture is described afterwards, by [`Host::draw`].

use std::time::Duration;

use temblor_client::Event;
use temblor_console::Variables;
use temblor_server::Server;

use super::running_game::RunningGame;
use super::variables::{HOST_MAXFPS, SYS_TICRATE};
use super::{Host, Role};
use crate::error::Result;

impl Host {
    /// Lets `real_seconds` pass: commands, server ticks, the client and sound.
    pub fn advance(&mut self, real_seconds: f64) {
        self.console.log.time += real_seconds;

        // What the player has asked for.
        self.open_dropped_file();
        self.run_commands();
        self.tell_if_quake_is_missing();
        self.watch_map();
        self.record_automatically();
        self.follow_pads(real_seconds);

        if let Err(error) = self.simulate(real_seconds) {
            self.abandon_game(error);
        }

        // What comes of it.
        self.tend_saves();
        self.follow_search();
        self.follow_picture_settings();
        self.assets.take_warnings().into_iter().for_each(|warning| self.console.print_line(warning));
        self.play_sounds();
        self.follow_video(real_seconds);
        self.store_settings_now_and_then();
    }

    /// The view turns and the client moves on once in a frame. The server ticks as often as is due, which may be never.
    fn simulate(&mut self, real_seconds: f64) -> Result {
        // Another machine's game goes at its own speed, whatever host_timescale is here.
        let (usual, is_visiting) = (Variables::default(), self.networking.is_visiting());
        let span =
            self.ticker.advance(real_seconds, if is_visiting { &usual } else { &self.console.variables });
        self.client.sample_input(std::mem::take(&mut self.mouse), span.seconds, &self.console.variables);
        self.talk_to_server(span.seconds)?;

        self.hear_guests()?;
        let time_before = self.server().map(Server::time);
        for _ in 0..span.ticks {
            self.tick(span.step, self.role == Role::Player && self.ui.pauses_game())?;
            // Between ticks too, so that a `wait` lasts one tick at any frame rate.
            self.console.resume();
            self.run_commands();
        }
        self.answer_guests()?;

        if self.server().map(Server::time) != time_before {
            self.client.align_clock(span.left_over);
        }
        let updated = self.client.update(span.seconds, &mut self.console, &self.assets, &mut self.ui);
        updated.map_err(|error| self.demos.blame(error))?;
        if self.client.status().demo {
            // A cutscene's last words say what comes next, and would be dropped at its end.
            self.run_commands();
        }
        self.follow_client()
    }

    /// One tick of the server, with the client's move before it and the server's answer after.
    pub(super) fn tick(&mut self, seconds: f64, in_menu: bool) -> Result {
        let Self { game: Some(RunningGame { server, player, packet }), client, console, assets, ui, .. } =
            self
        else {
            return Ok(());
        };
        let Some(player) = *player else { return Ok(server.tick(seconds, false, console)?) };
        packet.clear();
        client.write_packet(&console.variables, packet);
        server.set_skyroom(client.skyroom());
        server.receive(player, packet, console)?;
        server.tick(seconds, in_menu, console)?;
        let mut received = Ok(());
        server.take_packets(player, |packet, _| {
            if received.is_ok() {
                received = client.receive(packet, console, assets, ui);
            }
        });
        Ok(received?)
    }

    fn follow_client(&mut self) -> Result {
        while let Some(event) = self.client.next_event() {
            match event {
                Event::Reconnect => {
                    self.console.variables.forget_level();
                    self.assets.forget_unused();
                }
                Event::Disconnected => self.disconnect(),
                Event::DemoEnded => self.demo_ended()?,
            }
        }
        Ok(())
    }

    fn play_sounds(&mut self) {
        let listener = self.client.listener().unwrap_or_default();
        let sounds = self.client.take_sounds().chain(self.ui.take_sounds());
        let sounds = sounds.inspect(|sound| self.pads.feeling.hear(sound, &listener));
        self.audio.update(&listener, sounds, &mut self.console);
    }

    /// The least time from the start of one frame to the start of the next.
    pub fn frame_period(&self) -> Duration {
        let variables = &self.console.variables;
        let limit = variables.number(&HOST_MAXFPS);
        Duration::from_secs_f32(match self.role {
            Role::Dedicated => variables.number(&SYS_TICRATE).clamp(0.0, 0.25),
            _ if self.demos.is_timed() || limit <= 0.0 => 0.0,
            _ => 1.0 / limit.max(10.0),
        })
    }
}
