//! The renderer's console variables.

use temblor_console::Variables;
use temblor_formats::text::leading_number;
use temblor_scene::{
    Buffer, Look, MipFilter, OcclusionCulling, ParticleShape, Settings, Shading, TextureFilter,
};

temblor_console::variables! {
    GL_TEXTUREMODE "gl_texturemode" = "GL_NEAREST_MIPMAP_LINEAR", Saved,
        "GL_NEAREST_MIPMAP_LINEAR for crisp textures, GL_LINEAR_MIPMAP_LINEAR for smooth; or another GL filter.";
    GL_TEXTURE_ANISOTROPY "gl_texture_anisotropy" = "0", Saved,
        "Sharpens slanting surfaces, from 1 (off) to 16. 0 is 8 on a GPU and off in software.";
    VID_FSAA "vid_fsaa" = "0", Saved, "Antialiasing (MSAA): the samples a pixel, such as 4, which the graphics card must offer; 0 is off.";
    R_SCALE "r_scale" = "1", Saved, "Divides the size that the game is drawn at, from 0.5 to 8: 2 is half the width and height. The HUD and menus stay sharp.";
    R_SHOWBUFFER "r_showbuffer" = "0", Unsaved, "Shows a buffer of the screen-space effects: 1 depth, 2 normals, 3 emission, 4 occlusion, 5 glow.";
    GAMMA "gamma" = "1", Saved, "Brightness: below 1 lightens the shadows, and above 1 darkens them.";
    CONTRAST "contrast" = "1", Saved, "Multiplies the picture's brightness, from 1 to 2.";
    R_SHOWTRIS "r_showtris" = "0", Unsaved, "Outlines triangles: 1 all that are drawn, even behind walls, 2 only those in sight.";
    R_NOVIS "r_novis" = "0", Saved, "Draws the whole map, whatever its visibility data says.";
    R_LOCKPVS "r_lockpvs" = "0", Unsaved, "Goes on drawing only the part of the map that vis lets you see from here.";
    R_LIGHTMAP "r_lightmap" = "0", Unsaved, "Shows the light alone, with no textures.";
    R_FULLBRIGHT "r_fullbright" = "0", Unsaved, "Shows the textures alone, with no light or shadow.";
    R_OCCLUSION "r_occlusion" = "1", Saved, "Leaves out what walls hide and what is finer than a pixel: 0 never, 1 where that saves time, 2 always.";
    R_LITWATER "r_litwater" = "1", Unsaved, "Lights liquids on maps that were compiled for it.";
    R_WATERWARP "r_waterwarp" = "1", Saved, "Makes the picture waver under water.";
    R_SKYALPHA "r_skyalpha" = "1", Unsaved, "The opacity of the sky's front layer.";
    R_FASTSKY "r_fastsky" = "0", Unsaved, "Draws the sky in one flat colour.";
    R_PARTICLES "r_particles" = "2", Saved, "Particles: 0 none, 1 round, 2 square.";
    GL_FULLBRIGHTS "gl_fullbrights" = "1", Saved, "Lets the palette's last 32 colours glow in the dark.";
    GL_OVERBRIGHT "gl_overbright" = "1", Saved, "Lets light make walls brighter than their textures.";
    GL_OVERBRIGHT_MODELS "gl_overbright_models" = "1", Saved, "Lets light make models brighter than their skins.";
    GL_ZFIX "gl_zfix" = "1", Saved, "Stops doors and lifts flickering where they lie flush with a wall.";
    R_POSTFX "r_postfx" = "", Saved, "Runs a chain of shaders over the game: palette, or one from a mod's postfx folder; 0 is none.";
    R_SPEEDS "r_speeds" = "0", Unsaved, "1 shows draws, triangles, bytes uploaded, and CPU and GPU time; 2 also a graph of frame times.";
}

/// OpenGL's filters, in the order in which QuakeSpasm numbers them from 1.
const FILTERS: [(&str, TextureFilter); 6] = [
    ("GL_NEAREST", TextureFilter { smooth: false, mips: MipFilter::Off }),
    ("GL_NEAREST_MIPMAP_NEAREST", TextureFilter { smooth: false, mips: MipFilter::Nearest }),
    ("GL_NEAREST_MIPMAP_LINEAR", TextureFilter { smooth: false, mips: MipFilter::Linear }),
    ("GL_LINEAR", TextureFilter { smooth: true, mips: MipFilter::Off }),
    ("GL_LINEAR_MIPMAP_NEAREST", TextureFilter { smooth: true, mips: MipFilter::Nearest }),
    ("GL_LINEAR_MIPMAP_LINEAR", TextureFilter { smooth: true, mips: MipFilter::Linear }),
];

