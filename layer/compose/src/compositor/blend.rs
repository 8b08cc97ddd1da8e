//! Blend modes, and which of them a GPU's blender can do.

use wgpu::BlendFactor::{self, *};

macro_rules! blend_modes {
    ($($(#[$attribute:meta])* $name:ident,)*) => {
        /// How a layer is mixed with what lies below it, as in CSS, SVG and Skia (the W3C's Compositing and Blending).
        ///
        /// A layer changes nothing outside its own rectangle, in any mode.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub enum BlendMode {
            $($(#[$attribute])* $name,)*
        }

        impl BlendMode {
            /// Every mode.
            pub const ALL: &[Self] = &[$(Self::$name),*];
        }
    };
}

// `layer.wgsl` knows those from `Multiply` on by their order.
blend_modes! {
    /// The layer over what is below.
    #[default]
    Normal,
    /// Nothing: a hole.
    Clear,
    /// The layer in place of what is below.
    Source,
    /// The layer behind what is below.
    DestinationOver,
    /// The layer, where something is below.
    SourceIn,
    /// What is below, where the layer is: a mask.
    DestinationIn,
    /// The layer, where nothing is below.
    SourceOut,
    /// What is below, where the layer is not: an eraser.
    DestinationOut,
    /// The layer over what is below, but only where something is.
    SourceAtop,
    /// What is below over the layer, but only where the layer is.
    DestinationAtop,
    /// Each where the other is not.
    Xor,
    /// The sum.
    Plus,
    /// The product, of alpha too.
    Modulate,
    /// The inverse of the product of inverses, which lightens.
    Screen,
    /// The product, which darkens.
    Multiply,
    /// Multiplies what is dark below and screens what is light.
    Overlay,
    /// The darker, in each channel.
    Darken,
    /// The lighter, in each channel.
    Lighten,
    /// Brightens what is below by dividing it by the layer's inverse.
    ColorDodge,
    /// Darkens what is below by dividing its inverse by the layer.
    ColorBurn,
    /// Multiplies where the layer is dark and screens where it is light.
    HardLight,
    /// A gentler `HardLight`.
    SoftLight,
    /// The lighter less the darker.
    Difference,
    /// A `Difference` of lower contrast.
    Exclusion,
    /// The layer's hue, with the saturation and luminosity of what is below.
    Hue,
    /// The layer's saturation, with the hue and luminosity of what is below.
    Saturation,
    /// The layer's hue and saturation, with the luminosity of what is below.
    Color,
    /// The layer's luminosity, with the hue and saturation of what is below.
    Luminosity,
}

impl BlendMode {
    /// What the blender multiplies the layer and the backdrop by, or `None` if a shader has to read the backdrop.
    pub(super) fn factors(self) -> Option<(BlendFactor, BlendFactor)> {
        Some(match self {
            Self::Normal => (One, OneMinusSrcAlpha),
            Self::Clear => (Zero, Zero),
            Self::Source => (One, Zero),
            Self::DestinationOver => (OneMinusDstAlpha, One),
            Self::SourceIn => (DstAlpha, Zero),
            Self::DestinationIn => (Zero, SrcAlpha),
            Self::SourceOut => (OneMinusDstAlpha, Zero),
            Self::DestinationOut => (Zero, OneMinusSrcAlpha),
            Self::SourceAtop => (DstAlpha, OneMinusSrcAlpha),
            Self::DestinationAtop => (OneMinusDstAlpha, SrcAlpha),
            Self::Xor => (OneMinusDstAlpha, OneMinusSrcAlpha),
            Self::Plus => (One, One),
            Self::Modulate => (Zero, Src),
            Self::Screen => (One, OneMinusSrc),
            _ => return None,
        })
    }
}
