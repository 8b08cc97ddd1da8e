//! Building a chain from a mod's files. It needs no GPU, so faults are known at once.

use std::collections::HashMap;

use temblor_assets::Assets;
use temblor_compose::effects::{Blur, Glow, Grade};
use temblor_compose::{ADDITIVE, Chain, Link, Shader, ShaderInstance, Target, ValueType};

use super::ModChain;
use super::folder::{Folder, path};
use super::pass::Pass;
use super::text::{PassEntry, Setting, Source};

const SCREEN: &str = "screen";
/// The one effect that `r_postfx` knows with no file.
const PALETTE: &str = "palette";

/// The chain called `name`: its `.toml`, or else its `.wgsl` as one pass, or else the built-in look.
pub fn load(files: &mut Folder<'_>, name: &str) -> Result<ModChain, String> {
    let has_extension =
        |extension| name.rsplit_once('.').is_some_and(|(_, end)| end.eq_ignore_ascii_case(extension));
    let stem = if has_extension("toml") || has_extension("wgsl") { &name[..name.len() - 5] } else { name };
    let (toml, wgsl) = (format!("{stem}.toml"), format!("{stem}.wgsl"));
    let mut builder = Builder::new(files);
    if let Some(text) = builder.files.text(&toml)? {
        return builder.read(&Source { name: &path(&toml), text: &text });
    }
    let only = if builder.files.text(&wgsl)?.is_some() {
        PassEntry { shader: Some(wgsl), ..PassEntry::default() }
    } else if stem.eq_ignore_ascii_case(PALETTE) {
        PassEntry { effect: Some(PALETTE.into()), ..PassEntry::default() }
    } else {
        let known: std::collections::BTreeSet<_> =
            builder.files.chains().into_iter().chain([PALETTE.into()]).collect();
        return Err(format!(
            "there is no {} or .wgsl; this game has {}",
            path(&toml),
            Vec::from_iter(known).join(", ")
        ));
    };
    builder.add_pass(&only)?;
    Ok(builder.finish(false))
}

/// Gives the first mistake in the file `name`, which is a chain of the game in `assets` or one of its shaders.
pub fn check_post_effect(assets: &Assets, name: &str, bytes: &[u8]) -> Result<(), String> {
    let text = str::from_utf8(bytes).map_err(|_| format!("{name}: save it as UTF-8 text"))?;
    if name.to_ascii_lowercase().ends_with(".wgsl") {
        return Shader::new(name, text).map(drop).map_err(|error| error.to_string());
    }
    Builder::new(&mut Folder::new(assets)).read(&Source { name, text }).map(drop)
}

struct Builder<'a, 'b> {
    files: &'a mut Folder<'b>,
    chain: Chain,
    targets: HashMap<String, Target>,
    /// By file, so that passes share pipelines.
    shaders: HashMap<String, Shader>,
    variables: Vec<super::Tie>,
    clocks: Vec<Pass>,
}

impl<'a, 'b> Builder<'a, 'b> {
    fn new(files: &'a mut Folder<'b>) -> Self {
        let targets = HashMap::from([(SCREEN.into(), Target::OUTPUT)]);
        Self {
            files,
            chain: Chain::new(),
            targets,
            shaders: HashMap::new(),
            variables: Vec::new(),
            clocks: Vec::new(),
        }
    }

    fn finish(self, covers_hud: bool) -> ModChain {
        let Self { chain, variables, clocks, .. } = self;
        ModChain { chain: chain.into(), covers_hud, variables, clocks, fault: Default::default() }
    }

    fn read(mut self, source: &Source<'_>) -> Result<ModChain, String> {
        let file = source.parse()?;
        for (name, entry) in &file.targets {
            let (blame, key) =
                (|why| source.blame(name.span().start, why), name.get_ref().to_ascii_lowercase());
            let target = self.chain.add_target(entry.options().map_err(blame)?);
            if self.targets.insert(key, target).is_some() {
                return Err(blame(format!("the name `{}` is taken", name.get_ref())));
            }
        }
        for pass in &file.passes {
            self.add_pass(pass.get_ref()).map_err(|why| source.blame(pass.span().start, why))?;
        }
        Ok(self.finish(file.hud))
    }

    fn target(&self, name: Option<&str>) -> Result<Target, String> {
        let name = name.unwrap_or(SCREEN);
        let found = self.targets.get(&name.to_ascii_lowercase()).copied();
        found.ok_or_else(|| format!("there is no target `{name}`: declare it as [targets.{name}]"))
    }

