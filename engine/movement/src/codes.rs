//! Numbers in edicts' fields that the engine and game code agree on.

/// Values of `.movetype`.
pub mod movetype {
    pub const NONE: f32 = 0.0;
    pub const WALK: f32 = 3.0;
    pub const STEP: f32 = 4.0;
    pub const FLY: f32 = 5.0;
    pub const TOSS: f32 = 6.0;
    pub const PUSH: f32 = 7.0;
    pub const NOCLIP: f32 = 8.0;
    pub const MISSILE: f32 = 9.0;
    pub const BOUNCE: f32 = 10.0;
    /// The rerelease's; it acts as `TOSS`.
    pub const GIB: f32 = 11.0;
}

/// Values of `.solid`.
pub mod solid {
    pub const NOT: f32 = 0.0;
    pub const TRIGGER: f32 = 1.0;
    pub const BOX: f32 = 2.0;
    pub const SLIDE_BOX: f32 = 3.0;
    pub const BSP: f32 = 4.0;
}

/// Bits of `.flags`.
pub mod flag {
    pub const FLY: i32 = 1;
    pub const SWIM: i32 = 2;
    pub const MONSTER: i32 = 32;
    pub const GOD: i32 = 64;
    pub const NO_TARGET: i32 = 128;
    pub const ITEM: i32 = 256;
    pub const ON_GROUND: i32 = 512;
    /// A monster that has lost part of its floor, and may move to find more.
    pub const PARTIAL_GROUND: i32 = 1024;
    pub const WATER_JUMP: i32 = 2048;
    /// Game code's own, by custom: the jump button has been let go.
    pub const JUMP_RELEASED: i32 = 4096;
    /// Any of these keeps a monster from falling.
    pub const SUPPORTED: i32 = ON_GROUND | FLY | SWIM;
}
