//! `r_realtime`.

use std::sync::Arc;

use glam::{IVec3, Vec3};
use temblor_assets::{Assets, Model};
use temblor_scene::{Level, Shadows};
use temblor_testkit::{Entity, Raster, Side, TestGame};

use super::*;

fn realtime() -> Look {
    Look { realtime: true, shadows: Shadows::Mapped, model_light: true, ..Look::default() }
}

fn lamp() -> Entity {
    Entity::new("light").at(LAMP.map(|along| along as i32)).key("light", 400).key("_anglescale", 0)
}

fn unlit_room() -> MapBuilder {
    map().room(room("wall").no_lightmap())
}

/// What a compiler makes of [`lamp`], with 20 of bounced light.
fn compiled(place: [i32; 3]) -> [u8; 3] {
    [(20.0 + (400.0 - IVec3::from(place).as_vec3().distance(LAMP.into())) / 2.0) as u8; 3]
}

/// The least light of a map with no lightmaps.
const LEAST: i32 = 12;
/// What the lamp gives the middle of the wall.
const DIRECT: i32 = 129;

/// Loads `map` as a client does, with other files beside it.
fn load_with(studio: &mut Studio, map: &MapBuilder, files: &[(&str, Vec<u8>)], models: &[&str]) {
    let game = TestGame::empty();
    game.add("maps/hall.bsp", map.build().bsp);
    files.iter().for_each(|(name, bytes)| _ = game.add(name, bytes));
    let assets = Assets::open_base(game.base(), &[]).unwrap();
    let (world, names) = (assets.map("maps/hall.bsp").unwrap(), [&["maps/hall.bsp"], models].concat());
    let mut models: Vec<Model> = assets.models_in(&world, &names).into_iter().map(Result::unwrap).collect();
    assets.dress(names.iter().copied().zip(&mut models), false);
    let replacements = assets.replacements(names.into_iter().zip(&models));
    let models = [None].into_iter().chain(models.into_iter().map(Some)).collect();
    studio.frame.scene.level =
        Some(Arc::new(Level { palette: assets.palette.clone(), world, models, replacements }));
    studio.games.push(game);
}

#[test]
fn entities_light_a_map_that_has_no_lightmaps_with_their_styles_colours_and_cones() {
    let map =
        unlit_room().brush(pillar().no_lightmap()).entity(lamp().key("style", 32).key("_color", "255 128 0"));
    let mut studio = studio(&map, realtime());
    let picture = studio.shoot();
    assert_sample(picture.centre(), LEAST);
    assert_near(picture.at(94, 64), [126, 70, 13]);
    studio.frame.scene.light_styles[32] = 0.0;
    assert_sample(studio.shoot().at(94, 64), LEAST);

    studio.load(
        &unlit_room().world_key("_minlight", 60).entity(lamp().key("mangle", "-42.7 0 0").key("angle", 20)),
    );
    let picture = studio.shoot();
    assert_sample(picture.centre(), 30 + DIRECT);
    assert_sample(picture.at(64, 30), 30);
    studio.load(&unlit_room());
    assert_near(studio.shoot().centre(), GREY);
}

#[test]
fn a_compiled_map_keeps_its_light_whether_or_not_its_lamps_are_known() {
    let lit = || map().room(room("wall").light_by_position(0, compiled));
    let mut studio = studio(&lit(), Look::default());
    let classic = studio.shoot();
    studio.frame.settings.look = realtime();
    for map in [lit(), lit().entity(lamp()), lit().entity(lamp().key("_surface", "wall"))] {
        studio.load(&map);
        let picture = studio.shoot();
        // The outermost pixels are in the room's corners, where a shadow's filter catches some of the next wall.
        for (x, y) in (1..SIDE - 1).flat_map(|x| (1..SIDE - 1).map(move |y| (x, y))) {
            assert_sample(picture.at(x, y), sample(classic.at(x, y)));
        }
    }
}

