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

/// What is safe of `name`, which may be a stranger's, in the name of a new file and in a URL.
pub fn plain_stem(name: &str) -> String {
    let stem: String =
        name.chars().filter(|c| c.is_ascii_alphanumeric() || "_-".contains(*c)).take(64).collect();
    if stem.is_empty() { "temblor".into() } else { stem }
}
