//! What each of the server's messages does.

use bstr::{BStr, ByteSlice};
use glam::Vec3;
use temblor_assets::{Assets, Hud};
use temblor_console::Console;
use temblor_net::{
    CHAT_MARK, ClientData, EntityUpdate, Reader, ServerInfo, ServerMessage as M, Sound, StaticSound,
    entity_effect, stat,
};
use temblor_scene::SoundEvent;

use crate::client::Link;
use crate::precache::Precache;
use crate::variables::CON_LOGCENTERPRINT;
use crate::{CenterPrint, Client, ClientError, Hooks, Intermission, News, Placement, Score, Status};

/// The entity that the sounds of effects belong to, which is never the listener.
const NO_ENTITY: u32 = u32::MAX;
const PAIN_FACE_TIME: f64 = 0.2;

impl Client {
    /// Takes a packet from the server. After an error the game cannot go on: call [`Client::disconnect`].
    pub fn receive(
        &mut self,
        packet: &[u8],
        console: &mut Console,
        assets: &Assets,
        hooks: &mut dyn Hooks,
    ) -> Result<(), ClientError> {
        let mut reader = Reader::new(packet, self.protocol);
        let (mut unread, mut ends_in_text) = (packet, false);
        while let Some(message) = reader.message()? {
            let is_settled = self.offer(&message, &mut reader, console, assets, hooks);
            let bytes;
            (bytes, unread) = unread.split_at(unread.len() - reader.rest().len());
            self.protocol = reader.protocol();
            self.remember(&message, bytes, console);
            ends_in_text = matches!(message, M::StuffText(_));
            if !is_settled && !self.skips(&message) {
                self.obey(message, console, assets)?;
            }
        }
        self.end_stuffed_line(packet, ends_in_text, console);
        self.end_recorded_block(console);
        if let Some(game) = &mut self.game {
            game.update_weapon(&self.status);
        }
        Ok(())
    }

    /// Shows `message` to the hooks, and says whether they have dealt with it.
    fn offer(
        &mut self,
        message: &M,
        reader: &mut Reader,
        console: &mut Console,
        assets: &Assets,
        hooks: &mut dyn Hooks,
    ) -> bool {
        let news = match *message {
            M::Signon(1) => News::Level,
            M::GameEvent => News::Event(reader),
            M::Print(text) => {
                if text.starts_with(CHAT_MARK) {
                    self.sounds.push(SoundEvent::Local { sound: "misc/talk.wav".into() });
                }
                News::Print(text)
            }
            M::CenterPrint(text) => News::CenterPrint(text),
            M::Damage { armor, blood, from } => News::Damage { armor, blood, from },
            _ => return false,
        };
        let is_settled = hooks.hear(news, &self.status, console, assets);
        if !is_settled && *message == M::GameEvent {
            // Where the next message starts cannot be known.
            *reader = Reader::new(&[], self.protocol);
            if !std::mem::replace(&mut self.has_missed_event, true) {
                console.print_line("The game sends events, but no CSQC reads them: some messages are lost");
            }
        }
        is_settled && *message != M::Signon(1)
    }

    fn obey(&mut self, message: M, console: &mut Console, assets: &Assets) -> Result<(), ClientError> {
        match message {
            M::Update(update) => self.update_entity(&update),
            M::ServerInfo(info) => self.introduce(&info, console, assets)?,
            M::Signon(stage) => self.answer_signon(stage, console),
            M::Disconnect => self.end(),
            M::Print(text) => console.print(text),
            M::StuffText(text) => self.stuff(text, console),
            M::SellScreen => console.stuff("help\n"),
            M::SetAngle(angles) => {
                self.input.angles = angles;
                self.game.iter_mut().for_each(|game| game.angles_set_in = Some(game.clock.frame));
            }
            M::ClientData(data) => self.update_player(data, assets.files.hud()),
            M::Damage { armor, blood, from } => self.take_damage(armor, blood, from, console),
            M::SetPause(paused) => {
                self.status.paused = paused;
                self.sounds.push(SoundEvent::Pause(paused));
            }
            M::CdTrack { track, .. } => self.play_music(track),
            M::Sound(_) | M::StaticSound(_) | M::LocalSound(_) | M::StopSound { .. } => {
                self.sounds.extend(self.game.as_ref().and_then(|game| sound_event(&message, &game.precache)));
            }
            _ => {
                self.change_status(&message, console);
                self.change_level(&message, console, assets);
            }
        }
        Ok(())
    }