#[test]
fn doors_and_models_cast_on_a_compiled_map_and_only_their_moves_are_drawn() {
    let room = room("wall").light_by_position(0, compiled);
    let map = map().room(room).entity(lamp()).brush_entity(Entity::new("func_door"), [pillar()]);
    let mut studio = studio(&map, realtime());
    let cube = add_cube(&mut studio, 8);
    let shoot = |studio: &mut Studio| (studio.shoot().centre(), studio.frame.report.shadow_tiles);
    let (open, all_tiles) = shoot(&mut studio);
    assert_sample(open, 20 + DIRECT);
    assert_eq!(shoot(&mut studio), (open, 0));

    studio.frame.scene.brushes.push(brush_at(2, [0.0; 3]));
    let (closed, _) = shoot(&mut studio);
    assert_sample(closed, 20 + DIRECT / 10);
    studio.view().origin.x += 1.0;
    assert_eq!(shoot(&mut studio).1, 0);
    studio.view().origin.x -= 1.0;
    studio.frame.scene.brushes.clear();
    assert_eq!(shoot(&mut studio).0, open);

    studio.frame.scene.models.push(model_at(cube, BETWEEN));
    let (shaded, tiles) = shoot(&mut studio);
    assert!(shaded == closed && (1..all_tiles).contains(&tiles), "{shaded:?}, {tiles} of {all_tiles}");
}

#[test]
fn of_a_thousand_lamps_the_near_ones_are_drawn_and_the_rest_stay_in_the_lightmaps() {
    fn place(number: i32) -> IVec3 {
        IVec3::new(number * 4, number % 5 * 40 - 80, 90)
    }
    let compiled = |at: [i32; 3]| {
        let distances = (0..1000).map(|number| (place(number) - IVec3::from(at)).as_vec3().length());
        [(40.0 + distances.map(|distance| (80.0 - distance).max(0.0) / 4.0).sum::<f32>()) as u8; 3]
    };
    let hall = Brush::new([-128; 3], [4000, 128, 128], "wall").light_by_position(0, compiled);
    let lamp = |number| Entity::new("light").at(place(number).into()).key("light", 40).key("wait", 0.5);
    let map = (0..1000).map(lamp).fold(map().room(hall).world_key("_anglescale", 0), MapBuilder::entity);
    let mut studio = studio(&map, Look::default());
    let classic = studio.shoot();
    studio.frame.settings.look = realtime();
    let picture = studio.shoot();
    assert!(studio.frame.report.shadow_tiles > 100);
    let errors =
        picture.pixels.iter().zip(&classic.pixels).map(|(found, wanted)| found[0].abs_diff(wanted[0]));
    let worst = errors.max().unwrap();
    assert!(worst <= 12 && classic.pixels.iter().any(|pixel| pixel[0] > 100), "{worst}");
}

#[test]
fn the_sun_comes_in_by_the_sky_alone() {
    let yard = room("wall").side(Side::Top, "sky1").no_lightmap();
    let awning = Brush::new([64, 0, 64], [128, 128, 72], "wall").no_lightmap();
    let map = map().room(yard).brush(awning).world_key("_sunlight", 200).world_key("_sun_mangle", "0 -45 0");
    let mut studio = studio(&map, realtime());
    let picture = studio.shoot();
    let lit = LEAST + 85;
    for (x, y, wanted) in [(32, 48, LEAST), (96, 48, lit), (32, 80, lit), (96, 100, lit)] {
        assert_sample(picture.at(x, y), wanted);
    }
    let cube = add_cube(&mut studio, 8);
    studio.frame.scene.models.push(model_at(cube, [40.0, -64.0, 16.0]));
    assert_sample(studio.shoot().at(96, 100), LEAST);
    // Far off, the coarse grid has the same shadow.
    studio.load(&map.room(Brush::new([-1500, -128, -128], [-128, 128, 128], "wall").no_lightmap()));
    studio.frame.scene.models.clear();
    (studio.view().origin.x, studio.view().fov) = (-1172.0, glam::Vec2::splat(11.25));
    let picture = studio.shoot();
    assert_sample(picture.at(32, 52), LEAST);
    assert_sample(picture.at(96, 52), lit);
}

