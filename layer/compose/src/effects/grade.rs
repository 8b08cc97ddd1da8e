use temblor_canvas::{Color, Image};

use crate::{ChainError, Link, Plan, Stage, Target};

/// Colour grading, in the order of its fields. The default changes nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Grade {
    /// What all channels are multiplied by.
    pub brightness: f32,
    /// What red, green and blue are each multiplied by.
    pub tint: [f32; 3],
    /// What the distance from middle grey is multiplied by.
    pub contrast: f32,
    /// 0 is grey, and above 1 is vivid.
    pub saturation: f32,
    /// The power that channels are raised to: below 1 lightens dark colours.
    pub gamma: f32,
    /// A colour for every colour. Grade a [`neutral_table`](Self::neutral_table) in a paint program to make one.
    pub table: Option<Image>,
    /// What it reads.
    pub source: Target,
    /// What it replaces.
    pub target: Target,
}

impl Default for Grade {
    fn default() -> Self {
        Self {
            brightness: 1.0,
            tint: [1.0; 3],
            contrast: 1.0,
            saturation: 1.0,
            gamma: 1.0,
            table: None,
            source: Target::OUTPUT,
            target: Target::OUTPUT,
        }
    }
}

impl Grade {
    /// The table that changes nothing: 16 squares of 16 by 16, side by side. Red runs across each, green down, and
    /// blue from square to square. Tables of any other number of squares work too.
    pub fn neutral_table() -> Image {
        Image::from_fn(256, 16, |x, y| Color::rgb((x % 16 * 17) as u8, (y * 17) as u8, (x / 16 * 17) as u8))
    }

    /// Fails if `table` is not N squares of N by N.
    pub fn check_table(table: &Image) -> Result<(), ChainError> {
        let [width, height] = table.size().into();
        (height > 1 && height.checked_pow(2) == Some(width))
            .then_some(())
            .ok_or(ChainError::Table([width, height]))
    }
}

impl Stage for Grade {
    fn plan(&self, plan: &mut Plan<'_>) -> Result<(), ChainError> {
        let shader = match &self.table {
            Some(table) => {
                Self::check_table(table)?;
                let wgsl = concat!("const HAS_TABLE = true;", include_str!("grade.wgsl"));
                plan.shader("grade by table", wgsl)?.instance().with_texture("table", table)?
            }
            None => plan
                .shader("grade", concat!("const HAS_TABLE = false;", include_str!("grade.wgsl")))?
                .instance(),
        };
        let shader = shader
            .with("tint", self.tint.map(|channel| channel * self.brightness))?
            .with("contrast", self.contrast)?
            .with("saturation", self.saturation)?
            .with("gamma", self.gamma.max(0.01))?;
        plan.push(Link::filter(self.source, shader).to(self.target));
        Ok(())
    }
}
