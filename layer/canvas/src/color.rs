/// Red, green, blue and alpha, with the first three already multiplied by alpha.
///
/// The numbers are sRGB, as in image files and CSS.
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

    /// An opaque colour written as in CSS: `0xff8000` is orange.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// A colour from straight (not premultiplied) alpha, as image files hold it.
    pub fn from_straight([red, green, blue, alpha]: [u8; 4]) -> Self {
        Self([red, green, blue, 255].map(|channel| ((channel as u32 * alpha as u32 + 127) / 255) as u8))
    }

    /// The colour with straight alpha, as image files hold it.
    pub fn to_straight(self) -> [u8; 4] {
        let alpha = self.0[3] as u32;
        let [red, green, blue, _] =
            self.0.map(|channel| ((channel as u32 * 255 + alpha / 2) / alpha.max(1)).min(255) as u8);
        [red, green, blue, self.0[3]]
    }

    /// Whether it hides what is behind it.
    #[inline]
    pub fn is_opaque(self) -> bool {
        self.0[3] == 255
    }

    /// This colour with its opacity multiplied by `opacity`, which is held to 0..=1.
    pub fn faded(self, opacity: f32) -> Self {
        Self(self.0.map(|channel| (channel as f32 * opacity.clamp(0.0, 1.0)).round() as u8))
    }
}