#[test]
fn an_rtlights_file_takes_the_place_of_the_entities() {
    let map = dark_room().brush(pillar().light(0, 0)).entity(Entity::new("light").at([100, -90, 0]));
    let mut studio = studio(&map, realtime());
    for (line, centre) in [("24 96 0 283 0 1 0 0", BLACK), ("!24 96 0 283 0 1 0 0", [0, 80, 0])] {
        load_with(&mut studio, &map, &[("maps/hall.rtlights", line.into())], &[]);
        let picture = studio.shoot();
        assert_near(picture.centre(), centre);
        assert!(matches!(picture.at(94, 64), [0, 20..=255, 0]));
    }
}

#[test]
fn lamps_and_reliefs_are_read_when_the_preset_changes_in_mid_level() {
    let mut studio = studio(&unlit_room(), Look::default());
    load_with(&mut studio, &unlit_room().entity(lamp()), &[], &[]);
    studio.shoot();
    // Had it been looked for at the load, it would have been missed.
    studio.games.last().unwrap().add("maps/hall.rtlights", "0 96 0 400 0 1 0 0");
    studio.frame.settings.look = realtime();
    let dull = studio.shoot().at(40, 64);
    assert!(dull[1] > dull[0] + 30, "{dull:?}");

    studio.frame.settings.look = Look::default();
    let files = [
        ("maps/hall.rtlights", "0 96 0 400 0 1 0 0".into()),
        ("textures/wall_gloss.tga", Raster::flat([4, 4], [100; 3]).tga()),
    ];
    load_with(&mut studio, &unlit_room().entity(lamp()), &files, &[]);
    studio.shoot();
    studio.frame.settings.look = realtime();
    let glossy = studio.shoot().at(40, 64);
    assert!(glossy[1] > dull[1] + 30, "{dull:?} {glossy:?}");
}

#[test]
fn a_normal_map_turns_a_wall_to_the_light_and_a_gloss_map_mirrors_it() {
    let mut studio = studio(&unlit_room(), realtime());
    let mut shoot = |place: [i32; 3], name: &str, color: Color| {
        let file = (name, Raster::flat([4, 4], color).tga());
        load_with(&mut studio, &unlit_room().entity(lamp().at(place)), &[file], &[]);
        studio.shoot()
    };
    let flat = sample(shoot([24, 96, 0], "textures/wall_norm.tga", [128, 128, 255]).centre());
    assert!((flat - LEAST - DIRECT).abs() <= 3);
    // On this wall the texture's right is +y, and its top is +z.
    for (place, toward, away) in
        [([24, 96, 0], [200, 128, 230], [56, 128, 230]), ([24, 0, 96], [128, 200, 230], [128, 56, 230])]
    {
        let [toward, away] =
            [toward, away].map(|lean| sample(shoot(place, "textures/wall_norm.tga", lean).centre()));
        assert!(toward > flat + 20 && away < flat - 40, "{away} {flat} {toward}");
    }
    let [dull, glossy] =
        [BLACK, [100; 3]].map(|color| shoot([0, 96, 0], "textures/hall/wall_gloss.tga", color));
    assert!(glossy.at(40, 64)[0] > dull.at(40, 64)[0] + 60);
    assert_near(glossy.at(110, 64), dull.at(110, 64));
}

#[test]
fn a_skin_has_its_own_gloss_map() {
    let map = unlit_room().entity(lamp().at([0; 3]));
    let mut studio = studio(&map, realtime());
    let [dull, glossy] = [BLACK, [200; 3]].map(|gloss| {
        let files = [
            ("progs/cube.mdl", Mdl::cube(16).skin(flat(palette::GREY)).build()),
            ("progs/cube.mdl_0.tga", Raster::flat([4, 4], BLUE).tga()),
            ("progs/cube.mdl_0_gloss.tga", Raster::flat([4, 4], gloss).tga()),
        ];
        load_with(&mut studio, &map, &files, &["progs/cube.mdl"]);
        studio.frame.scene.models = vec![model_at(2, Vec3::new(80.0, 0.0, 0.0).into())];
        studio.shoot().centre()
    });
    assert!(dull[0] == 0 && dull[2] > 100 && glossy[0] > 60, "{dull:?} {glossy:?}");
}
