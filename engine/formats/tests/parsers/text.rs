use glam::Vec3;
use temblor_formats::entities;
use temblor_formats::text::{leading_number, lines, vector};

#[test]
fn entity_text_reads_the_same_however_it_was_saved() {
    let clean =
        "{\n\"classname\" \"worldspawn\"\n\"wad\" \"c:\\q\\a.wad\"\n}\n{\n\"message\" \"} // {\"\n}\n";
    let expected = entities::parse(clean.as_bytes()).unwrap();
    assert_eq!(expected[0].get("wad").unwrap(), "c:\\q\\a.wad");
    assert_eq!(expected[1].get("message").unwrap(), "} // {");
    for variant in [
        clean.replace('\n', "\r\n"),
        format!("\u{feff}{clean}"),
        format!("// made by an editor\n\n/* {{ */{}", clean.trim_end()),
        format!("{clean}\0left over"),
        clean.replace("\"wad\"", "\"wad  \"\t"),
        clean.replace('\n', ""),
    ] {
        assert_eq!(entities::parse(variant.as_bytes()).unwrap(), expected, "{variant:?}");
    }
}

#[test]
fn broken_entity_text_names_the_entity_and_the_cause() {
    let fault = |text: &str| entities::parse(text.as_bytes()).unwrap_err().to_string();
    assert_eq!(fault("{}{ \"a\" \"b\""), "entity 1: its closing } is missing");
    assert_eq!(fault("{ \"angle\" }"), "entity 0: the key \"angle\" has no value");
    assert_eq!(fault("{} oops"), "entity 1: expected {, found \"oops\"");
}

#[test]
fn lines_end_in_any_way() {
    let text = "\u{feff}a\r\n\r\nb\rc\n\nd\r";
    assert_eq!(lines(text.as_bytes()).collect::<Vec<_>>(), ["a", "", "b", "c", "", "d"].map(str::as_bytes));
}

#[test]
fn numbers_end_where_c_would_end_them() {
    let cases =
        [("12", 12.0), (" -1.5x", -1.5), (".5", 0.5), ("3.", 3.0), ("+2", 2.0), ("1e2", 100.0), ("1e", 1.0)];
    for (text, number) in cases.into_iter().chain([("", 0.0), ("-", 0.0), ("nan", 0.0), ("1,5", 1.0)]) {
        assert_eq!(leading_number(text.as_bytes()), number, "{text:?}");
    }
    assert_eq!(vector(b" 1  -2"), Vec3::new(1.0, -2.0, 0.0));
}
