use temblor_canvas::*;

fn blank(width: u32, height: u32) -> Image {
    Image::from_fn(width, height, |_, _| Color::WHITE)
}

fn quads(canvas: &Canvas) -> Vec<Quad> {
    canvas.runs().flat_map(|(_, quads)| quads).copied().collect()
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
    assert_eq!(quads(&canvas), [Quad { area, source, color: Color::WHITE }]);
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
fn text_is_one_run_without_spaces_or_missing_glyphs() {
    let font = BitmapFont::new(blank(64, 48), 16, 8);
    let mut canvas = Canvas::default();
    let end = canvas.painter().text(&font, Vec2::ZERO, *b"A \xffB", Color::WHITE);
    assert_eq!((end, canvas.runs().count()), (vec2(16.0, 0.0), 1));
    let drawn: Vec<_> = quads(&canvas).iter().map(|quad| (quad.area.min.x, quad.source.min)).collect();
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
