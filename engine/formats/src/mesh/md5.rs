//! MD5: text that starts with `MD5Version 10`. An `.md5mesh` has joints and meshes, an `.md5anim` joints and frames.
//!
//! A mesh's joints stand in the model's space and an animation's in their parents'. A vertex is a weighted sum of
//! points in joints' spaces.

use std::str::FromStr;

use bstr::ByteSlice;
use glam::{Vec2, Vec3};
use temblor_geometry::{Influence, Joint, Skeleton, Transform};

use super::motion::{transform, with_implied_w};
use super::*;
use crate::error::checked_index;
use crate::text::without_bom;

/// The words of a file. Brackets only ever group what a count has announced, so they are passed over.
struct Words<'a> {
    text: &'a [u8],
    rest: &'a [u8],
}

impl<'a> Words<'a> {
    fn new(text: &'a [u8]) -> Self {
        Self { text, rest: without_bom(text) }
    }

    /// Empty at the end.
    fn word(&mut self) -> &'a [u8] {
        let is_gap = |byte: &u8| matches!(byte, 0..=b' ' | b'(' | b')' | b'{' | b'}');
        loop {
            let until = |text: &'a [u8], end: &str| text.split_once_str(end).unwrap_or((text, &[]));
            let word;
            (word, self.rest) = match self.rest {
                [gap, rest @ ..] if is_gap(gap) => (None, rest),
                [b'/', b'/', rest @ ..] => (None, until(rest, "\n").1),
                [b'/', b'*', rest @ ..] => (None, until(rest, "*/").1),
                [b'"', rest @ ..] => {
                    let (quoted, rest) = until(rest, "\"");
                    (Some(quoted), rest)
                }
                text => {
                    let (bare, rest) = text.split_at(text.iter().position(is_gap).unwrap_or(text.len()));
                    (Some(bare), rest)
                }
            };
            if let Some(word) = word {
                return word;
            }
        }
    }

    fn unexpected(&self, expected: &str, found: &[u8]) -> FormatError {
        let line = self.text[..self.text.len() - self.rest.len()].lines().count();
        let found = match found {
            [] if self.rest.is_empty() => "the end of the file".into(),
            _ => format!("\"{}\"", found[..found.len().min(32)].escape_ascii()),
        };
        FormatError::Malformed(format!("line {line}: expected {expected}, found {found}"))
    }

    /// Moves past `keyword` if that comes next.
    fn has(&mut self, keyword: &str) -> bool {
        let before = self.rest;
        let found = self.word().eq_ignore_ascii_case(keyword.as_bytes());
        if !found {
            self.rest = before;
        }
        found
    }

    fn expect(&mut self, keyword: &str) -> Result<()> {
        let word = self.word();
        if word.eq_ignore_ascii_case(keyword.as_bytes()) {
            Ok(())
        } else {
            Err(self.unexpected(keyword, word))
        }
    }

    fn name(&mut self) -> String {
        self.word().to_str_lossy().into()
    }

    fn number<T: FromStr>(&mut self) -> Result<T> {
        let word = self.word();
        word.to_str().ok().and_then(|word| word.parse().ok()).ok_or_else(|| self.unexpected("a number", word))
    }

    fn vec3(&mut self) -> Result<Vec3> {
        Ok(Vec3::new(self.number()?, self.number()?, self.number()?))
    }

    fn count(&mut self, keyword: &'static str, most: usize) -> Result<usize> {
        self.expect(keyword)?;
        at_most(keyword, self.number::<u32>()? as usize, most)
    }

    /// `count` records that each start with `keyword` and their number, in the order of those numbers.
    fn numbered<T>(
        &mut self,
        keyword: &str,
        count: usize,
        mut record: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut next = |_| {
            self.expect(keyword)?;
            Ok((self.number::<u32>()?, record(self)?))
        };
        let mut records: Vec<(u32, T)> = (0..count).map(&mut next).collect::<Result<_>>()?;
        records.sort_by_key(|&(number, _)| number);
        Ok(records.into_iter().map(|(_, record)| record).collect())
    }
}

pub fn recognizes(bytes: &[u8]) -> bool {
    Words::new(bytes).has("MD5Version")
}

pub fn parse(bytes: &[u8]) -> Result<MeshModel> {
    let words = &mut Words::new(bytes);
    words.expect("MD5Version")?;
    words.expect("10")?;
    if words.has("commandline") {
        words.word();
    }
    let mut model = MeshModel::empty(MeshFormat::Md5);
    if words.has("numFrames") {
        model.motion = read_animation(words)?;
        return Ok(model);
    }
    let (joints, meshes) = (words.count("numJoints", MAX_JOINTS)?, words.count("numMeshes", MAX_SURFACES)?);
    let (skeleton, bound) = read_joints(words, joints)?;
    for _ in 0..meshes {
        read_mesh(words, &bound, &mut model)?;
    }
    model.skeleton = Some(skeleton);
    Ok(model)
}

fn placed(position: Vec3, rotation: Vec3) -> Result<Transform> {
    transform(position, with_implied_w(rotation), Vec3::ONE)
}

