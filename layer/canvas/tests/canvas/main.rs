#[cfg(feature = "text")]
mod text;

use temblor_canvas::backend::{Atlas, Placement, Slot};
use temblor_canvas::*;

fn blank(width: u32, height: u32) -> Image {
    Image::from_fn(width, height, |_, _| Color::WHITE)
}

fn new_slot(atlas: &mut Atlas, image: &Image) -> Slot {
    match atlas.place(image) {
        Some(Placement::New(slot)) => slot,
        other => panic!("{image:?} was placed as {other:?}"),
    }
}

#[test]
fn transforms_nest_and_clipping_trims_the_source() {
    let mut canvas = Canvas::default();
    canvas
        .painter()
        .transformed(vec2(10.0, 20.0), 2.0)
        .transformed(vec2(1.0, 1.0), 2.0)
        .clipped(Rect::new(2.0, 0.0, 100.0, 3.0))
        .image(&blank(8, 8), Vec2::ZERO, Color::WHITE);
    let (area, source) = (Rect::new(20.0, 22.0, 24.0, 12.0), Rect::new(2.0, 0.0, 6.0, 3.0));
    assert_eq!(canvas.quads().map(|quad| (quad.area, quad.source)).collect::<Vec<_>>(), [(area, source)]);
}

#[test]
fn what_cannot_be_seen_is_left_out() {
    let mut canvas = Canvas::default();
    let mut painter = canvas.painter();
    let unit = Rect::new(0.0, 0.0, 1.0, 1.0);
    painter.fill(unit, Color::WHITE.faded(0.0));
    painter.fill(Rect::new(0.0, 0.0, -1.0, 1.0), Color::WHITE);
    painter.fill(Rect::EVERYTHING, Color::WHITE);
    painter.clipped(unit).fill(Rect::new(f32::NAN, 0.0, 1.0, 1.0), Color::WHITE);
    painter.clipped(unit).fill(Rect::new(1.0, 0.0, 1.0, 1.0), Color::WHITE);
    painter.tile(&blank(0, 4), unit, Color::WHITE);
    assert!(canvas.is_empty());
}

#[test]
fn text_is_one_paint_without_spaces_or_missing_glyphs() {
    let font = BitmapFont::new(blank(64, 48), 16, 8);
    let mut canvas = Canvas::default();
    let end = canvas.painter().text(&font, Vec2::ZERO, *b"A \xffB", Color::WHITE);
    assert_eq!((end, canvas.paints().len()), (vec2(16.0, 0.0), 1));
    let drawn: Vec<_> = canvas.quads().map(|quad| (quad.area.min.x, quad.source.min)).collect();
    assert_eq!(drawn, [(0.0, vec2(4.0, 24.0)), (12.0, vec2(8.0, 24.0))]);
}

#[test]
fn straight_alpha_is_premultiplied_and_sizes_are_checked() {
    assert_eq!(Image::from_rgba(1, 1, &[255, 100, 0, 51]).unwrap().bytes(), [51, 20, 0, 51]);
    assert_eq!(Image::from_rgba(1, 1, &[0; 5]), None);
    assert_eq!(Image::from_rgba(u32::MAX, u32::MAX, &[0; 4]), None);
}

#[test]
fn packed_images_stay_on_their_pages_and_apart() {
    let mut atlas = Atlas::new(64, 200);
    let images: Vec<_> =
        (0..80).map(|i| blank(1 + i * 7 % 40, 1 + i * 13 % 70)).chain([blank(200, 199)]).collect();
    let mut taken: Vec<(usize, Rect)> = Vec::new();
    for image in &images {
        let slot = new_slot(&mut atlas, image);
        let area = Rect::at(slot.corner.as_vec2(), image.size().as_vec2());
        assert!(area.max.cmple(atlas.page_size(slot.page).unwrap().as_vec2()).all());
        assert!(taken.iter().all(|&(page, other)| page != slot.page || area.intersection(other).is_empty()));
        assert_eq!(atlas.place(&image.clone()), Some(Placement::Known(slot)));
        taken.push((slot.page, area));
    }
    assert_eq!(atlas.place(&blank(201, 1)), None);
}

#[test]
fn an_image_keeps_its_room_until_its_last_clone_is_gone() {
    let (mut atlas, mut canvas, image) = (Atlas::new(64, 64), Canvas::default(), blank(64, 64));
    let slot = new_slot(&mut atlas, &image);
    canvas.painter().image(&image, Vec2::ZERO, Color::WHITE);
    drop(image);
    atlas.sweep();
    assert_eq!(atlas.page_size(0), Some(uvec2(64, 64)));
    canvas.clear();
    atlas.sweep();
    assert_eq!(atlas.page_size(0), None);
    assert_eq!(new_slot(&mut atlas, &blank(64, 64)), slot);
}

