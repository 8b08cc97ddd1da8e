//! Numbers of the statistics that [`ServerMessage::UpdateStat`](crate::ServerMessage::UpdateStat) sets.

pub const HEALTH: u8 = 0;
/// The model index of the weapon in view.
pub const WEAPON_MODEL: u8 = 2;
pub const AMMO: u8 = 3;
pub const ARMOR: u8 = 4;
pub const WEAPON_FRAME: u8 = 5;
pub const SHELLS: u8 = 6;
pub const NAILS: u8 = 7;
pub const ROCKETS: u8 = 8;
pub const CELLS: u8 = 9;
/// The item bit of the weapon in hand.
pub const ACTIVE_WEAPON: u8 = 10;
pub const TOTAL_SECRETS: u8 = 11;
pub const TOTAL_MONSTERS: u8 = 12;
pub const FOUND_SECRETS: u8 = 13;
pub const KILLED_MONSTERS: u8 = 14;
pub const ITEMS: u8 = 15;
