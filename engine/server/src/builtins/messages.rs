//! Builtins that send things to clients.

use bstr::{BStr, ByteSlice};
use bytemuck::Pod;
use temblor_console::{Args, Source};
use temblor_net::{Alpha, BeamKind, PointEffect, ServerMessage, StaticSound, TempEntity, Writer};
use temblor_progs::Entity;

use crate::ClientId;
use crate::clients::{CustomStat, NamedStat};
use crate::game::{Game, Outcome};
use crate::level::LONGEST_BACKLOG;

const MOST_ATTENUATION: f32 = 255.0 / 64.0;

impl Game<'_> {
    pub(super) fn client_argument(&self, builtin: &str) -> Outcome<ClientId> {
        let client = self.clients.slot_of(self.edict_argument(0)?);
        client.map_or_else(|| self.fail(format_args!("{builtin}: the entity is not a client")), Ok)
    }

    pub(super) fn stuffcmd(&mut self) -> Outcome {
        let client = self.client_argument("stuffcmd")?;
        let text = self.machine.text_argument(1).as_bstr();
        self.clients[client].send(&ServerMessage::StuffText(text), self.level.protocol);
        self.machine.note_printing(text.len());
        Ok(())
    }

    pub(super) fn bprint(&mut self) {
        self.with_text(0, Self::announce);
    }

    pub(super) fn sprint(&mut self) -> Outcome {
        self.print_to_argument(|text| ServerMessage::Print(text))
    }

    pub(super) fn centerprint(&mut self) -> Outcome {
        self.print_to_argument(|text| ServerMessage::CenterPrint(text))
    }

    fn print_to_argument(&mut self, message: fn(&BStr) -> ServerMessage) -> Outcome {
        match self.clients.slot_of(self.edict_argument(0)?) {
            Some(client) => self.with_text(1, |game, text| {
                game.clients[client].send(&message(text.as_bstr()), game.level.protocol)
            }),
            None => self.console.debug("Game code printed to an entity that is not a client\n"),
        }
        Ok(())
    }

    pub(super) fn sound(&mut self) -> Outcome {
        let edict = self.edict_argument(0)?;
        if let Some(sound) = self.sound_number(self.machine.globals.argument(2)) {
            let (volume, attenuation) =
                ((self.float(3) * 255.0) as u8, self.float(4).clamp(0.0, MOST_ATTENUATION));
            self.start_sound(edict, sound, self.float(1) as u8, volume, attenuation);
        }
        Ok(())
    }

    pub(super) fn localsound(&mut self) -> Outcome {
        let client = self.clients.slot_of(self.edict_argument(0)?);
        if let Some((client, sound)) = client.zip(self.sound_number(self.machine.globals.argument(1))) {
            self.clients[client].send(&ServerMessage::LocalSound(sound), self.level.protocol);
        }
        Ok(())
    }

    pub(super) fn ambientsound(&mut self) {
        if let Some(sound) = self.sound_number(self.machine.globals.argument(1)) {
            let (volume, attenuation) =
                ((self.float(2) * 255.0) as u8, self.float(3).clamp(0.0, MOST_ATTENUATION));
            self.add_to_level(&ServerMessage::StaticSound(StaticSound {
                origin: self.vector(0),
                sound,
                volume,
                attenuation,
            }));
        }
    }

    /// Leaves the entity's looks with the clients for good, and frees it.
    pub(super) fn makestatic(&mut self) -> Outcome {
        let edict = self.edict_argument(0)?;
        let mut state = self.state_of(edict);
        state.model = self.level.precache.models().number(self.text(self[edict].model)).unwrap_or(0);
        if state.model != 0
            && state.alpha != Alpha::INVISIBLE
            && self.level.can_send(state.model.max(state.frame))
        {
            self.add_to_level(&ServerMessage::SpawnStatic(state));
        }
        self.remove(edict);
        Ok(())
    }

    fn add_to_level(&mut self, message: &ServerMessage) {
        if self.level.broadcasts.signon.len() < LONGEST_BACKLOG {
            self.level.signon().message(message);
        }
    }

    pub(super) fn particle(&mut self) {
        let [color, count] = [2, 3].map(|index| self.float(index) as i32 as u8);
        let message =
            ServerMessage::Particle { origin: self.vector(0), direction: self.vector(1), count, color };
        self.show(&message);
    }

    pub(super) fn point_effect(&mut self, effect: PointEffect) {
        self.show(&ServerMessage::TempEntity(TempEntity::Point { effect, origin: self.vector(0) }));
    }

    pub(super) fn beam(&mut self, kind: BeamKind) -> Outcome {
        let (entity, start, end) = (self.edict_argument(0)?.number(), self.vector(1), self.vector(2));
        self.show(&ServerMessage::TempEntity(TempEntity::Beam { kind, entity, start, end }));
        Ok(())
    }

    pub(super) fn colored_explosion(&mut self) {
        let (origin, [first_color, colors]) = (self.vector(0), [1, 2].map(|index| self.float(index) as u8));
        self.show(&ServerMessage::TempEntity(TempEntity::ColoredExplosion { origin, first_color, colors }));
    }

    pub(super) fn show(&mut self, message: &ServerMessage) {
        if let Some(mut writer) = self.level.unreliable() {
            writer.message(message);
        }
    }

    pub(super) fn clientstat(&mut self) {
        let offset = self.machine.globals.argument::<u32>(2) as usize;
        self.offer_stat(Some(CustomStat {
            number: self.float(0),
            kind: self.float(1),
            is_global: false,
            offset,
        }));
    }

    pub(super) fn globalstat(&mut self) {
        let name = self.machine.text_argument(2).into();
        let stat = NamedStat { number: self.float(0), kind: self.float(1), is_global: true, name };
        self.offer_stat(stat.located(self.machine.program()));
    }

    fn offer_stat(&mut self, stat: Option<CustomStat>) {
        if !self.add_stat(stat) {
            let fault = format_args!("statistic {} has a wrong number, type or name", self.float(0));
            self.console.debug(format!("{}\n", self.machine.error(fault)));
        }
    }

    /// Runs a command as the engine would have, had game code not taken it.
    pub(super) fn clientcommand(&mut self) -> Outcome {
        let client =
            self.clients.slot_of(self.edict_argument(0)?).filter(|&slot| self.clients.is_connected(slot));
        let Some(client) = client else {
            self.console.debug("clientcommand: the entity is not a client\n");
            return Ok(());
        };
        let this = self.machine.globals.this;
        self.obey(client, &Args::parse(self.machine.text_argument(1), Source::Server))?;
        self.machine.globals.this = this;
        Ok(())
    }

    pub(super) fn lightstyle(&mut self) {
        let (number, pattern) = (self.float(0) as i32, self.machine.text_argument(1).as_bstr());
        let Some(style) = self.level.set_light_style(number as usize, pattern) else {
            return self.console.debug(format!("lightstyle: there is no style {number}\n"));
        };
        let message = ServerMessage::LightStyle { style, pattern };
        self.clients.send_to_level(&message, self.level.protocol);
    }

    pub(super) fn write_string(&mut self) -> Outcome {
        self.with_text(1, |game, text| game.write(|writer, _: u32| _ = writer.string(text)))
    }

    pub(super) fn write_entity(&mut self) -> Outcome {
        self.write(|writer, entity: Entity| _ = writer.u16(entity.0 as u16))
    }

    /// Has `put` write the second argument to the destination that the first names.
    pub(super) fn write<T: Pod>(&mut self, put: impl FnOnce(&mut Writer, T)) -> Outcome {
        let bytes = match self.float(0) as i32 {
            0 => &mut self.level.broadcasts.unreliable,
            1 => match self.clients.slot_of(self.machine.edicts.resolve(self.machine.globals.msg_entity)) {
                Some(client) => &mut self.clients[client].reliable,
                None => return self.fail("msg_entity is not a client"),
            },
            2 => &mut self.level.broadcasts.reliable,
            3 => &mut self.level.broadcasts.signon,
            4 => &mut self.level.broadcasts.multicast,
            other => return self.fail(format_args!("there is no message destination {other}")),
        };
        if bytes.len() > LONGEST_BACKLOG {
            return self.fail("too many messages at once");
        }
        put(&mut Writer::new(bytes, self.level.protocol), self.machine.globals.argument(1));
        Ok(())
    }
}