/// The filter that a value of `gl_texturemode` stands for: a GL name in any case, or a number from 1 to 6.
fn texture_filter(value: &[u8]) -> Option<TextureFilter> {
    let named = FILTERS.iter().find(|(name, _)| value.eq_ignore_ascii_case(name.as_bytes()));
    let numbered = || FILTERS.get((leading_number(value) as usize).checked_sub(1)?);
    named.or_else(numbered).map(|&(_, filter)| filter)
}

/// The variables as a frame takes them, each brought into its range. `vsync` is left off, for the caller to set.
pub fn settings(variables: &Variables) -> Settings {
    let buffers = [Buffer::Depth, Buffer::Normals, Buffer::Emission, Buffer::Occlusion, Buffer::Glow];
    Settings {
        look: Look::of(variables),
        samples: (variables.number(&VID_FSAA) as u32).max(1),
        // As in QuakeSpasm, 0 is no scaling.
        scale: Some(variables.number(&R_SCALE))
            .filter(|&scale| scale > 0.0)
            .map_or(1.0, |scale| scale.clamp(0.5, 8.0)),
        show_buffer: buffers.get((variables.number(&R_SHOWBUFFER) as usize).wrapping_sub(1)).copied(),
        filter: texture_filter(variables.text(&GL_TEXTUREMODE)).unwrap_or(Settings::default().filter),
        anisotropy: (variables.number(&GL_TEXTURE_ANISOTROPY) as u16).min(16),
        gamma: variables.number(&GAMMA).clamp(0.1, 4.0),
        contrast: variables.number(&CONTRAST).clamp(1.0, 2.0),
        show_triangles: (variables.number(&R_SHOWTRIS) as u8).min(2),
        no_vis: variables.flag(&R_NOVIS),
        lock_visibility: variables.flag(&R_LOCKPVS),
        shading: match [&R_FULLBRIGHT, &R_LIGHTMAP].map(|variable| variables.flag(variable)) {
            [true, _] => Shading::TexturesOnly,
            [false, true] => Shading::LightOnly,
            [false, false] => Shading::Full,
        },
        occlusion: match variables.number(&R_OCCLUSION) as u8 {
            0 => OcclusionCulling::Off,
            1 => OcclusionCulling::WhereItPays,
            _ => OcclusionCulling::Always,
        },
        lit_water: variables.flag(&R_LITWATER),
        water_warp: variables.flag(&R_WATERWARP),
        sky_alpha: variables.number(&R_SKYALPHA).clamp(0.0, 1.0),
        fast_sky: variables.flag(&R_FASTSKY),
        particles: match variables.number(&R_PARTICLES) as u8 {
            0 => ParticleShape::Hidden,
            1 => ParticleShape::Round,
            _ => ParticleShape::Square,
        },
        fullbrights: variables.flag(&GL_FULLBRIGHTS),
        overbright: variables.flag(&GL_OVERBRIGHT),
        overbright_models: variables.flag(&GL_OVERBRIGHT_MODELS),
        z_fix: variables.flag(&GL_ZFIX),
        speeds: variables.flag(&R_SPEEDS),
        vsync: false,
    }
}

#[cfg(test)]
mod tests {
    use temblor_console::Source;

    use super::*;

    #[test]
    fn the_defaults_are_those_of_a_frame() {
        assert_eq!(settings(&Variables::default()), Settings::default());
    }

    #[test]
    fn filters_go_by_name_or_number() {
        let smooth = Some(TextureFilter { smooth: true, mips: MipFilter::Linear });
        assert_eq!([texture_filter(b"gl_linear_mipmap_linear"), texture_filter(b"6")], [smooth; 2]);
        assert_eq!([texture_filter(b"blurry"), texture_filter(b"0"), texture_filter(b"7")], [None; 3]);
    }

    #[test]
    fn wild_values_are_brought_into_range() {
        let mut variables = Variables::default();
        variables.declare(VARIABLES);
        for (name, value) in [("gamma", "-3"), ("contrast", "0"), ("gl_texture_anisotropy", "999999")] {
            variables.set(name, value, Source::Player);
        }
        let settings = settings(&variables);
        assert_eq!((settings.gamma, settings.contrast, settings.anisotropy), (0.1, 1.0, 16));
    }
}
