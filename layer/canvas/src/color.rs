/// Red, green, blue and alpha, with the first three already multiplied by alpha.
///
/// The canvas converts nothing: a colour is in the colour space of the target that it is drawn to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// Draws nothing.
    pub const TRANSPARENT: Self = Self([0; 4]);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Opaque white, the tint that leaves an image as it is.
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    /// An opaque colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, 255])
    }

    /// A colour from straight (not premultiplied) alpha, as image files hold it.
    pub fn from_straight([red, green, blue, alpha]: [u8; 4]) -> Self {
        Self([red, green, blue, 255].map(|channel| ((channel as u32 * alpha as u32 + 127) / 255) as u8))
    }

    /// This colour with its opacity multiplied by `opacity`, which is held to 0..=1.
    pub fn faded(self, opacity: f32) -> Self {
        Self(self.0.map(|channel| (channel as f32 * opacity.clamp(0.0, 1.0)).round() as u8))
    }
}
