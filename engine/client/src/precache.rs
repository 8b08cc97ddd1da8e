//! The models and sounds of one level, by the numbers that messages use.

use std::cell::OnceCell;
use std::sync::Arc;

use bstr::{BStr, BString, ByteSlice};
use temblor_assets::{Assets, Model};
use temblor_console::Variables;
use temblor_formats::Bsp;
use temblor_formats::mdl::ModelFlags;
use temblor_net::BeamKind;
use temblor_scene::{Level, ModelId};
use temblor_world::{Hull, HullSize, Hulls};

use crate::ClientError;
use crate::effects::{Repertoire, beam_model_name};
use crate::entities::Travels;
use crate::environment::Environment;
use crate::variables::{R_ENHANCEDMODELS, R_NOLERP_LIST, R_NOSHADOW_LIST};

pub struct Precache {
    pub level: Arc<Level>,
    /// From sound 1.
    pub sounds: Vec<Arc<str>>,
    /// In step with the level's models.
    model_names: Vec<String>,
    abrupt: ModelList,
    shadowless: ModelList,
    pub travels: Travels,
    pub repertoire: Repertoire,
    /// As the level began. Seeking in a demo begins it again, and must not load its sky again.
    pub first_environment: OnceCell<Environment>,
    /// Few levels need them, so they are made on first use.
    hulls: OnceCell<Hulls>,
}

fn stem(path: &str) -> &str {
    let file = path.rsplit_once('/').map_or(path, |(_, file)| file);
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

impl Precache {
    /// Loads `models`, the first of which is the map.
    pub fn load(
        models: Vec<String>,
        sounds: Vec<Arc<str>>,
        assets: &Assets,
        variables: &Variables,
    ) -> Result<Self, ClientError> {
        if models.len().max(sounds.len()) > u16::MAX.into() {
            return Err(ClientError::TooManyNames);
        }
        let world = assets.map(models.first().ok_or(ClientError::NoMap)?)?;
        let needed = models.len();
        let mut model_names = models;
        model_names.extend(BeamKind::ALL.map(|kind| beam_model_name(kind).to_owned()));
        let mut models = vec![None];
        for (index, model) in assets.models_in(&world, &model_names).into_iter().enumerate() {
            // A game need not have every kind of beam.
            models.push(if index < needed { Some(model?) } else { model.ok() });
        }
        model_names.insert(0, String::new());
        let named = model_names
            .iter()
            .zip(&mut models)
            .filter_map(|(name, model)| Some((&name[..], model.as_mut()?)));
        assets.dress(named, variables.flag(&R_ENHANCEDMODELS));
        let named =
            model_names.iter().zip(&models).filter_map(|(name, model)| Some((&name[..], model.as_ref()?)));
        let replacements = assets.replacements(named);
        let level = Arc::new(Level { palette: assets.palette.clone(), world, models, replacements });
        Ok(Self {
            repertoire: Repertoire::new(assets, stem(&model_names[1]), &model_names),
            level,
            sounds,
            model_names,
            abrupt: ModelList::default(),
            shadowless: ModelList::default(),
            travels: Travels::default(),
            first_environment: OnceCell::new(),
            hulls: OnceCell::new(),
        })
    }

    pub fn world(&self) -> &Bsp {
        &self.level.world
    }

    pub fn hulls(&self) -> &Hulls {
        self.hulls.get_or_init(|| Hulls::new(self.world()))
    }

    /// The world, for tracing points.
    pub fn walls(&self) -> Hull<'_> {
        self.hulls().hull(0, HullSize::Point)
    }

    /// The map's file name without folder or extension.
    pub fn map_name(&self) -> &str {
        stem(&self.model_names[1])
    }

    pub fn sound(&self, number: u16) -> Option<Arc<str>> {
        self.sounds.get(usize::from(number).checked_sub(1)?).cloned()
    }

    /// The number of the model that was loaded as `name`.
    pub fn find_model(&self, name: &str) -> Option<u16> {
        self.model_names.iter().position(|own| own == name)?.try_into().ok()
    }

    pub fn beam_model(&self, kind: BeamKind) -> ModelId {
        let after = BeamKind::ALL.iter().rev().take_while(|&&other| other != kind).count();
        (self.model_names.len() - 1 - after) as ModelId
    }

    pub fn flags(&self, model: u16) -> ModelFlags {
        match self.level.model(model.into()) {
            Some(Model::Alias(alias)) => alias.flags,
            _ => ModelFlags::empty(),
        }
    }

    /// Takes the values of `r_nolerp_list` and `r_noshadow_list`.
    pub fn set_lists(&mut self, variables: &Variables) {
        self.abrupt.set(variables.text(&R_NOLERP_LIST), &self.model_names);
        self.shadowless.set(variables.text(&R_NOSHADOW_LIST), &self.model_names);
    }

    /// Whether the model's poses are meant to be seen one by one.
    pub fn is_abrupt(&self, model: ModelId) -> bool {
        self.abrupt.has(model)
    }

    pub fn casts_shadow(&self, model: ModelId) -> bool {
        !self.shadowless.has(model)
    }
}

/// Names apart by commas, as last seen, and what they say of each model.
#[derive(Default)]
struct ModelList {
    text: BString,
    listed: Vec<bool>,
}

impl ModelList {
    fn set(&mut self, text: &BStr, names: &[String]) {
        if self.text != text {
            let is_listed = |name: &String| {
                text.split_str(",").any(|entry| entry.trim_ascii().eq_ignore_ascii_case(name.as_bytes()))
            };
            *self = Self { text: text.into(), listed: names.iter().map(is_listed).collect() };
        }
    }

    fn has(&self, model: ModelId) -> bool {
        self.listed.get(model as usize) == Some(&true)
    }
}