    fn add_pass(&mut self, entry: &PassEntry) -> Result<(), String> {
        let (source, target) = (self.target(entry.source.as_deref())?, self.target(entry.target.as_deref())?);
        let effect = entry.effect.as_deref().map(str::to_ascii_lowercase);
        let pass = match (&entry.shader, effect.as_deref()) {
            (Some(file), None) => {
                let shader = self.shader(file)?;
                self.add_shader(shader, entry, [source, target])?
            }
            (None, Some(PALETTE)) => {
                let shader = Shader::new(PALETTE, include_str!("palette.wgsl"));
                let shader = shader
                    .and_then(|shader| shader.instance().with("dither", 1.0))
                    .map_err(|error| error.to_string())?;
                self.add_shader(shader, entry, [source, target])?
            }
            (None, Some("copy")) => self.add_link(Link::copy(source).to(target), entry)?,
            (None, Some(effect)) => self.add_effect(effect, entry, [source, target])?,
            _ => return Err("a pass has either a `shader` or an `effect`".into()),
        };
        for (name, setting) in &entry.values {
            match setting {
                Setting::Number(number) => pass.set(&mut self.chain, name, &[*number])?,
                Setting::Numbers(numbers) => pass.set(&mut self.chain, name, numbers)?,
                Setting::Variable(text)
                    if !text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') =>
                {
                    return Err(format!("`{text}` is not a variable's name: write a number without quotes"));
                }
                Setting::Variable(variable) => {
                    pass.set(&mut self.chain, name, &[0.0])?;
                    self.variables.push(super::Tie { pass, value: name.clone(), variable: variable.clone() });
                }
            }
        }
        Ok(())
    }

    fn shader(&mut self, file: &str) -> Result<ShaderInstance, String> {
        if !self.shaders.contains_key(file) {
            let text = self.files.text(file)?.ok_or_else(|| format!("{}: not found", path(file)))?;
            self.shaders
                .insert(file.into(), Shader::new(&path(file), &text).map_err(|error| error.to_string())?);
        }
        Ok(self.shaders[file].instance())
    }

    fn add_shader(
        &mut self,
        mut shader: ShaderInstance,
        entry: &PassEntry,
        [source, target]: [Target; 2],
    ) -> Result<Pass, String> {
        let mut inputs = Vec::new();
        for name in shader.shader().textures() {
            // One that is not given stands for what has its own name.
            let given = entry.textures.get(&name).unwrap_or(&name);
            match self.target(Some(given)) {
                Ok(input) => inputs.push((name, input)),
                Err(_) => {
                    shader.set_texture(&name, &self.files.picture(given)?).map_err(|error| error.message)?
                }
            }
        }
        let has_clock = shader.shader().parameters().contains(&("time".into(), ValueType::F32));
        let link = inputs
            .iter()
            .try_fold(Link::filter(source, shader), |link, (name, input)| link.input(name, *input));
        let pass = self.add_link(link.map_err(|error| error.message)?.to(target), entry)?;
        self.clocks.extend((has_clock && !entry.values.contains_key("time")).then_some(pass));
        Ok(pass)
    }

    fn add_link(&mut self, mut link: Link, entry: &PassEntry) -> Result<Pass, String> {
        refuse_other_textures(
            entry,
            &link.shader_mut().map(|shader| shader.shader().textures()).unwrap_or_default(),
        )?;
        let link = match entry.blend.as_deref().map(str::to_ascii_lowercase).as_deref() {
            None | Some("replace") => link,
            Some("over") => link.blend(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            Some("add") => link.blend(ADDITIVE),
            Some(other) => {
                return Err(format!("there is no blend `{other}`; there are replace, over and add"));
            }
        };
        Ok(Pass::Link(self.chain.push(link)))
    }

    fn add_effect(
        &mut self,
        effect: &str,
        entry: &PassEntry,
        [source, target]: [Target; 2],
    ) -> Result<Pass, String> {
        let pass = match effect {
            "blur" => Pass::Blur(self.chain.push(Blur { source, target, ..Blur::default() })),
            "glow" => Pass::Glow(self.chain.push(Glow { source, target, ..Glow::default() })),
            "grade" => {
                let table = entry.textures.get("table").map(|name| self.files.picture(name)).transpose()?;
                table.iter().try_for_each(Grade::check_table).map_err(|error| error.to_string())?;
                Pass::Grade(self.chain.push(Grade { source, target, table, ..Grade::default() }))
            }
            _ => {
                return Err(format!(
                    "there is no effect `{effect}`; there are blur, copy, glow, grade and palette"
                ));
            }
        };
        refuse_other_textures(entry, &Vec::from_iter((effect == "grade").then(|| "table".into())))?;
        match entry.blend {
            Some(_) => {
                Err(format!("{effect} takes no `blend`: send it to a target, and `copy` that with one"))
            }
            None => Ok(pass),
        }
    }
}

fn refuse_other_textures(entry: &PassEntry, known: &[String]) -> Result<(), String> {
    let Some(name) = entry.textures.keys().find(|name| !known.contains(name)) else { return Ok(()) };
    Err(format!(
        "there is no texture `{name}`; this pass has {}",
        if known.is_empty() { "none".into() } else { known.join(", ") }
    ))
}
