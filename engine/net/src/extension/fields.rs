//! Sets of an entity's fields, with a bit for each.

use crate::{EntityState, EntityUpdate};

/// Those that change all the time, so that the next change makes up for one that is lost.
pub const MOTION: u16 = 0x7f;
pub const ORIGIN: u16 = 7;
/// Stands for whether the entity is in sight, and steps.
pub const PRESENCE: u16 = 1 << 13;

/// Gives `$action` each field of two updates, and its bit.
macro_rules! for_each_field {
    ($one:expr, $other:expr, $action:expr) => {
        for axis in 0..3 {
            $action(&mut $one.origin[axis], $other.origin[axis], 1_u16 << axis);
            $action(&mut $one.angles[axis], $other.angles[axis], 8_u16 << axis);
        }
        $action(&mut $one.frame, $other.frame, 1_u16 << 6);
        $action(&mut $one.model, $other.model, 1_u16 << 7);
        $action(&mut $one.colormap, $other.colormap, 1_u16 << 8);
        $action(&mut $one.skin, $other.skin, 1_u16 << 9);
        $action(&mut $one.effects, $other.effects, 1_u16 << 10);
        $action(&mut $one.alpha, $other.alpha, 1_u16 << 11);
        $action(&mut $one.scale, $other.scale, 1_u16 << 12);
    };
}

/// The fields that `update` holds.
pub fn held_by(mut update: EntityUpdate) -> u16 {
    let mut fields = 0;
    let copy = update;
    for_each_field!(update, copy, |field: &mut Option<_>, _, bit| fields |= bit * u16::from(field.is_some()));
    fields
}

/// An update that holds exactly `fields` of `state`.
pub fn pick(entity: u16, state: &EntityState, fields: u16) -> EntityUpdate {
    let mut update = EntityUpdate { entity, ..EntityUpdate::default() };
    let whole = EntityUpdate {
        origin: state.origin.to_array().map(Some),
        angles: state.angles.to_array().map(Some),
        model: Some(state.model),
        frame: Some(state.frame),
        colormap: Some(state.colormap),
        skin: Some(state.skin),
        effects: Some(state.effects),
        alpha: Some(state.alpha),
        scale: Some(state.scale),
        ..update
    };
    for_each_field!(update, whole, |field: &mut _, value, bit| if fields & bit != 0_u16 {
        *field = value
    });
    update
}

/// `newer`, with what it leaves out taken from `older`.
pub fn merge(older: &EntityUpdate, mut newer: EntityUpdate) -> EntityUpdate {
    for_each_field!(newer, older, |field: &mut Option<_>, value, _| *field = field.or(value));
    newer
}
