//! MDL models.

use glam::Vec3;
use temblor_scene::{ModelEntity, PlayerColors};
use temblor_testkit::{Image, Mdl, palette};

use crate::studio::*;

fn skin(color: u8) -> Image {
    flat(color).without_backdrop()
}

/// A room with a model 80 units ahead. A cube of 16 there has a near side where a unit is a pixel.
fn showing(mdl: &Mdl) -> Studio {
    let mut studio = Studio::plain();
    let model = studio.add_mdl(mdl);
    studio.frame.scene.models.push(model_at(model, [80.0, 0.0, 0.0]));
    studio
}

fn entity(studio: &mut Studio) -> &mut ModelEntity {
    &mut studio.frame.scene.models[0]
}

#[test]
fn poses_blend_and_a_bad_one_is_the_first() {
    let growing = Mdl::new().frame("low", [-16; 3], [16; 3]).frame("tall", [-16; 3], [16, 16, 48]);
    let mut studio = showing(&growing.skin(skin(palette::RED)));
    for (poses, blend, height) in
        [([0, 1], 0.0, 32), ([0, 1], 0.25, 40), ([0, 1], 1.0, 64), ([9, 9], 0.5, 32)]
    {
        (entity(&mut studio).poses, entity(&mut studio).blend) = (poses, blend);
        assert_eq!(studio.shoot().extent(RED), Some([48, 80 - height, 32, height]));
    }
}

#[test]
fn the_back_shows_the_other_half_of_the_skin() {
    let mut studio =
        showing(&Mdl::cube(16).skin(Image::halves(32, 16, palette::RED, palette::BLUE).without_backdrop()));
    assert_near(studio.shoot().centre(), BLUE);
    entity(&mut studio).angles.y = 180.0;
    assert_near(studio.shoot().centre(), RED);
}

#[test]
fn skins_scale_and_alpha() {
    let mut studio = showing(&Mdl::cube(16).skin(skin(palette::RED)).skin(skin(palette::GREEN)));
    *entity(&mut studio) =
        ModelEntity { skin: 1, scale: 2.0, origin: Vec3::X * 96.0, ..*entity(&mut studio) };
    assert_eq!(studio.shoot().extent(GREEN), Some([32, 32, 64, 64]));
    *entity(&mut studio) = ModelEntity { skin: 7, alpha: 0.25, ..*entity(&mut studio) };
    assert_near(studio.shoot().centre(), [166, 102, 102]);
}

#[test]
fn light_is_shaded_and_doubled_but_spares_fullbrights() {
    let mut studio = showing(&Mdl::cube(16).skin(skin(palette::GREY)).skin(skin(palette::FULLBRIGHT_BLUE)));
    entity(&mut studio).light = Vec3::new(0.25, 0.0, 0.0);
    // The light comes from the east and above, whichever way the model faces.
    assert_near(studio.shoot().centre(), [27, 0, 0]);
    entity(&mut studio).origin.x = -80.0;
    studio.view().angles.y = 180.0;
    for yaw in [0.0, 90.0] {
        entity(&mut studio).angles.y = yaw;
        assert_near(studio.shoot().centre(), [58, 0, 0]);
    }
    studio.frame.settings.overbright_models = true;
    assert_near(studio.shoot().centre(), [116, 0, 0]);
    entity(&mut studio).skin = 1;
    assert_near(studio.shoot().centre(), BLUE);
}

#[test]
fn players_wear_their_own_colours() {
    let clothes = Image::from_fn(16, 16, |_, y| if y < 8 { palette::SHIRT } else { palette::PANTS });
    let mut studio = showing(&Mdl::cube(16).skin(clothes.without_backdrop()));
    let player = |y, top, bottom| ModelEntity {
        colors: Some(PlayerColors { top, bottom }),
        ..model_at(2, [80.0, y, 0.0])
    };
    studio.frame.scene.models = vec![player(32.0, 4, 3), player(-32.0, 2, 8)];
    let picture = studio.shoot();
    for ((x, y), color) in [((32, 54), RED), ((32, 74), GREEN), ((96, 54), BLUE), ((96, 74), [255, 0, 255])] {
        assert_near(picture.at(x, y), color);
    }
    studio.shoot();
    assert_eq!(studio.frame.report.texture_uploads, 0);
}

#[test]
fn only_a_holey_model_has_holes() {
    let clear = Mdl::cube(16).skin(skin(palette::TRANSPARENT));
    assert_near(showing(&clear.clone().flags(0x4000)).shoot().centre(), GREY);
    assert_near(showing(&clear).shoot().centre(), palette::rgb(palette::TRANSPARENT));
}

#[test]
fn the_view_model_is_never_inside_a_wall() {
    let mut studio = showing(&Mdl::cube(16).skin(skin(palette::RED)));
    entity(&mut studio).origin.x = 170.0;
    assert_near(studio.shoot().centre(), GREY);
    studio.frame.scene.view_model = studio.frame.scene.models.pop();
    assert_near(studio.shoot().centre(), RED);
}

#[test]
fn see_through_models_blend_from_far_to_near() {
    let mut studio = showing(&Mdl::cube(8).skin(skin(palette::RED)).skin(skin(palette::BLUE)));
    let ghost = |x, skin| ModelEntity { alpha: 0.5, skin, ..model_at(2, [x, 0.0, 0.0]) };
    studio.frame.scene.models = vec![ghost(40.0, 0), ghost(80.0, 1)];
    assert_near(studio.shoot().centre(), [162, 34, 98]);
    studio.frame.scene.models = vec![ghost(80.0, 0), ghost(40.0, 1)];
    assert_near(studio.shoot().centre(), [98, 34, 162]);
}

#[test]
fn the_view_model_alone_is_raised_above_an_opaque_status_bar() {
    let mut studio = showing(&Mdl::cube(8).skin(skin(palette::RED)));
    let [left, top, width, height] = studio.shoot().extent(RED).unwrap();
    studio.frame.scene.view_model_lift = 0.125;
    assert_eq!(studio.shoot().extent(RED), Some([left, top, width, height]));
    studio.frame.scene.view_model = studio.frame.scene.models.pop();
    assert_eq!(studio.shoot().extent(RED), Some([left, top - SIDE / 8, width, height]));
}
