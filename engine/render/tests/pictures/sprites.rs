//! Sprites and particles.

use glam::Vec3;
use temblor_scene::{Particle, ParticleShape, SpriteEntity};
use temblor_testkit::{Brush, Image, Spr, SpriteKind, palette};

use crate::studio::*;

/// A red bar, 8 wide and 32 tall, at the depth where a unit is a pixel.
fn bar(kind: SpriteKind) -> Studio {
    showing(&Spr::new(kind).frame(&Image::flat(8, 32, palette::RED)))
}

fn showing(sprite: &Spr) -> Studio {
    let mut studio = Studio::new(&map().room(Brush::new([-512; 3], [512; 3], "wall")));
    let model = studio.add_sprite(sprite);
    let entity =
        SpriteEntity { model, origin: Vec3::X * 64.0, angles: Vec3::ZERO, scale: 1.0, alpha: 1.0, image: 0 };
    studio.frame.scene.sprites.push(entity);
    studio
}

fn red_size(studio: &mut Studio) -> Option<[u32; 2]> {
    studio.shoot().extent(RED).map(|[_, _, width, height]| [width, height])
}

#[test]
fn each_kind_turns_in_its_own_way() {
    const TALL: Option<[u32; 2]> = Some([8, 32]);
    const WIDE: Option<[u32; 2]> = Some([32, 8]);
    // With the camera rolled, with the entity rolled, and with the entity turned away.
    let kinds = [
        (SpriteKind::ParallelUpright, [WIDE, TALL, TALL]),
        (SpriteKind::FacingUpright, [WIDE, TALL, TALL]),
        (SpriteKind::Parallel, [TALL, TALL, TALL]),
        (SpriteKind::Oriented, [WIDE, WIDE, None]),
        (SpriteKind::ParallelOriented, [TALL, WIDE, TALL]),
    ];
    for (kind, sizes) in kinds {
        let mut studio = bar(kind);
        assert_eq!(red_size(&mut studio), TALL);
        let turns = [(90.0, Vec3::ZERO), (0.0, Vec3::Z * 90.0), (0.0, Vec3::Y * 180.0)];
        for ((roll, angles), size) in turns.into_iter().zip(sizes) {
            studio.view().angles.z = roll;
            studio.frame.scene.sprites[0].angles = angles;
            assert_eq!(red_size(&mut studio), size, "{kind:?}");
        }
    }
}

#[test]
fn off_centre_only_a_facing_sprite_turns_to_the_eye() {
    for (kind, widths) in [(SpriteKind::ParallelUpright, 8..9), (SpriteKind::FacingUpright, 10..12)] {
        let mut studio = bar(kind);
        studio.frame.scene.sprites[0].origin.y = 48.0;
        assert!(widths.contains(&red_size(&mut studio).unwrap()[0]), "{kind:?}");
    }
}

#[test]
fn an_upright_sprite_stays_upright_under_a_rolled_camera() {
    let mut studio = bar(SpriteKind::ParallelUpright);
    studio.view().angles.z = 30.0;
    let picture = studio.shoot();
    // The world's up leans left on the screen.
    assert_near(picture.at(57, 52), RED);
    assert_near(picture.at(64, 50), GREY);
}

#[test]
fn images_have_their_offsets_holes_scale_and_alpha() {
    let holed = Image::halves(16, 8, palette::RED, palette::TRANSPARENT);
    let mut studio =
        showing(&Spr::new(SpriteKind::Parallel).frame(&flat(palette::BLUE)).frame_at([4, 20], &holed));
    let entity = &mut studio.frame.scene.sprites[0];
    (entity.image, entity.scale) = (1, 2.0);
    let picture = studio.shoot();
    assert_eq!(
        (picture.extent(RED), picture.count(GREY)),
        (Some([72, 24, 16, 16]), picture.pixels.len() - 256)
    );
    studio.frame.scene.sprites[0].alpha = 0.25;
    assert_near(studio.shoot().at(80, 30), [166, 102, 102]);
}

#[test]
fn an_oriented_sprite_shows_on_its_wall() {
    let mut studio = bar(SpriteKind::Oriented);
    studio.frame.scene.sprites[0].origin.x = 511.0;
    studio.view().origin = Vec3::new(440.0, -30.0, 9.0);
    studio.view().angles.y = 20.0;
    let before_wall = studio.shoot().count(RED);
    studio.frame.scene.sprites[0].origin.x = 512.0;
    assert!(before_wall > 100 && studio.shoot().count(RED) > before_wall * 9 / 10);
}

#[test]
fn particles_are_square_round_or_hidden() {
    let mut studio = Studio::plain();
    studio.frame.scene.particles.push(Particle { position: Vec3::X * 5.0, color: [255, 0, 0, 255] });
    let square = studio.shoot();
    assert_eq!((square.extent(RED), square.count(RED)), (Some([59, 59, 10, 10]), 100));
    studio.frame.settings.particles = ParticleShape::Round;
    let round = studio.shoot();
    assert!((120..150).contains(&round.count(RED)) && round.at(58, 58) != RED);
    studio.frame.settings.particles = ParticleShape::Hidden;
    assert_eq!(studio.shoot().count(RED), 0);
}

#[test]
fn the_last_of_many_particles_is_drawn() {
    let mut studio = Studio::plain();
    studio.frame.scene.particles =
        vec![Particle { position: Vec3::X * 300.0, color: [255, 0, 0, 255] }; 40_000];
    studio.frame.scene.particles.push(Particle { position: Vec3::X * 10.0, color: [0, 255, 0, 255] });
    let picture = studio.shoot();
    assert_eq!((picture.centre(), picture.count(RED)), (GREEN, 0));
}
