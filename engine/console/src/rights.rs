//! Lists of names, such as those that a stranger may use.

/// Names, apart by spaces. One that ends in `*` stands for all that start so, and one after `!` is an exception.
#[derive(Debug, Clone, Copy)]
pub struct Names(pub &'static [&'static str]);

impl Names {
    /// Whether `name`, in lower case, is among them.
    pub fn has(self, name: &[u8]) -> bool {
        self.position(name).is_some()
    }

    /// The place in the list of the first that stands for `name`.
    pub fn position(self, name: &[u8]) -> Option<usize> {
        let is_match = |pattern: &str| {
            pattern
                .strip_suffix('*')
                .map_or(name == pattern.as_bytes(), |start| name.starts_with(start.as_bytes()))
        };
        let patterns = || self.0.iter().flat_map(|line| line.split(' '));
        let is_exception = patterns().filter_map(|pattern| pattern.strip_prefix('!')).any(is_match);
        patterns()
            .position(|pattern| !pattern.starts_with('!') && is_match(pattern))
            .filter(|_| !is_exception)
    }
}

/// What a stranger may use of the engine's own. Rules, and the names that a mod has made, are always open to it.
#[derive(Debug, Clone, Copy)]
pub struct Rights {
    pub commands: Names,
    pub variables: Names,
}
