//! Models and sprites. Each model's file describes it with the [`kit`]; +x is forward.

mod drill_core;
mod drone;
mod kit;
mod launcher;
mod player;
mod props;
mod pulse_cannon;
mod ship;
mod shots;
mod sprites;
mod strider;
#[cfg(test)]
mod tests;
mod view;

use crate::pipeline::Output;

/// Every file in `progs/`.
pub fn generate() -> Vec<Output> {
    let models = [
        ("strider", strider::model()),
        ("drone", drone::model()),
        ("player", player::model()),
        ("ship", ship::model()),
        ("core", drill_core::model()),
        ("v_pulse", pulse_cannon::in_hand()),
        ("v_launch", launcher::in_hand()),
        ("g_launch", launcher::pickup()),
        ("pulse", shots::pulse()),
        ("bolt_red", shots::red_bolt()),
        ("charge", shots::charge()),
        ("scrap1", shots::scrap_plate()),
        ("scrap2", shots::scrap_limb()),
        ("scrap3", shots::scrap_motor()),
        ("health", props::health()),
        ("armor", props::armor()),
        ("cells", props::cells()),
        ("charges", props::charges()),
        ("barrel", props::barrel()),
    ];
    let sprites = [
        ("s_explod", sprites::explosion()),
        ("s_spark", sprites::spark()),
        ("s_glow", sprites::glow()),
        ("s_warp", sprites::warp()),
    ];
    let models = models.map(|(name, model)| Output::game(&format!("progs/{name}.mdl"), model.to_mdl()));
    let sprites = sprites.map(|(name, bytes)| Output::game(&format!("progs/{name}.spr"), bytes));
    // Engines that have IQM draw this in the MDL's place.
    let (iqm, skin) = drone::model().to_iqm("drone");
    let skeletal = [Output::game("progs/drone.iqm", iqm), Output::game("progs/drone.lmp", skin)];
    models.into_iter().chain(sprites).chain(skeletal).collect()
}
