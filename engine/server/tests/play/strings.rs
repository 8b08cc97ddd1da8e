//! The builtins that server and client code share.

use crate::{failure, printed, script};

/// All are bound by name, and take any arguments.
fn declarations() -> String {
    let by_type = [
        (
            "float",
            "sin cos sqrt pow log asin acos atan atan2 tan min max bound mod anglemod bitshift stof strlen strstrofs \
            str2chr strcmp strncmp strcasecmp strncasecmp tokenize tokenize_console tokenizebyseparator argc itof argv_start_index argv_end_index \
            registercvar checkbuiltin checkextension",
        ),
        (
            "string",
            "sprintf strcat substring strzone chr2str strconv strpad infoadd infoget strtrim strtolower \
            strtoupper strreplace strireplace argv etos cvar_string",
        ),
        ("vector", "stov crossproduct randomvec"),
        ("void", "strunzone vectorvectors absent"),
        ("int", "ftoi"),
    ];
    let declare = |(kind, names): (&str, &str)| -> String {
        names.split(' ').map(|name| format!("{kind}(...) {name} = #0;\n")).collect()
    };
    by_type.map(declare).concat()
}

/// Checks what each expression gives when it is put in the place of `_` in `shown`.
fn check(shown: &str, cases: &[(&str, &str)]) {
    let print = |(expression, _): &(&str, &str)| {
        format!("dprint(\"<\", {}, \">\\n\");\n", shown.replace('_', expression))
    };
    let text = printed(&declarations(), &cases.iter().map(print).collect::<String>());
    assert_eq!(text.lines().count(), cases.len(), "{text}");
    for (line, (expression, wanted)) in text.lines().zip(cases) {
        assert_eq!(line, format!("<{wanted}>"), "{expression}");
    }
}