    fn change_status(&mut self, message: &M, console: &mut Console) {
        let status = &mut self.status;
        let mut score = |player: u8, change: &dyn Fn(&mut Score)| {
            status.scores.get_mut(usize::from(player)).into_iter().for_each(change);
        };
        match *message {
            M::UpdateName { player, name } => score(player, &|score| score.name = name.into()),
            M::UpdateFrags { player, frags } => score(player, &|score| score.frags = frags.into()),
            M::UpdateColors { player, colors } => {
                score(player, &|score| (score.top, score.bottom) = (colors >> 4, colors & 15));
            }
            M::UpdateStat { stat, value } => *status.stat_mut(stat) = value,
            M::KilledMonster => status.count(stat::KILLED_MONSTERS),
            M::FoundSecret => status.count(stat::FOUND_SECRETS),
            M::SetView(entity) => status.view_entity = entity,
            M::CenterPrint(text) => print_in_center(text, status, console),
            M::Intermission => status.begin_intermission(Intermission::Tally, None),
            M::Finale(text) => status.begin_intermission(Intermission::Finale, Some(text)),
            M::Cutscene(text) => status.begin_intermission(Intermission::Cutscene, Some(text)),
            _ => {}
        }
    }

    fn change_level(&mut self, message: &M, console: &mut Console, assets: &Assets) {
        let Some(game) = &mut self.game else { return };
        match *message {
            M::Time(time) if game.clock.receive(time.into()) => game.entities.begin_frame(),
            M::SpawnBaseline { entity, state } => game.entities.set_baseline(entity, state),
            M::SpawnStatic(state) => game.statics.add(state, &game.precache.level),
            M::LightStyle { style, pattern } => game.styles.set(style, pattern),
            M::Particle { origin, direction, count, color } if !game.stage_classic(message, console) => {
                game.effects.spray(origin, direction, color, count);
            }
            M::Effect(effect) => game.stage_named(effect, console),
            M::TempEntity(effect) => {
                if !game.stage_classic(message, console) {
                    game.effects.start(effect, game.clock.newest);
                }
                self.sounds.extend(game.effects.sound(effect).map(|(name, origin)| SoundEvent::Start {
                    sound: name.into(),
                    entity: NO_ENTITY,
                    channel: 0,
                    origin,
                    volume: 1.0,
                    attenuation: 1.0,
                }));
            }
            M::BonusFlash => game.tints.flash(),
            M::Skybox(name) => game.environment.set_sky(name, console, assets),
            M::Fog { density, color, fade } => {
                let (color, seconds) = (Vec3::from(color.map(share)), f32::from(fade) / 100.0);
                game.environment.fog.fade_to(share(density), color, seconds, game.clock.now);
            }
            _ => {}
        }
    }

    fn introduce(
        &mut self,
        info: &ServerInfo,
        console: &mut Console,
        assets: &Assets,
    ) -> Result<(), ClientError> {
        let models = info.models.iter().map(|name| name.to_str_lossy().into()).collect();
        let sounds = info.sounds.iter().map(|name| name.to_str_lossy().into()).collect();
        let load = || Precache::load(models, sounds, assets, &console.variables);
        let precache = self.take_known_level().map_or_else(load, Ok)?;
        self.enter_level(precache, console, assets);
        self.status.level_name = info.level_name.into();
        self.status.deathmatch = info.deathmatch;
        self.status.scores = vec![Score::default(); info.max_clients.into()];
        if !info.level_name.is_empty() {
            console.print([b"\n", info.level_name.as_bytes(), b"\n\n"].concat());
        }
        Ok(())
    }

