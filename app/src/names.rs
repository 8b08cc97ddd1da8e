//! The names of the game's files.

/// `name`, ending in `.extension` whether or not it was typed.
pub fn with_extension(name: &str, extension: &str) -> String {
    let has_it = name.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension));
    if has_it { name.to_owned() } else { format!("{name}.{extension}") }
}

/// The file of the map `name`.
pub fn map_file(name: &str) -> String {
    format!("maps/{}", with_extension(name, "bsp"))
}