#[test]
fn numbers() {
    let cases = [
        ("sin(1)", "0.841471"),
        ("cos(1)", "0.540302"),
        ("tan(1)", "1.55741"),
        ("sqrt(2)", "1.41421"),
        ("asin(1)", "1.5708"),
        ("acos(-1)", "3.14159"),
        ("atan(1)", "0.785398"),
        ("atan2(1, -1)", "2.35619"),
        ("pow(2, 10)", "1024"),
        ("log(8, 2)", "3"),
        ("log(10)", "2.30259"),
        ("min(3, 1, 2)", "1"),
        ("max(3, 1, 7, 2)", "7"),
        ("bound(1, 9, 5)", "5"),
        ("bound(6, 9, 5)", "6"),
        ("mod(-7, 3)", "-1"),
        ("mod(7, 0)", "0"),
        ("anglemod(-90)", "270"),
        ("bitshift(5, 2)", "20"),
        ("bitshift(5, -1)", "2"),
        ("itof(ftoi(-2.9))", "-2"),
        (r#"stof(" 1.5e1x")"#, "15"),
        (r#"strlen("four")"#, "4"),
        (r#"strstrofs("a.b.c", ".", 2)"#, "3"),
        (r#"strstrofs("abc", "a", 9)"#, "-1"),
        (r#"str2chr("abc", -1)"#, "99"),
        (r#"str2chr("abc", 3)"#, "0"),
        (r#"strcmp("a", "b")"#, "-1"),
        (r#"strncmp("abc", "abd", 2)"#, "0"),
        (r#"strcasecmp("Ab", "aB")"#, "0"),
        (r#"strncasecmp("SKY4", "sky", 3)"#, "0"),
        (r#"str2chr(strconv(2, 2, 0, "a"), 0)"#, "193"),
        (r#"str2chr(strconv(0, 0, 3, "7"), 0)"#, "25"),
        (r#"str2chr(strconv(0, 5, 0, "aa"), 1)"#, "97"),
        (r#"tokenize("say \"a b\" (c) // d")"#, "5"),
        (r#"tokenize_console("say (c)")"#, "2"),
        ("argc()", "2"),
        (r#"argv_start_index(tokenize_console(" a \"b c\" d") - 2)"#, "3"),
        ("argv_end_index(1)", "8"),
        ("argv_end_index(3)", "-1"),
        (r#"tokenize_console(" ")"#, "0"),
        (r#"tokenizebyseparator("a::b,", ":", ",")"#, "4"),
        (r#"registercvar("own", "4")"#, "1"),
        (r#"registercvar("own", "5")"#, "0"),
        (r#"cvar("own")"#, "4"),
        ("checkbuiltin(sprintf)", "1"),
        ("checkbuiltin(spawn)", "1"),
        ("checkbuiltin(absent)", "0"),
        (r#"checkextension("fte_strings")"#, "1"),
        (r#"checkextension("DP_SV_POINTPARTICLES")"#, "0"),
        ("vlen(randomvec()) < 1", "1"),
    ];
    check(r#"sprintf("%g", _)"#, &cases);
}

#[test]
fn texts() {
    let cases = [
        (r#"strcat("a", "b", "c")"#, "abc"),
        (r#"substring("abcdef", 1, 2)"#, "bc"),
        (r#"substring("abcdef", -2, 9)"#, "ef"),
        (r#"substring("abcdef", 1, -2)"#, "bcde"),
        (r#"substring("abc", 5, 1)"#, ""),
        ("chr2str(72, 57449, 999)", "Hi?"),
        (r#"strpad(4, "a", "b")"#, "ab  "),
        (r#"strpad(-4, "ab")"#, "  ab"),
        (r#"strtrim(" a b ")"#, "a b"),
        (r#"strtolower("Ab")"#, "ab"),
        (r#"strtoupper("Ab")"#, "AB"),
        (r#"strreplace("a", "aa", "Ababa")"#, "Abaabaa"),
        (r#"strireplace("AB", "", "abcAb")"#, "c"),
        (r#"strreplace("", "x", "ab")"#, "ab"),
        (r#"infoadd("\\a\\1\\b\\2", "a", "3")"#, r"\b\2\a\3"),
        (r#"infoadd("\\a\\1", "a", "")"#, ""),
        (r#"infoget("\\a\\b\\b\\2", "b")"#, "2"),
        ("etos(self)", "entity 3"),
        (r#"cvar_string("hostname")"#, "UNNAMED"),
        (r#"argv(tokenize("x \"a b\" y") - 2)"#, "a b"),
        ("argv(-1)", "y"),
        ("argv(3)", ""),
        (r#"sprintf("%v", stov(vtos('1 -2 3')))"#, "1 -2 3"),
        (r#"sprintf("%v", crossproduct('1 0 0', '0 1 0'))"#, "0 0 1"),
    ];
    check("_", &cases);
    let body = r#"vectorvectors('0 5 0'); dprint(sprintf("%g %g %g", v_forward_y, v_right_x, v_up_z));"#;
    assert_eq!(printed(&declarations(), body), "1 1 1");
}

/// The answers are C's.
#[test]
fn sprintf_formats_as_c_does() {
    let cases = [
        (r#""%d|%3d|%-3d|%03d|%+d|% d", 1.9, 2, 3, -4, 5, 6"#, "1|  2|3  |-04|+5| 6"),
        (r#""%02.0f:%5.2f|%f", 7, 2.125, 0.5"#, "07: 2.12|0.500000"),
        (
            r#""%g|%g|%g|%g|%.2g|%G", 100000, 1000000, 0.0001, 0.00001, 99.9, 0.00001"#,
            "100000|1e+06|0.0001|1e-05|1e+02|1E-05",
        ),
        (r#""%.1e|%x|%#X|%o|%.3d|%i", 1250, 255, 255, 8, 5, ftoi(-3)"#, "1.2e+03|ff|0XFF|10|005|-3"),
        (r#""%3s|%-3s|%.2s|%S|%c|%%", "a", "b", "cde", "f g", 65"#, "  a|b  |cd|\"f g\"|A|%"),
        (r#""%2$s %1$s", "a", "b""#, "b a"),
        (r#""%*d|%*d|%.*f", 3, 1, -3, 2, 1, 0.25"#, "  1|2  |0.2"),
        (r#""%d%s|%9$d""#, "0|0"),
        (r#""%d", strlen(sprintf("%99999999999d%.99999999f", 1, 1))"#, "16383"),
    ];
    check("sprintf(_)", &cases);
    assert!(printed(&declarations(), r#"dprint(sprintf("a%yb"));"#).ends_with("not a valid format\na"));
}

#[test]
fn a_zoned_string_outlasts_temporaries_and_a_save_and_is_found_by_its_latest_text() {
    let code = declarations()
        + r#"float i;
        void() rename = {
            dprint(ftos(find(world, netname, "ab") == self));
            strunzone(self.netname); strunzone(self.netname); self.netname = strzone("cd");
            dprint(ftos(find(world, netname, "cd") == self));
        };"#;
    let body = r#"self.netname = strzone("a", "b"); for (i = 0; i < 2000; i++) ftos(i);
        self.think = rename; self.nextthink = 2;"#;
    let folder = script(&code, body);
    let mut rig = folder.play("test", "");
    let save = rig.server.save(&[]).unwrap();
    rig.run(1.0);
    rig.load(&save).unwrap();
    rig.run(1.0);
    assert_eq!(rig.console.log.text().trim(), "1111");
}

#[test]
fn strings_cannot_take_all_memory() {
    let code = declarations() + "string text; float i;";
    let doubled = r#"text = "a"; for (i = 0; i < 50; i++) text = strcat(text, text);"#;
    let freed =
        format!("{doubled} for (i = 0; i < 5000; i++) strunzone(strzone(text)); dprint(ftos(strlen(text)));");
    assert_eq!(printed(&code, &freed), "16383");
    let kept = format!("{doubled} for (i = 0; i < 5000; i++) strzone(text);");
    assert!(failure(script(&code, &kept).start("test", "", 1)).contains("free them with strunzone"));
}

#[test]
fn game_code_makes_only_so_many_variables_and_seta_keeps_them() {
    let body = r#"for (i = 0; registercvar(strcat("v", ftos(i)), "1"); i++) {} dprint(ftos(i));
        localcmd("seta v7 2; seta temp1 3\n");"#;
    let mut rig = script(&(declarations() + "float i;"), body).start("test", "", 1).unwrap();
    rig.run(0.1);
    assert_eq!(rig.console.log.text().trim(), "1024");
    assert_eq!(rig.console.chosen_settings(), [r#"seta "v7" "2""#]);
}
