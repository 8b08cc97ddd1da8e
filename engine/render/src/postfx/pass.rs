//! One pass of a mod's chain, and setting its values by name.

use temblor_compose::effects::{Blur, Glow, Grade};
use temblor_compose::{Chain, Link, StageId, Value, ValueType};

#[derive(Clone, Copy)]
pub enum Pass {
    Link(StageId<Link>),
    Blur(StageId<Blur>),
    Glow(StageId<Glow>),
    Grade(StageId<Grade>),
}

impl Pass {
    pub fn set(self, chain: &mut Chain, name: &str, numbers: &[f64]) -> Result<(), String> {
        if !numbers.iter().all(|&number| (number as f32).is_finite()) {
            return Err(format!("`{name}` must be finite"));
        }
        let one = std::slice::from_mut;
        let fields: Vec<(&str, &mut [f32])> = match self {
            Self::Link(link) => return set_parameter(&mut chain[link], name, numbers),
            Self::Blur(blur) => vec![("radius", one(&mut chain[blur].radius))],
            Self::Glow(glow) => {
                let Glow { threshold, radius, strength, .. } = &mut chain[glow];
                vec![("threshold", one(threshold)), ("radius", one(radius)), ("strength", one(strength))]
            }
            Self::Grade(grade) => {
                let Grade { brightness, tint, contrast, saturation, gamma, .. } = &mut chain[grade];
                let first = [("brightness", one(brightness)), ("tint", tint), ("contrast", one(contrast))];
                first.into_iter().chain([("saturation", one(saturation)), ("gamma", one(gamma))]).collect()
            }
        };
        let field = named(fields, name)?;
        if field.len() != numbers.len() {
            return Err(format!("`{name}` takes {} number(s), not {}", field.len(), numbers.len()));
        }
        field.iter_mut().zip(numbers).for_each(|(field, &number)| *field = number as f32);
        Ok(())
    }
}

fn named<T>(known: Vec<(impl AsRef<str>, T)>, name: &str) -> Result<T, String> {
    let names = known.iter().map(|(name, _)| name.as_ref()).collect::<Vec<_>>().join(", ");
    let found = known.into_iter().find(|(known, _)| known.as_ref() == name).map(|(_, found)| found);
    found.ok_or_else(|| {
        format!(
            "there is no value `{name}`; this pass has {}",
            if names.is_empty() { "none" } else { &names }
        )
    })
}

fn set_parameter(link: &mut Link, name: &str, numbers: &[f64]) -> Result<(), String> {
    let kind = named(link.shader_mut().map(|shader| shader.shader().parameters()).unwrap_or_default(), name)?;
    let floats: Vec<f32> = numbers.iter().map(|&number| number as f32).collect();
    let value: Value = match (kind, &floats[..]) {
        (ValueType::F32, &[x]) => x.into(),
        (ValueType::I32, [_]) => (numbers[0] as i32).into(),
        (ValueType::U32, [_]) => (numbers[0] as u32).into(),
        (ValueType::Vector(2), &[x, y]) => [x, y].into(),
        (ValueType::Vector(3), &[x, y, z]) => [x, y, z].into(),
        (ValueType::Vector(4), &[x, y, z, w]) => [x, y, z, w].into(),
        (ValueType::Matrix, all) if all.len() == 16 => glam::Mat4::from_cols_slice(all).into(),
        (ValueType::Array(rows), all) if all.len() == 4 * rows => all.as_chunks().0.into(),
        _ => return Err(format!("`{name}` is of type {kind}, but has {} number(s)", numbers.len())),
    };
    link.set(name, value).map_err(|error| error.message)
}