#[test]
fn numbers_that_make_no_sense_draw_nothing() {
    let (mut canvas, image) = (Canvas::default(), blank(4, 4));
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let (mut painter, at, white) = (canvas.painter(), vec2(bad, 1.0), Color::WHITE);
        painter.sprite(Sprite::new(&image, at));
        painter.sprite(Sprite::new(&image, Vec2::ZERO).rotation(bad));
        painter.sprite(Sprite::new(&image, Vec2::ZERO).source(Rect::at(at, Vec2::ONE)));
        painter.line(Vec2::ZERO, at, 1.0, white);
        painter.triangle([Vec2::ZERO, Vec2::X, at], white);
        painter.circle(Vec2::ZERO, bad, white);
        painter.ring(at, 5.0, 1.0, white);
        painter.nine_slice(&image, Rect::UNIT, Rect::at(at, Vec2::ONE), white);
        painter.fill_path(&Path::lines([Vec2::ZERO, Vec2::X, at]), white);
        painter.stroke_path(&Path::lines([Vec2::ZERO, Vec2::X]), bad, white);
        painter.transformed(Vec2::ZERO, bad).fill_path(&Path::rounded_rect(Rect::UNIT, 0.2), white);
        painter.rotated(Vec2::ZERO, bad).clipped(Rect::UNIT).fill(Rect::UNIT, white);
    }
    assert_eq!(canvas.len(), 0);
}

#[test]
fn a_camera_maps_both_ways_and_zooms_about_a_pixel() {
    let mut camera =
        Camera { zoom: 2.0, rotation: 0.7, ..Camera::new(vec2(50.0, -20.0), vec2(640.0, 480.0)) };
    assert!(camera.to_screen(camera.center).abs_diff_eq(vec2(320.0, 240.0), 1e-3));
    let (pixel, place) = (vec2(1.0, 2.0), camera.to_world(vec2(1.0, 2.0)));
    camera.zoom_at(pixel, 3.0);
    assert!(camera.zoom == 6.0 && camera.to_screen(place).abs_diff_eq(pixel, 1e-3));
    assert!(camera.visible().contains(place) && camera.visible().size().x < 140.0);
}

#[test]
fn filling_a_cleared_canvas_allocates_nothing() {
    let (mut canvas, images) = (Canvas::default(), [blank(4, 4), blank(8, 8).smooth()]);
    let mut frame = || {
        canvas.clear();
        let mut screen = canvas.painter();
        let mut turned = screen.rotated(vec2(5.0, 5.0), 0.3);
        let mut window = turned.clipped(Rect::new(0.0, 0.0, 50.0, 50.0));
        for (step, image) in (0..100).map(|step| step as f32).zip(images.iter().cycle()) {
            window.sprite(Sprite::new(image, Vec2::splat(step)).rotation(step).depth(step));
            window.circle(Vec2::splat(step), 9.0, Color::WHITE);
        }
    };
    frame();
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}

#[test]
fn pasting_changes_only_this_image() {
    let original = Image::from_fn(3, 2, |_, _| Color::BLACK);
    let mut copy = original.clone();
    copy.paste(uvec2(2, 1), &blank(5, 5));
    let whites = |image: &Image| image.bytes().chunks(4).map(|texel| texel[0] / 255).collect::<Vec<_>>();
    assert_eq!((whites(&original), whites(&copy)), (vec![0; 6], vec![0, 0, 0, 0, 0, 1]));
    assert_ne!(original.id(), copy.id());
}

#[cfg(feature = "files")]
#[test]
fn a_saved_image_comes_back_and_errors_name_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Glass.PNG");
    assert!(Image::open(&path).unwrap_err().to_string().contains(&*path.to_string_lossy()));
    let image = Image::from_fn(256, 256, |x, y| Color::from_straight([x as u8, 255, 0, y as u8]));
    image.save(&path).unwrap();
    assert_eq!(Image::open(&path).unwrap().bytes(), image.bytes());
    let file = std::fs::read(&path).unwrap();
    assert_eq!(Image::decode(&file).unwrap().size(), image.size());
    assert!(Image::decode(&file[..100]).is_err() && Image::decode(b"words").is_err());
    // The header of a grey picture 20,000 pixels each way.
    let vast = folder.path().join("vast.tga");
    std::fs::write(&vast, [0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x20, 0x4e, 0x20, 0x4e, 8, 0]).unwrap();
    assert!(Image::open(vast).unwrap_err().to_string().contains("exceeds limit"));
}

#[test]
fn paths_of_any_size_give_a_bounded_number_of_finite_shapes() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let scale = 10f32.powi(random.i32(-30..30));
        let mut point = || (vec2(random.f32(), random.f32()) * 4.0).floor() * scale;
        let path = Path::new(point())
            .cubic_to(point(), point(), point())
            .arc(point(), 5.0)
            .move_to(point())
            .line_to(point());
        let mut canvas = Canvas::default();
        canvas.painter().fill_path(&path, Color::WHITE);
        canvas.painter().stroke_path(&path, Stroke::round(10f32.powi(random.i32(-30..30))), Color::WHITE);
        assert!(
            canvas.len() < 100_000 && canvas.quads().all(|quad| quad.area.size().is_finite()),
            "{path:?}"
        );
    }
}
