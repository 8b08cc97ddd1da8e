//! `gl_flashblend` and `r_coronas`.

use temblor_testkit::Entity;

use super::*;

#[test]
fn a_flash_is_an_orange_ball_that_leaves_the_walls_dark() {
    let mut studio = studio(&dark_room(), Look { flash_blend: true, ..Look::default() });
    studio.frame.scene.lights.push(light_at([100.0, 0.0, 0.0], 100.0));
    let picture = studio.shoot();
    assert_near(picture.centre(), [50, 25, 0]);
    assert!((5..45).contains(&picture.at(76, 64)[0]));
    assert_eq!(picture.at(92, 64), BLACK);
    studio.frame.scene.lights[0] = light_at([-20.0, 0.0, 0.0], 300.0);
    assert_eq!(studio.shoot().count(BLACK), 0, "from inside it tints the view");
}

#[test]
fn a_corona_shows_while_its_light_is_in_sight() {
    let torch = Entity::new("light_flame_small_yellow").at([120, 0, 0]).key("style", 32);
    let door = Brush::new([40, -8, -8], [48, 8, 8], "wall").light(0, 0);
    let map = dark_room().entity(torch).brush_entity(Entity::new("func_door"), [door]);
    let mut studio = studio(&map, Look { coronas: true, ..Look::default() });
    let picture = studio.shoot();
    assert!(picture.centre()[0] > 100 && picture.at(76, 64)[0] > 4 && picture.at(90, 64) == BLACK);
    studio.frame.scene.brushes.push(brush_at(2, [0.0; 3]));
    assert_eq!(studio.shoot().count(BLACK), (SIDE * SIDE) as usize);
    studio.frame.scene.brushes.clear();
    studio.frame.scene.light_styles[32] = 0.0;
    assert_eq!(studio.shoot().count(BLACK), (SIDE * SIDE) as usize);
    studio
        .frame
        .scene
        .lights
        .push(temblor_scene::DynamicLight { min_light: 199.0, ..light_at([110.0, 0.0, 0.0], 200.0) });
    assert!(studio.shoot().centre()[0] > 80);
    studio.frame.scene.lights[0].corona = 0.0;
    assert_eq!(studio.shoot().centre(), BLACK);
}
