//! A walk through a map: lines of `X Y Z [use|wait|shoot|jump] # what`, with a clear straight way between them.

use glam::Vec3;

/// What is done at a waypoint.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Deed {
    Pass,
    /// Walk into the button that is here.
    Use,
    /// Stand here until a lift has come level with the next waypoint.
    Wait,
    /// Destroy what is here, from the waypoint before.
    Shoot,
    Jump,
}

/// A line of a route.
#[derive(Debug, Clone, PartialEq)]
pub struct Waypoint {
    /// Where the player's origin is to be.
    pub place: Vec3,
    pub deed: Deed,
    pub name: String,
}

/// The error is the line that makes no sense.
pub fn parse(text: &str) -> Result<Vec<Waypoint>, String> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| waypoint(line).ok_or_else(|| format!("not a waypoint: {line}"))).collect()
}

fn waypoint(line: &str) -> Option<Waypoint> {
    let (words, name) = line.split_once('#').unwrap_or((line, ""));
    let mut words = words.split_whitespace();
    let mut number = || words.next()?.parse().ok();
    let place = Vec3::new(number()?, number()?, number()?);
    let deed = match words.next() {
        None => Deed::Pass,
        Some("use") => Deed::Use,
        Some("wait") => Deed::Wait,
        Some("shoot") => Deed::Shoot,
        Some("jump") => Deed::Jump,
        Some(_) => return None,
    };
    Some(Waypoint { place, deed, name: name.trim().to_owned() })
}
