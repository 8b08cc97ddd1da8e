//! Everything a server says to a client.

use bstr::{BStr, ByteSlice};
use glam::Vec3;

use crate::entity::UPDATE;
use crate::{
    ClientData, EffectMessage, EntityState, EntityUpdate, Error, Protocol, ProtocolFlags, Reader, Sound,
    StaticSound, TempEntity, Writer, effect,
};

/// The first message of a level.
#[derive(Debug, Clone, PartialEq)]
pub struct ServerInfo<'a> {
    pub protocol: Protocol,
    pub max_clients: u8,
    pub deathmatch: bool,
    pub level_name: &'a BStr,
    /// Models from index 1, which is the map.
    pub models: Vec<&'a BStr>,
    /// Sounds from index 1, without `sound/`.
    pub sounds: Vec<&'a BStr>,
}

/// One message from a server. Players are numbered from 0.
#[derive(Debug, Clone, PartialEq)]
pub enum ServerMessage<'a> {
    Nop,
    Disconnect,
    /// See [`stat`](crate::stat).
    UpdateStat {
        stat: u8,
        value: i32,
    },
    /// Changes the protocol's number, and not its flags.
    Version(i32),
    /// The entity to look out of.
    SetView(u16),
    Sound(Sound),
    /// Begins a frame.
    Time(f32),
    Print(&'a BStr),
    /// Text for the client's command buffer.
    StuffText(&'a BStr),
    SetAngle(Vec3),
    ServerInfo(ServerInfo<'a>),
    /// A style above 255 travels as stuffed text, as in QuakeSpasm-Spiked.
    LightStyle {
        style: u16,
        pattern: &'a BStr,
    },
    UpdateName {
        player: u8,
        name: &'a BStr,
    },
    UpdateFrags {
        player: u8,
        frags: i16,
    },
    ClientData(ClientData),
    StopSound {
        entity: u16,
        channel: u8,
    },
    /// The shirt is in the high four bits and the trousers in the low four.
    UpdateColors {
        player: u8,
        colors: u8,
    },
    /// `direction` is sent in 16ths. A count of 255 is an explosion.
    Particle {
        origin: Vec3,
        direction: Vec3,
        count: u8,
        color: u8,
    },
    Damage {
        armor: u8,
        blood: u8,
        from: Vec3,
    },
    SpawnStatic(EntityState),
    SpawnBaseline {
        entity: u16,
        state: EntityState,
    },
    TempEntity(TempEntity),
    SetPause(bool),
    /// Stage 1, 2 or 3 of joining a level.
    Signon(u8),
    CenterPrint(&'a BStr),
    KilledMonster,
    FoundSecret,
    StaticSound(StaticSound),
    Intermission,
    Finale(&'a BStr),
    CdTrack {
        track: u8,
        loop_track: u8,
    },
    SellScreen,
    Cutscene(&'a BStr),
    Skybox(&'a BStr),
    BonusFlash,
    /// Density and colour are in 255ths, the fade in hundredths of a second.
    Fog {
        density: u8,
        color: [u8; 3],
        fade: i16,
    },
    Achievement(&'a BStr),
    LevelCompleted,
    BackToLobby,
    /// A sound with no place in the world.
    LocalSound(u16),
    /// What follows is for CSQC, which alone knows its length and takes it from the same [`Reader`].
    GameEvent,
    Effect(EffectMessage<'a>),
    Update(EntityUpdate),
}

pub(crate) mod code {
    pub const NOP: u8 = 1;
    pub const DISCONNECT: u8 = 2;
    pub const UPDATE_STAT: u8 = 3;
    pub const VERSION: u8 = 4;
    pub const SET_VIEW: u8 = 5;
    pub const SOUND: u8 = 6;
    pub const TIME: u8 = 7;
    pub const PRINT: u8 = 8;
    pub const STUFF_TEXT: u8 = 9;
    pub const SET_ANGLE: u8 = 10;
    pub const SERVER_INFO: u8 = 11;
    pub const LIGHT_STYLE: u8 = 12;
    pub const UPDATE_NAME: u8 = 13;
    pub const UPDATE_FRAGS: u8 = 14;
    pub const CLIENT_DATA: u8 = 15;
    pub const STOP_SOUND: u8 = 16;
    pub const UPDATE_COLORS: u8 = 17;
    pub const PARTICLE: u8 = 18;
    pub const DAMAGE: u8 = 19;
    pub const STATIC: u8 = 20;
    pub const BASELINE: u8 = 22;
    pub const TEMP_ENTITY: u8 = 23;
    pub const SET_PAUSE: u8 = 24;
    pub const SIGNON: u8 = 25;
    pub const CENTER_PRINT: u8 = 26;
    pub const KILLED_MONSTER: u8 = 27;
    pub const FOUND_SECRET: u8 = 28;
    pub const STATIC_SOUND: u8 = 29;
    pub const INTERMISSION: u8 = 30;
    pub const FINALE: u8 = 31;
    pub const CD_TRACK: u8 = 32;
    pub const SELL_SCREEN: u8 = 33;
    pub const CUTSCENE: u8 = 34;
    pub const SKYBOX: u8 = 37;
    pub const BONUS_FLASH: u8 = 40;
    pub const FOG: u8 = 41;
    pub const WIDE_BASELINE: u8 = 42;
    pub const WIDE_STATIC: u8 = 43;
    pub const WIDE_STATIC_SOUND: u8 = 44;
    pub const ACHIEVEMENT: u8 = 52;
    pub const LEVEL_COMPLETED: u8 = 54;
    pub const BACK_TO_LOBBY: u8 = 55;
    pub const LOCAL_SOUND: u8 = 56;
    pub const TRAIL_EFFECT: u8 = 60;
    pub const POINT_EFFECT: u8 = 61;
    pub const PLAIN_POINT_EFFECT: u8 = 62;
    pub const GAME_EVENT: u8 = 83;
}

impl Writer<'_> {
    /// Appends a server's message.
    pub fn message(&mut self, message: &ServerMessage) -> &mut Self {
        use ServerMessage as M;
        match *message {
            M::Nop => self.u8(code::NOP),
            M::Disconnect => self.u8(code::DISCONNECT),
            M::UpdateStat { stat, value } => self.u8(code::UPDATE_STAT).u8(stat).i32(value),
            M::Version(number) => self.u8(code::VERSION).i32(number),
            M::SetView(entity) => self.u8(code::SET_VIEW).u16(entity),
            M::Sound(ref sound) => self.sound(sound),
            M::Time(time) => self.u8(code::TIME).f32(time),
            M::Print(text) => self.u8(code::PRINT).string(text),
            M::StuffText(text) => self.u8(code::STUFF_TEXT).string(text),
            M::SetAngle(angles) => self.u8(code::SET_ANGLE).angle(angles.x).angle(angles.y).angle(angles.z),
            M::ServerInfo(ref info) => self.u8(code::SERVER_INFO).server_info(info),
            M::LightStyle { style, pattern } => self.light_style(style, pattern),
            M::UpdateName { player, name } => self.u8(code::UPDATE_NAME).u8(player).string(name),
            M::UpdateFrags { player, frags } => self.u8(code::UPDATE_FRAGS).u8(player).i16(frags),
            M::ClientData(data) => self.u8(code::CLIENT_DATA).client_data(data),
            M::StopSound { entity, channel } => self.u8(code::STOP_SOUND).entity_channel(entity, channel),
            M::UpdateColors { player, colors } => self.u8(code::UPDATE_COLORS).u8(player).u8(colors),
            M::Particle { origin, direction, count, color } => {
                let direction = direction.to_array().map(|axis| (axis * 16.0) as i8 as u8);
                self.u8(code::PARTICLE).point(origin).raw(&direction).u8(count).u8(color)
            }
            M::Damage { armor, blood, from } => self.u8(code::DAMAGE).u8(armor).u8(blood).point(from),
            M::SpawnStatic(ref state) => self.entity_state([code::STATIC, code::WIDE_STATIC], None, state),
            M::SpawnBaseline { entity, ref state } => {
                self.entity_state([code::BASELINE, code::WIDE_BASELINE], Some(entity), state)
            }
            M::TempEntity(ref temp) => self.u8(code::TEMP_ENTITY).temp_entity(temp),
            M::SetPause(paused) => self.u8(code::SET_PAUSE).u8(paused.into()),
            M::Signon(stage) => self.u8(code::SIGNON).u8(stage),
            M::CenterPrint(text) => self.u8(code::CENTER_PRINT).string(text),
            M::KilledMonster => self.u8(code::KILLED_MONSTER),
            M::FoundSecret => self.u8(code::FOUND_SECRET),
            M::StaticSound(ref sound) => self.static_sound(sound),
            M::Intermission => self.u8(code::INTERMISSION),
            M::Finale(text) => self.u8(code::FINALE).string(text),
            M::CdTrack { track, loop_track } => self.u8(code::CD_TRACK).u8(track).u8(loop_track),
            M::SellScreen => self.u8(code::SELL_SCREEN),
            M::Cutscene(text) => self.u8(code::CUTSCENE).string(text),
            M::Skybox(name) => self.u8(code::SKYBOX).string(name),
            M::BonusFlash => self.u8(code::BONUS_FLASH),
            M::Fog { density, color, fade } => self.u8(code::FOG).u8(density).raw(&color).i16(fade),
            M::Achievement(name) => self.u8(code::ACHIEVEMENT).string(name),
            M::LevelCompleted => self.u8(code::LEVEL_COMPLETED),
            M::BackToLobby => self.u8(code::BACK_TO_LOBBY),
            M::LocalSound(sound) => self.local_sound(sound),
            M::GameEvent => self.u8(code::GAME_EVENT),
            M::Effect(ref effect) => self.effect(effect),
            M::Update(ref update) => self.update(update),
        }
    }

    fn light_style(&mut self, style: u16, pattern: &[u8]) -> &mut Self {
        let Ok(style) = u8::try_from(style) else {
            // These would end the line for other engines, and no pattern has a use for them.
            let letters: Vec<u8> = pattern.iter().copied().filter(|byte| !b"\"\n\0".contains(byte)).collect();
            return self
                .u8(code::STUFF_TEXT)
                .raw(format!("//ls {style} \"").as_bytes())
                .raw(&letters)
                .string(b"\"\n");
        };
        self.u8(code::LIGHT_STYLE).u8(style).string(pattern)
    }

    fn server_info(&mut self, info: &ServerInfo) -> &mut Self {
        self.protocol = info.protocol;
        self.i32(info.protocol.number());
        if let Protocol::Rmq(flags) = info.protocol {
            self.i32(flags.bits() as i32);
        }
        self.u8(info.max_clients).u8(info.deathmatch.into()).string(info.level_name);
        for names in [&info.models, &info.sounds] {
            for name in names {
                self.string(name);
            }
            self.u8(0);
        }
        self
    }
}

fn stuffed_light_style(text: &BStr) -> Option<ServerMessage<'_>> {
    let (style, pattern) = text.strip_prefix(b"//ls ")?.strip_suffix(b"\"\n")?.split_once_str(" \"")?;
    Some(ServerMessage::LightStyle { style: style.to_str().ok()?.parse().ok()?, pattern: pattern.as_bstr() })
}

impl<'a> Reader<'a> {
    /// The next message of a server's packet, or `None` at its end.
    pub fn message(&mut self) -> Result<Option<ServerMessage<'a>>, Error> {
        match self.u8() {
            Ok(first) if first & UPDATE != 0 => Ok(Some(ServerMessage::Update(self.update(first)?))),
            Ok(code) => self.coded_message(code).map(Some),
            Err(_) => Ok(None),
        }
    }

    fn coded_message(&mut self, code: u8) -> Result<ServerMessage<'a>, Error> {
        use ServerMessage as M;
        Ok(match code {
            code::NOP => M::Nop,
            code::DISCONNECT => M::Disconnect,
            code::UPDATE_STAT => M::UpdateStat { stat: self.u8()?, value: self.i32()? },
            code::VERSION => M::Version(self.version()?),
            code::SET_VIEW => M::SetView(self.u16()?),
            code::SOUND => M::Sound(self.sound()?),
            code::TIME => M::Time(self.finite()?),
            code::PRINT => M::Print(self.string()?),
            code::STUFF_TEXT => {
                let text = self.string()?;
                let known = stuffed_light_style(text).or_else(|| effect::from_text(text).map(M::Effect));
                known.unwrap_or(M::StuffText(text))
            }
            code::SET_ANGLE => M::SetAngle(self.triple(Self::angle)?),
            code::SERVER_INFO => M::ServerInfo(self.server_info()?),
            code::LIGHT_STYLE => M::LightStyle { style: self.u8()?.into(), pattern: self.string()? },
            code::UPDATE_NAME => M::UpdateName { player: self.u8()?, name: self.string()? },
            code::UPDATE_FRAGS => M::UpdateFrags { player: self.u8()?, frags: self.i16()? },
            code::CLIENT_DATA => M::ClientData(self.client_data()?),
            code::STOP_SOUND => {
                self.entity_channel().map(|(entity, channel)| M::StopSound { entity, channel })?
            }
            code::UPDATE_COLORS => M::UpdateColors { player: self.u8()?, colors: self.u8()? },
            code::PARTICLE => M::Particle {
                origin: self.point()?,
                direction: self.triple(|reader| reader.i8().map(f32::from))? / 16.0,
                count: self.u8()?,
                color: self.u8()?,
            },
            code::DAMAGE => M::Damage { armor: self.u8()?, blood: self.u8()?, from: self.point()? },
            code::STATIC | code::WIDE_STATIC => M::SpawnStatic(self.entity_state(code == code::WIDE_STATIC)?),
            code::BASELINE | code::WIDE_BASELINE => M::SpawnBaseline {
                entity: self.u16()?,
                state: self.entity_state(code == code::WIDE_BASELINE)?,
            },
            code::TEMP_ENTITY => M::TempEntity(self.temp_entity()?),
            code::SET_PAUSE => M::SetPause(self.u8()? != 0),
            code::SIGNON => M::Signon(self.u8()?),
            code::CENTER_PRINT => M::CenterPrint(self.string()?),
            code::KILLED_MONSTER => M::KilledMonster,
            code::FOUND_SECRET => M::FoundSecret,
            code::STATIC_SOUND => M::StaticSound(self.static_sound(false)?),
            code::WIDE_STATIC_SOUND => M::StaticSound(self.static_sound(true)?),
            code::INTERMISSION => M::Intermission,
            code::FINALE => M::Finale(self.string()?),
            code::CD_TRACK => M::CdTrack { track: self.u8()?, loop_track: self.u8()? },
            code::SELL_SCREEN => M::SellScreen,
            code::CUTSCENE => M::Cutscene(self.string()?),
            code::SKYBOX => M::Skybox(self.string()?),
            code::BONUS_FLASH => M::BonusFlash,
            code::FOG => {
                M::Fog { density: self.u8()?, color: [self.u8()?, self.u8()?, self.u8()?], fade: self.i16()? }
            }
            code::ACHIEVEMENT => M::Achievement(self.string()?),
            code::LEVEL_COMPLETED => M::LevelCompleted,
            code::BACK_TO_LOBBY => M::BackToLobby,
            code::LOCAL_SOUND => M::LocalSound(self.local_sound()?),
            code::TRAIL_EFFECT..=code::PLAIN_POINT_EFFECT => M::Effect(self.darkplaces_effect(code)?),
            code::GAME_EVENT => M::GameEvent,
            _ => self.nehahra_message(code)?,
        })
    }

    fn version(&mut self) -> Result<i32, Error> {
        let number = self.i32().map(crate::nehahra::standard_version)?;
        self.protocol = match Protocol::from_number(number)? {
            Protocol::Rmq(_) => Protocol::Rmq(self.protocol.flags()),
            other => other,
        };
        Ok(number)
    }

    fn server_info(&mut self) -> Result<ServerInfo<'a>, Error> {
        self.version()?;
        if let Protocol::Rmq(_) = self.protocol {
            self.protocol = Protocol::Rmq(ProtocolFlags::from_bits_retain(self.i32()? as u32));
        }
        Ok(ServerInfo {
            protocol: self.protocol,
            max_clients: self.u8()?,
            deathmatch: self.u8()? == 1,
            level_name: self.string()?,
            models: self.names()?,
            sounds: self.names()?,
        })
    }

    /// Strings up to an empty one.
    fn names(&mut self) -> Result<Vec<&'a BStr>, Error> {
        std::iter::from_fn(|| Some(self.string())).take_while(|name| name != &Ok(BStr::new(""))).collect()
    }
}