/// The skeleton, and where each joint stands in the model.
fn read_joints(words: &mut Words<'_>, count: usize) -> Result<(Skeleton, Vec<Transform>)> {
    words.expect("joints")?;
    let (mut joints, mut bound) = (Vec::new(), Vec::<Transform>::new());
    for _ in 0..count {
        let (name, parent) = (words.name(), words.number::<i16>()?.try_into().ok());
        let place = placed(words.vec3()?, words.vec3()?)?;
        let carrier =
            parent.and_then(|parent: u16| bound.get(usize::from(parent))).copied().unwrap_or_default();
        let back = carrier.rotation.inverse();
        let translation = back * (place.translation - carrier.translation);
        joints.push(Joint::new(
            name,
            parent,
            Transform { translation, rotation: back * place.rotation, ..place },
        ));
        bound.push(place);
    }
    Ok((Skeleton::at_rest(joints)?, bound))
}

fn read_mesh(words: &mut Words<'_>, bound: &[Transform], model: &mut MeshModel) -> Result<()> {
    /// Far more than any exporter gives a vertex.
    const MOST_WEIGHTS: usize = 256;
    let first = model.mesh.vertex_count();
    words.expect("mesh")?;
    words.expect("shader")?;
    let material = words.name();
    let vertex_count = words.count("numverts", MAX_VERTICES - first)?;
    let vertices = words.numbered("vert", vertex_count, |words| {
        let (uv, start) = (Vec2::new(words.number()?, words.number()?), words.number::<u32>()? as usize);
        let count =
            at_most("the number of a vertex's weights", words.number::<u32>()? as usize, MOST_WEIGHTS)?;
        Ok((uv, start..start + count))
    })?;
    let count = words.count("numtris", MAX_TRIANGLES)?;
    let triangles = words.numbered("tri", count, |words| {
        let mut corner = || {
            checked_index("vertex", words.number::<u32>()?, vertex_count).map(|index| first as u32 + index)
        };
        Ok([corner()?, corner()?, corner()?])
    })?;
    let count = words.count("numweights", MAX_VERTICES * 4)?;
    let weights = words.numbered("weight", count, |words| {
        let joint = checked_index("joint", words.number::<u32>()?, bound.len())?;
        let (weight, place): (f32, Transform) = (words.number()?, bound[joint as usize]);
        Ok((joint as u16, weight, place.translation + place.rotation * words.vec3()?))
    })?;
    for (uv, range) in vertices {
        let index = range.end as i64 - 1;
        let own = weights.get(range).ok_or(FormatError::BadIndex { what: "weight", index, count })?;
        model.mesh.shapes[0].positions.push(own.iter().map(|&(_, weight, point)| point * weight).sum());
        model.mesh.influences.push(Influence::new(own.iter().map(|&(joint, weight, _)| (joint, weight))));
        model.mesh.uvs.push(uv);
    }
    model.add_surface(Surface { name: material.clone(), material }, triangles.into_iter())
}

/// What follows `numFrames`.
fn read_animation(words: &mut Words<'_>) -> Result<Motion> {
    let frames = words.number::<u32>()? as usize;
    let joint_count = words.count("numJoints", MAX_JOINTS)?;
    at_most("the number of joints in all frames", frames * joint_count, MAX_KEYS)?;
    words.expect("frameRate")?;
    let rate = words.number()?;
    let components = words.count("numAnimatedComponents", MAX_JOINTS * 6)?;

    words.expect("hierarchy")?;
    let (mut joint_names, mut changes) = (Vec::new(), Vec::new());
    for _ in 0..joint_count {
        joint_names.push(words.name());
        let _parent = words.number::<i32>()?;
        changes.push((words.number::<u32>()?, words.number::<u32>()?));
    }
    words.expect("bounds")?;
    while !words.has("baseframe") {
        // Only numbers stand here, but some exporters write "nan" or worse.
        if words.word().is_empty() {
            return Err(words.unexpected("baseframe", &[]));
        }
    }
    let base: Vec<[Vec3; 2]> =
        (0..joint_count).map(|_| Ok([words.vec3()?, words.vec3()?])).collect::<Result<_>>()?;
    let keys = words.numbered("frame", frames, |words| {
        let values: Vec<f32> = (0..components).map(|_| words.number()).collect::<Result<_>>()?;
        let joint = |(&(changing, first), &(mut parts)): (&(u32, u32), &[Vec3; 2])| {
            for (channel, index) in
                (0..6).filter(|channel| changing & 1 << channel != 0).zip(i64::from(first)..)
            {
                parts[channel / 3][channel % 3] =
                    values[checked_index("component", index, components)? as usize];
            }
            placed(parts[0], parts[1])
        };
        changes.iter().zip(&base).map(joint).collect::<Result<Vec<Transform>>>()
    })?;
    let count = if joint_count == 0 { 0 } else { frames as u32 };
    let clips = vec![Clip { name: String::new(), first: 0, count, rate, loops: true }];
    Ok(Motion { joint_names, joint_count, keys: keys.concat(), clips })
}
