//! Starts a recompiled map with the player where they were.

use std::sync::{Arc, Weak};

use temblor_assets::Stamp;
use temblor_formats::Bsp;

use crate::error::Result;
use crate::host::variables::MAP_AUTORELOAD;
use crate::host::{Host, TICK};
use crate::names::map_file;

/// Seconds between looks at the files. They must be the same at two in a row, as a compiler may still be writing.
const LOOK_PERIOD: f64 = 0.4;

/// What is known of the running map's files.
#[derive(Default)]
pub struct Watch {
    next_look: f64,
    map: Weak<Bsp>,
    /// As they were at the latest look.
    seen: Stamp,
    /// As they were when they were last read, whether or not that went well.
    read: Stamp,
}

impl Host {
    /// Reads the map again and restarts it round the player. If that cannot be done, the running one goes on.
    /// The console stays as it is, as the player may be typing.
    pub(in crate::host) fn reload_map(&mut self) -> Result {
        let Some(server) = self.server() else { return Ok(()) };
        let file = map_file(server.map());
        let stance = self.player().map(|player| (server.stance(player), self.client.view_angles()));
        let stamp = self.assets.map_stamp(&file, server.world());
        self.assets.forget(&file);
        let variables = self.console.variables.clone();
        self.console.variables.forget_level();
        if let Some(game) = &mut self.game {
            game.server
                .restart(&mut self.console, &self.assets)
                .inspect_err(|_| self.console.variables = variables)?;
        }
        self.join_level().inspect_err(|_| self.disconnect())?;
        self.console.print_line(format_args!("Reloaded {file}"));

        if let (Some(player), Some((stance, angles)), Some(game)) = (self.player(), stance, &mut self.game) {
            if !game.server.take_stance(player, stance, &mut self.console) {
                self.console.print_line("You are inside something now: noclip ON");
            }
            self.client.set_view_angles(angles);
            self.tick(TICK, false).inspect_err(|_| self.disconnect())?;
        }
        // The stamp from before the reading, so that a change in the midst of it is noticed.
        let map = self.server().map_or(Weak::new(), |server| Arc::downgrade(server.world()));
        self.mapping.watch = Watch { next_look: 0.0, map, seen: stamp.clone(), read: stamp };
        self.look_for_leak(true);
        Ok(())
    }

    /// Reloads the map once its files have changed and come to rest, if `map_autoreload` is on.
    pub(in crate::host) fn watch_map(&mut self) {
        let (watch, now) = (&mut self.mapping.watch, self.console.log.time);
        let Some(game) = self.game.as_ref().filter(|_| now >= watch.next_look) else { return };
        watch.next_look = now + LOOK_PERIOD;
        if !self.console.variables.flag(&MAP_AUTORELOAD) {
            return;
        }
        let map = game.server.world();
        let stamp = self.assets.map_stamp(&map_file(game.server.map()), map);
        if watch.map.as_ptr() != Arc::as_ptr(map) {
            (watch.map, watch.read) = (Arc::downgrade(map), stamp.clone());
        }
        if std::mem::replace(&mut watch.seen, stamp) == watch.seen && watch.seen != watch.read {
            watch.read = watch.seen.clone();
            if let Err(fault) = self.reload_map() {
                self.console.print_line(format_args!("Not reloaded: {fault}"));
            }
        }
    }
}
