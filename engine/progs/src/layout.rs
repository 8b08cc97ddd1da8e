//! The globals and fields that the engine and all game code agree on, laid out as they are in memory.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use crate::{Entity, Str};

/// How many numbers a player carries from one level to the next.
pub const SPAWN_PARMS: usize = 16;

/// The global that holds a function's result.
pub(crate) const RESULT: u16 = 1;
/// The global that holds a call's first argument. Each of the eight takes three words.
pub(crate) const ARGUMENTS: u16 = 4;
/// The global at which [`SystemGlobals`] start.
pub(crate) const SYSTEM_START: usize = 28;
pub(crate) const SYSTEM_WORDS: usize = size_of::<SystemGlobals>() / 4;
pub(crate) const FIELD_WORDS: usize = size_of::<EdictFields>() / 4;

/// A float's whole part, as bits. It wraps, so that game code can use bit 31.
#[inline]
pub(crate) fn truncate(value: f32) -> i32 {
    value as i64 as i32
}

/// A function value. The default is the null function.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Function(pub(crate) u32);

impl Function {
    /// Whether this is anything but the null function.
    pub fn is_set(self) -> bool {
        self.0 != 0
    }
}

/// A set of flags, which QuakeC keeps in a float.
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Bits(pub f32);

impl Bits {
    /// The flags as an integer.
    #[inline]
    pub fn get(self) -> i32 {
        truncate(self.0)
    }

    /// Whether any flag in `mask` is set.
    #[inline]
    pub fn any(self, mask: i32) -> bool {
        self.get() & mask != 0
    }

    /// Sets or clears the flags in `mask`.
    #[inline]
    pub fn set(&mut self, mask: i32, on: bool) {
        self.0 = if on { self.get() | mask } else { self.get() & !mask } as f32;
    }
}

/// The globals that every game declares first, under the names that it gives them.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct SystemGlobals {
    /// QuakeC's `self`.
    pub this: Entity,
    pub other: Entity,
    pub world: Entity,
    pub time: f32,
    pub frametime: f32,
    pub force_retouch: f32,
    pub mapname: Str,
    pub deathmatch: f32,
    pub coop: f32,
    pub teamplay: f32,
    pub serverflags: Bits,
    pub total_secrets: f32,
    pub total_monsters: f32,
    pub found_secrets: f32,
    pub killed_monsters: f32,
    /// `parm1` to `parm16`.
    pub parms: [f32; SPAWN_PARMS],
    pub v_forward: Vec3,
    pub v_up: Vec3,
    pub v_right: Vec3,
    pub trace_allsolid: f32,
    pub trace_startsolid: f32,
    pub trace_fraction: f32,
    pub trace_endpos: Vec3,
    pub trace_plane_normal: Vec3,
    pub trace_plane_dist: f32,
    pub trace_ent: Entity,
    pub trace_inopen: f32,
    pub trace_inwater: f32,
    pub msg_entity: Entity,
    pub main: Function,
    pub start_frame: Function,
    pub player_pre_think: Function,
    pub player_post_think: Function,
    pub client_kill: Function,
    pub client_connect: Function,
    pub put_client_in_server: Function,
    pub client_disconnect: Function,
    pub set_new_parms: Function,
    pub set_change_parms: Function,
}

/// The fields that every game declares first, under the names that it gives them.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct EdictFields {
    pub modelindex: f32,
    pub absmin: Vec3,
    pub absmax: Vec3,
    pub ltime: f32,
    pub movetype: f32,
    pub solid: f32,
    pub origin: Vec3,
    pub oldorigin: Vec3,
    pub velocity: Vec3,
    pub angles: Vec3,
    pub avelocity: Vec3,
    pub punchangle: Vec3,
    pub classname: Str,
    pub model: Str,
    pub frame: f32,
    pub skin: f32,
    pub effects: Bits,
    pub mins: Vec3,
    pub maxs: Vec3,
    pub size: Vec3,
    pub touch: Function,
    /// QuakeC's `use`.
    pub use_function: Function,
    pub think: Function,
    pub blocked: Function,
    pub nextthink: f32,
    pub groundentity: Entity,
    pub health: f32,
    pub frags: f32,
    pub weapon: Bits,
    pub weaponmodel: Str,
    pub weaponframe: f32,
    pub currentammo: f32,
    pub ammo_shells: f32,
    pub ammo_nails: f32,
    pub ammo_rockets: f32,
    pub ammo_cells: f32,
    pub items: Bits,
    pub takedamage: f32,
    pub chain: Entity,
    pub deadflag: f32,
    pub view_ofs: Vec3,
    pub button0: f32,
    pub button1: f32,
    pub button2: f32,
    pub impulse: f32,
    pub fixangle: f32,
    pub v_angle: Vec3,
    pub idealpitch: f32,
    pub netname: Str,
    pub enemy: Entity,
    pub flags: Bits,
    pub colormap: f32,
    pub team: f32,
    pub max_health: f32,
    pub teleport_time: f32,
    pub armortype: f32,
    pub armorvalue: f32,
    pub waterlevel: f32,
    pub watertype: f32,
    pub ideal_yaw: f32,
    pub yaw_speed: f32,
    pub aiment: Entity,
    pub goalentity: Entity,
    pub spawnflags: Bits,
    pub target: Str,
    pub targetname: Str,
    pub dmg_take: f32,
    pub dmg_save: f32,
    pub dmg_inflictor: Entity,
    pub owner: Entity,
    pub movedir: Vec3,
    pub message: Str,
    pub sounds: f32,
    pub noise: Str,
    pub noise1: Str,
    pub noise2: Str,
    pub noise3: Str,
}
