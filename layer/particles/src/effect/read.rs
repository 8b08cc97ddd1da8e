//! Text to an effect, or to the line that is wrong with it.

use std::ops::{Add, Mul, Range};

use glam::Vec3;
use toml_edit::{Array, Document, Item, Table, Value};

use super::field::{Field, Layer, Limits, Slot};
use super::{Blend, Contact, Curve, Decal, Effect, Kind};
use crate::sprite::Library;
use crate::{Error, Picture};

pub(super) const MOST_BYTES: usize = 1 << 20;
pub(super) const TOO_LONG: &str = "an effect may be 1 MB at most";
const MOST_TABLES: usize = 256;
pub(crate) const MOST_KEYS: usize = 64;

/// Where in the text, and what.
type Fault = (Option<Range<usize>>, String);

impl Effect {
    /// Reads the `text` of a file, whose name is only for errors. `images` is asked once for each image that it names,
    /// and gives the picture or the reason why not.
    ///
    /// The text may be 1 MB, with 256 tables of each kind. Its images, and the cells cut from them, may have 150 million
    /// pixels.
    pub fn parse(
        file: &str,
        text: &str,
        mut images: impl FnMut(&str) -> Result<Picture, String>,
    ) -> Result<Self, Error> {
        Self::parse_with(file, text, &mut Library::default(), &mut images)
    }

    /// `library` is that of the last good version, and becomes this one's.
    pub(crate) fn parse_with(
        file: &str,
        text: &str,
        library: &mut Library,
        images: &mut dyn FnMut(&str) -> Result<Picture, String>,
    ) -> Result<Self, Error> {
        let mut fresh = Library::default();
        let mut load =
            |layer: &mut dyn Layer| layer.sprite().map_or(Ok(()), |it| fresh.load(it, library, images));
        let line_of =
            |span: Range<usize>| text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1;
        let located = |(span, cause): Fault| Error { file: file.into(), line: span.map(line_of), cause };
        effect(text, &mut load).map_err(located).inspect(|_| *library = fresh)
    }
}

fn effect(text: &str, load: &mut dyn FnMut(&mut dyn Layer) -> Result<(), String>) -> Result<Effect, Fault> {
    if text.len() > MOST_BYTES {
        return Err((None, TOO_LONG.into()));
    }
    let document = Document::parse(text).map_err(|error| (error.span(), error.message().to_owned()))?;
    let root = document.as_table();
    check_version(root.get("version"))?;
    let mut effect = Effect::default();
    for (key, item) in root.iter().filter(|(key, _)| *key != "version") {
        let Some(kind) = Kind::ALL.into_iter().find(|kind| kind.word() == key) else {
            let cause = format!("`{key}` is not one of [[emitter]], [[beam]], [[light]] and [[decal]]");
            return Err((place(root, key), cause));
        };
        let tables = item.as_array_of_tables();
        let tables = tables.ok_or_else(|| (place(root, key), format!("write [[{key}]], in two brackets")))?;
        if let Some(extra) = tables.get(MOST_TABLES) {
            return Err((extra.span(), format!("an effect may have {MOST_TABLES} of [[{key}]] at most")));
        }
        for table in tables {
            let layer = effect.add(kind);
            read_table(table, kind, layer)?;
            load(layer).map_err(|cause| (place(table, "sprite").or(table.span()), cause))?;
        }
    }
    check_decals(root, &effect)?;
    Ok(effect)
}

fn place(table: &Table, key: &str) -> Option<Range<usize>> {
    table.key(key)?.span()
}

fn check_version(item: Option<&Item>) -> Result<(), Fault> {
    let newest = Effect::VERSION;
    let item = item.ok_or_else(|| (Some(0..0), format!("an effect starts with `version = {newest}`")))?;
    let cause = match item.as_integer() {
        Some(1..=Effect::VERSION) => return Ok(()),
        Some(version @ 1..) => format!("version {version} needs a newer program: this one reads {newest}"),
        _ => format!("write `version = {newest}`"),
    };
    Err((item.span(), cause))
}

fn check_decals(root: &Table, effect: &Effect) -> Result<(), Fault> {
    let hits = |name: &str| effect.emitters.iter().any(|it| it.name == name && it.hit != Contact::Pass);
    for (index, Decal { from, blend, .. }) in effect.decals.iter().enumerate() {
        let fault = |key: &str, cause| Err((root["decal"][index][key].span(), cause));
        if !from.is_empty() && !hits(from) {
            return fault(
                "from",
                format!("no emitter is named \"{from}\" and has `hit` set to bounce, stick or die"),
            );
        }
        if *blend == Blend::Add {
            return fault(
                "blend",
                "a decal cannot add light: use an emitter with `facing = \"flat\"`".into(),
            );
        }
    }
    Ok(())
}

