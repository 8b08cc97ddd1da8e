//! Writes BSPX lumps.

use std::collections::BTreeMap;

use crate::bytes::Put;

/// A second set of light samples.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fine {
    pub step: i32,
    pub is_decoupled: bool,
}

/// The lumps that were asked for, and what has been gathered for them.
#[derive(Clone, Debug, Default)]
pub(super) struct Extensions {
    pub given: BTreeMap<&'static str, Vec<u8>>,
    pub with_rgb: bool,
    pub hdr_stops: Option<u32>,
    pub fine: Option<Fine>,
    /// Each face's record in `DECOUPLED_LM` or `LMOFFSET`.
    pub fine_records: Vec<u8>,
    /// Each face's.
    pub styles: Vec<Vec<u16>>,
}

impl Extensions {
    pub fn append_to(self, mut file: Vec<u8>, light: &[[u8; 3]]) -> Vec<u8> {
        let mut lumps = BTreeMap::from_iter(self.style_lump());
        lumps.extend(self.with_rgb.then(|| ("RGBLIGHTING", light.concat())));
        lumps.extend(self.hdr_stops.map(|stops| ("LIGHTING_E5BGR9", hdr(light, stops))));
        match self.fine {
            Some(Fine { is_decoupled: true, .. }) => lumps.extend([("DECOUPLED_LM", self.fine_records)]),
            Some(Fine { step, .. }) => {
                lumps.extend([
                    ("LMSHIFT", vec![step.ilog2() as u8; self.styles.len()]),
                    ("LMOFFSET", self.fine_records),
                ]);
            }
            None => {}
        }
        lumps.extend(self.given);
        if lumps.is_empty() {
            return file;
        }
        file.put(b"BSPX");
        file.i32(lumps.len());
        let mut offset = file.len() + 32 * lumps.len();
        for (name, bytes) in &lumps {
            file.name(name, 24);
            file.i32(offset);
            file.i32(bytes.len());
            offset += bytes.len();
        }
        file.extend(lumps.into_values().flatten());
        file
    }

    /// The narrowest that will do, if the faces' own records will not.
    fn style_lump(&self) -> Option<(&'static str, Vec<u8>)> {
        let most = self.styles.iter().map(Vec::len).max()?;
        let padded = self
            .styles
            .iter()
            .flat_map(|styles| (0..most).map(|slot| *styles.get(slot).unwrap_or(&u16::MAX)));
        if self.styles.iter().flatten().any(|&style| style > 254) {
            Some(("LMSTYLE16", padded.flat_map(u16::to_le_bytes).collect()))
        } else {
            (most > 4).then(|| ("LMSTYLE", padded.map(|style| style as u8).collect()))
        }
    }
}

/// The exponent is biased by 24, and 1 stands for a sample of 128.
pub(super) fn hdr(light: &[[u8; 3]], stops: u32) -> Vec<u8> {
    let pack = |[red, green, blue]: [u32; 3]| (17 + stops) << 27 | blue << 18 | green << 9 | red;
    light.iter().flat_map(|colour| pack(colour.map(u32::from)).to_le_bytes()).collect()
}

/// One node cuts the grid into eight blocks.
pub(super) fn light_grid(
    origin: [i32; 3],
    spacing: i32,
    side: i32,
    light: impl Fn([i32; 3]) -> Option<Vec<(u8, [u8; 3])>>,
) -> Vec<u8> {
    let (mut out, middle) = (Vec::new(), side / 2);
    out.vector([spacing as f32; 3]);
    [side; 3].into_iter().for_each(|number| out.i32(number));
    out.vector(origin.map(|part| part as f32));
    out.push(4);
    // The root, one node with its middle and children, and eight blocks.
    let numbers = [0, 1, middle, middle, middle].into_iter().chain((0..8).map(|block| i32::MIN | block));
    numbers.chain([8]).for_each(|number| out.i32(number));
    for block in 0..8 {
        let [xs, ys, zs] = [4, 2, 1].map(|bit| if block & bit == 0 { 0..middle } else { middle..side });
        [xs.start, ys.start, zs.start].into_iter().for_each(|start| out.i32(start));
        [xs.len(), ys.len(), zs.len()].into_iter().for_each(|length| out.i32(length));
        for (z, y) in zs.flat_map(|z| ys.clone().map(move |y| (z, y))) {
            for x in xs.clone() {
                let styles = light([0, 1, 2].map(|axis| origin[axis] + [x, y, z][axis] * spacing));
                out.push(styles.as_ref().map_or(255, |styles| styles.len() as u8));
                out.extend(
                    styles
                        .into_iter()
                        .flatten()
                        .flat_map(|(style, [red, green, blue])| [style, red, green, blue]),
                );
            }
        }
    }
    out
}
