use temblor_canvas::*;

const STYLE: TextStyle = TextStyle::new(16.0, Color::WHITE);

/// Each glyph's image and place, from left to right.
fn glyphs(fonts: &mut Fonts, text: &str, x: f32, style: &TextStyle) -> Vec<(Image, Rect)> {
    let mut canvas = Canvas::default();
    canvas.painter().write(fonts, text, vec2(x, 0.3), style);
    let mut glyphs: Vec<_> = canvas.quads().map(|quad| (quad.image.unwrap().clone(), quad.area)).collect();
    glyphs.sort_by(|a, b| a.1.center().x.total_cmp(&b.1.center().x));
    glyphs
}

/// Where the ink's centre of weight is, and how much there is.
fn ink((image, area): &(Image, Rect)) -> (f32, f32) {
    let texels = (0..image.size().y).flat_map(|y| (0..image.size().x).map(move |x| (x, y)));
    let light =
        texels.map(|(x, y)| (area.min.x + x as f32, (f32::from(image.pixel(x, y).0[3]) / 255.0).powf(2.2)));
    let (moment, weight) =
        light.fold((0.0, 0.0), |(moment, weight), (x, light)| (moment + x * light, weight + light));
    (moment / weight, weight)
}

#[test]
fn glyphs_are_on_whole_pixels_but_their_light_moves_by_quarters() {
    let fonts = &mut Fonts::built_in();
    let (start, weight) = ink(&glyphs(fonts, "l", -1.0, &STYLE)[0]);
    for shift in (1..9).map(|quarters| quarters as f32 / 4.0) {
        let glyph = &glyphs(fonts, "l", shift - 1.0, &STYLE)[0];
        assert_eq!((glyph.1.min.fract(), glyph.1.size()), (Vec2::ZERO, glyph.0.size().as_vec2()));
        assert!(
            (ink(glyph).0 - start - shift).abs() < 0.2 && (ink(glyph).1 / weight - 1.0).abs() < 0.03,
            "{shift}"
        );
    }
}

#[test]
fn hinting_puts_horizontal_strokes_on_the_grid() {
    let (image, _) = &glyphs(&mut Fonts::built_in(), "E", 0.0, &TextStyle { size: 13.0, ..STYLE })[0];
    let column: Vec<_> = (0..image.size().y).map(|y| image.pixel(image.size().x - 3, y).0[3]).collect();
    assert!(column.iter().all(|alpha| [0, 255].contains(alpha)) && column.contains(&255), "{column:?}");
}

#[test]
fn text_is_kerned_joined_and_reordered() {
    let fonts = &mut Fonts::built_in();
    let mut width = |text| fonts.measure(text, &STYLE).x;
    assert!(width("AV") < width("A") + width("V") - 0.5);
    assert_eq!(glyphs(fonts, "لا", 0.0, &STYLE).len(), 1, "lam and alef are one glyph");
    let mut inks =
        |text| glyphs(fonts, text, 0.0, &STYLE).iter().map(|glyph| ink(glyph).1).collect::<Vec<_>>();
    let (mixed, expected) = (inks("l שי"), [inks("l"), inks("י"), inks("ש")].concat());
    assert!(mixed.iter().zip(&expected).all(|(a, b)| (a / b - 1.0).abs() < 0.05), "{mixed:?} {expected:?}");
}

#[test]
fn a_missing_letter_comes_from_another_font() {
    let fonts = &mut Fonts::built_in();
    let mut bytes = |text, font| glyphs(fonts, text, 0.0, &STYLE.font(font))[0].0.bytes().to_vec();
    assert_eq!(bytes("ש", Font::MONO), bytes("ש", Font::SANS));
    assert_ne!(bytes("i", Font::MONO), bytes("i", Font::SANS));
    let serif = fonts.add(dejavu::serif::regular()).unwrap();
    assert_eq!(fonts.family("DejaVu Serif").unwrap(), serif);
    assert_ne!(fonts.measure("serif", &STYLE.font(serif)), fonts.measure("serif", &STYLE));
    assert!(fonts.family("No Such").unwrap_err().to_string().contains("\"No Such\""));
    assert!(matches!(fonts.add(b"words"), Err(FontError::Format)));
}

#[test]
fn lines_wrap_and_align() {
    let (fonts, mut canvas) = (&mut Fonts::built_in(), Canvas::default());
    assert_eq!(fonts.measure("one\r\ntwo\u{2029}אב\x1cthree", &STYLE).y, 60.0);
    let mut room = |text, style: TextStyle| {
        canvas.clear();
        let room = canvas.painter().write(fonts, text, vec2(100.0, 0.0), &style.wrap(80.0));
        assert!(canvas.quads().all(|quad| room.grown(2.0).encloses(quad.area)) && room.size().x <= 80.0);
        room
    };
    let wrapped = room("one two three four unbreakablelongword", STYLE);
    assert!(wrapped.min.x == 100.0 && wrapped.size().y >= 80.0);
    assert!((room("one two three", STYLE.align(Align::Center)).center().x - 100.0).abs() < 0.01);
    assert!((room("one two three", STYLE.align(Align::Right)).max.x - 100.0).abs() < 0.01);
    assert!((room("שלום עולם שלום", STYLE).max.x - 180.0).abs() < 0.01);
    assert_eq!(fonts.measure("", &STYLE), vec2(0.0, 20.0));
    for size in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(glyphs(fonts, "none", 0.0, &TextStyle { size, ..STYLE }).is_empty());
    }
    assert_eq!(glyphs(fonts, "huge", 0.0, &TextStyle { size: 1e9, ..STYLE }).len(), 4);
}

#[test]
fn writing_the_same_text_again_allocates_nothing() {
    let (mut fonts, mut canvas) = (Fonts::built_in(), Canvas::default());
    let mut frame = || {
        canvas.clear();
        canvas.painter().write(&mut fonts, "Здравствуй, мир", Vec2::ZERO, &STYLE);
        canvas.painter().rotated(Vec2::ZERO, 1.0).write(&mut fonts, "turned", Vec2::ZERO, &STYLE);
    };
    frame();
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}

#[test]
fn any_mix_of_scripts_and_controls_is_set_within_its_room() {
    let (mut fonts, mut random) = (Fonts::built_in(), fastrand::Rng::with_seed(1));
    let blocks = [0..0xb0, 0x300..0x370, 0x590..0x700, 0x2000..0x2070, 0xfe00..0x1_0000, 0x1_f1e6..0x1_f400];
    for _ in 0..500 {
        let letter = |_| {
            let block = blocks[random.usize(..blocks.len())].clone();
            char::from_u32(random.u32(block)).unwrap()
        };
        let (text, mut canvas) = ((0..30).map(letter).collect::<String>(), Canvas::default());
        let room = canvas.painter().write(&mut fonts, &text, Vec2::ZERO, &STYLE.wrap(random.f32() * 200.0));
        assert!(canvas.quads().all(|quad| room.grown(64.0).encloses(quad.area)), "{text:?}");
    }
}