fn read_table(table: &Table, kind: Kind, layer: &mut dyn Layer) -> Result<(), Fault> {
    let mut fields = layer.fields();
    for (key, item) in table {
        let Some(field) = fields.iter_mut().find(|field| field.about.key == key) else {
            let distance = |known: &&str| strsim::osa_distance(known, &key.to_lowercase());
            let nearest = fields.iter().map(|field| field.about.key).min_by_key(distance);
            let hint = nearest.filter(|near| distance(near) <= 2).map(|near| format!("; is it `{near}`?"));
            let cause = format!("[[{}]] has no key `{key}`{}", kind.word(), hint.unwrap_or_default());
            return Err((place(table, key), cause));
        };
        if item.as_value().and_then(|value| read_value(value, field)).is_none() {
            return Err((place(table, key), format!("`{key}` takes {}", wanted(field))));
        }
    }
    Ok(())
}

fn read_value(value: &Value, Field { about, slot }: &mut Field<'_>) -> Option<()> {
    let within = |value: &Value| number(value, about.limits);
    let whole = |value: &Value| value.as_integer().and(within(value)).map(|number| number as u32);
    match slot {
        Slot::Flag(flag) => **flag = value.as_bool()?,
        Slot::Text(text) => **text = value.as_str()?.into(),
        Slot::Choice(choice) => {
            let word = value.as_str()?;
            choice.choose(choice.words().iter().position(|known| known.eq_ignore_ascii_case(word))?);
        }
        Slot::Number(number) => **number = within(value)?,
        Slot::Whole(number) => **number = whole(value)?,
        Slot::Pair(pair) => **pair = one_or_all(value, whole)?,
        Slot::Span(span) => **span = one_or_all::<_, 2>(value, within)?.into(),
        Slot::Vector(vector) => **vector = Vec3::from_array(one_or_all(value, within)?),
        Slot::Curve(keys) => **keys = curve(value, within)?,
        Slot::Gradient(keys) => **keys = curve(value, color)?,
        Slot::Tint(colors) => **colors = one_or_all(value, color)?,
    }
    Some(())
}

fn wanted(field: &Field<'_>) -> String {
    let [least, most] = field.about.limits.legal;
    let range = format!("from {least} to {most}");
    let keys = format!("or a list of up to {MOST_KEYS} of them, or of [time, value] with times from 0 to 1");
    match &field.slot {
        Slot::Flag(_) => "true or false".into(),
        Slot::Text(_) => "text in quotes".into(),
        Slot::Choice(choice) => format!("one of \"{}\"", choice.words().join("\", \"")),
        Slot::Number(_) => format!("a number {range}"),
        Slot::Whole(_) => format!("a whole number {range}"),
        Slot::Pair(_) => format!("a whole number {range}, or two in brackets"),
        Slot::Span(_) => format!("a number {range}, or [least, most]"),
        Slot::Vector(_) => format!("a number {range}, or [x, y, z]"),
        Slot::Curve(_) => format!("a number {range}, {keys}"),
        Slot::Gradient(_) => format!("a colour such as \"#ff8020\", {keys}"),
        Slot::Tint(_) => "a colour such as \"#ff8020\", or two in brackets".into(),
    }
}

fn number(value: &Value, Limits { legal: [least, most], .. }: Limits) -> Option<f32> {
    let number = value.as_float().or(value.as_integer().map(|whole| whole as f64))? as f32;
    (least..=most).contains(&number).then_some(number)
}

fn color(value: &Value) -> Option<Vec3> {
    hex_color(value.as_str()?.strip_prefix('#')?)
}

/// `rgb` or `rrggbb`.
pub(crate) fn hex_color(digits: &str) -> Option<Vec3> {
    let digits = digits.chars().map(|digit| digit.to_digit(16));
    let bytes = match digits.collect::<Option<Vec<_>>>()?[..] {
        [r, g, b] => [r * 17, g * 17, b * 17],
        [r, r2, g, g2, b, b2] => [r * 16 + r2, g * 16 + g2, b * 16 + b2],
        _ => return None,
    };
    Some(Vec3::from_array(bytes.map(|byte| byte as f32 / 255.0)))
}

fn one_or_all<T: Copy, const N: usize>(value: &Value, part: impl Fn(&Value) -> Option<T>) -> Option<[T; N]> {
    match value.as_array() {
        Some(list) => list.iter().map(part).collect::<Option<Vec<_>>>()?.try_into().ok(),
        None => Some([part(value)?; N]),
    }
}

fn curve<T>(value: &Value, part: impl Fn(&Value) -> Option<T>) -> Option<Curve<T>>
where
    T: Copy + Default + Add<Output = T> + Mul<f32, Output = T>,
{
    let Some(list) = value.as_array() else { return part(value).map(Curve::constant) };
    let timed = |pair: &Array| {
        let key = (number(pair.get(0)?, Limits::SHARE)?, part(pair.get(1)?)?);
        (pair.len() == 2).then_some(key)
    };
    let are_timed = list.get(0)?.is_array();
    let keys = list.iter().enumerate().map(|(index, key)| match are_timed {
        true => timed(key.as_array()?),
        false => Some((index as f32 / (list.len() - 1).max(1) as f32, part(key)?)),
    });
    keys.collect::<Option<Vec<_>>>().filter(|keys| keys.len() <= MOST_KEYS).map(Curve::new)
}