    fn answer_signon(&mut self, stage: u8, console: &Console) {
        match stage {
            1 => self.send_command("prespawn"),
            2 => {
                self.send_name(console);
                self.send_color(console);
                self.send_command("spawn");
            }
            _ => {
                self.send_command("begin");
                self.awaits_first_frame = true;
            }
        }
    }

    fn update_entity(&mut self, update: &EntityUpdate) {
        let Some(game) = &mut self.game else { return };
        if std::mem::take(&mut self.awaits_first_frame) {
            game.clock.show(game.clock.newest);
            self.status.begin_playing(game.clock.now);
        }
        let state = &game.entities.update(update, self.protocol.is_extended(), &game.clock).state;
        if state.effects & entity_effect::MUZZLE_FLASH != 0 && state.model != 0 {
            game.effects.flashes.muzzle(update.entity, state, game.clock.newest);
        }
    }

    fn update_player(&mut self, data: ClientData, hud: Hud) {
        let Some(game) = &mut self.game else { return };
        game.view.receive(data, &game.clock);
        let active_weapon = match hud {
            Hud::Standard => data.active_weapon.into(),
            _ => 1i32.wrapping_shl(data.active_weapon.into()),
        };
        let stats = [
            (stat::HEALTH, data.health.into()),
            (stat::ARMOR, data.armor.into()),
            (stat::AMMO, data.ammo.into()),
            (stat::WEAPON_MODEL, data.weapon_model.into()),
            (stat::WEAPON_FRAME, data.weapon_frame.into()),
            (stat::ACTIVE_WEAPON, active_weapon),
        ];
        for (number, value) in stats.into_iter().chain((stat::SHELLS..).zip(data.ammo_counts.map(i32::from)))
        {
            *self.status.stat_mut(number) = value;
        }
        self.status.set_items(data.items);
    }

    fn take_damage(&mut self, armor: u8, blood: u8, from: Vec3, console: &Console) {
        let Some(game) = &mut self.game else { return };
        let force = ((f32::from(armor) + f32::from(blood)) / 2.0).max(10.0);
        let body = Placement { angles: self.input.angles, ..game.viewer(&self.status) };
        game.tints.hurt(armor, blood, force);
        game.view.hit(force, from, body, game.clock.newest, &console.variables);
        self.status.pain_until = game.clock.newest + PAIN_FACE_TIME;
    }

    fn play_music(&mut self, track: u8) {
        let track = match &self.link {
            Link::Demo(playback) => playback.reader.forced_track().unwrap_or(track),
            _ => track,
        };
        if let Some(game) = &mut self.game {
            game.music_track = Some(track);
        }
        self.sounds.push(SoundEvent::Music { track });
    }
}

/// A copy goes to the console, for a player who had no time to read it. Triggers repeat theirs while touched.
fn print_in_center(text: &BStr, status: &mut Status, console: &mut Console) {
    let last = status.center_print.replace(CenterPrint { text: text.into(), start: status.time });
    let is_news = last.is_none_or(|last| last.text != text) && !text.trim_ascii().is_empty();
    if is_news && !status.deathmatch && console.variables.flag(&CON_LOGCENTERPRINT) {
        console.log.print_quietly(text.trim_ascii());
    }
}

fn share(byte: u8) -> f32 {
    f32::from(byte) / 255.0
}

fn sound_event(message: &M, precache: &Precache) -> Option<SoundEvent> {
    Some(match *message {
        M::Sound(Sound { entity, channel, sound, volume, attenuation, origin }) => {
            let (sound, entity, volume) = (precache.sound(sound)?, entity.into(), share(volume));
            SoundEvent::Start { sound, entity, channel, origin, volume, attenuation }
        }
        M::StaticSound(StaticSound { origin, sound, volume, attenuation }) => {
            SoundEvent::Static { sound: precache.sound(sound)?, origin, volume: share(volume), attenuation }
        }
        M::LocalSound(sound) => SoundEvent::Local { sound: precache.sound(sound)? },
        M::StopSound { entity, channel } => SoundEvent::Stop { entity: entity.into(), channel },
        _ => return None,
    })
}
