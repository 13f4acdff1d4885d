//! The values of options, and how each is read from text.

use std::str::FromStr;

use bevel_builtins::ExtensionSet;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::LimitChanges;
use crate::{
    ArgumentBuffers, BindingMap, ClipDepth, DrawState, FeedbackMode, GlslVersion, Gpu, GpuFamily,
    Guard, Mediump, MslVersion, Platform, RenderTarget, Slots, Spec, Stage,
};

/// What an option holds.
pub(super) trait Setting: Sized {
    fn parse(text: &str) -> Result<Self, String>;

    /// Takes in a value that was given later.
    fn merge(&mut self, later: Self) {
        *self = later;
    }

    /// The same from text. After an error it is as it was.
    fn merge_text(&mut self, text: &str) -> Result<(), String> {
        Self::parse(text).map(|later| self.merge(later))
    }
}

macro_rules! parsed_by_from_str {
    ($($ty:ty),*) => {$(
        impl Setting for $ty {
            fn parse(text: &str) -> Result<Self, String> {
                Self::from_str(text).map_err(|error| error.to_string())
            }
        }
    )*};
}

parsed_by_from_str!(bool, String, ClipDepth, FeedbackMode, Gpu, Guard, Mediump, MslVersion);
parsed_by_from_str!(u32, Slots, ArgumentBuffers, GpuFamily);
parsed_by_from_str!(DrawState, GlslVersion, Platform, RenderTarget, Spec, Stage);

impl<T: Setting> Setting for Option<T> {
    fn parse(text: &str) -> Result<Self, String> {
        T::parse(text).map(Some)
    }
}

/// What an option holds a list of.
pub(super) trait Item: Setting {
    /// Whether one value can give several, with commas between them.
    const IS_A_WORD: bool = true;
}

impl Item for Guard {}

impl<T: Item> Setting for Vec<T> {
    fn parse(text: &str) -> Result<Self, String> {
        text.split(|letter| T::IS_A_WORD && letter == ',').map(T::parse).collect()
    }

    fn merge(&mut self, later: Self) {
        self.extend(later);
    }

    fn merge_text(&mut self, text: &str) -> Result<(), String> {
        if T::IS_A_WORD && text.contains(',') {
            self.merge(Self::parse(text)?);
        } else {
            self.push(T::parse(text)?);
        }
        Ok(())
    }
}

impl Setting for LimitChanges {
    fn parse(text: &str) -> Result<Self, String> {
        json_object(text)
    }
}

impl Setting for BindingMap {
    fn parse(text: &str) -> Result<Self, String> {
        json_object(text)
    }
}

fn json_object<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    if !cfg!(feature = "json") {
        return Err("JSON needs the Cargo feature `json`, which this build lacks".into());
    }
    // Serde would also fill a struct from an array, by position.
    if text.trim_start().starts_with('[') {
        return Err("expected a map, not an array".into());
    }
    serde_json::from_str(text).map_err(|error| error.to_string())
}

/// Makes items that are the same text in JSON as they are on the command line.
macro_rules! items_as_text {
    ($($ty:ident $is_a_word:literal |$item:ident| $text:expr;)*) => {$(
        impl Item for $ty {
            const IS_A_WORD: bool = $is_a_word;
        }

        impl Serialize for $ty {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $item = self;
                serializer.collect_str(&$text)
            }
        }

        impl<'de> Deserialize<'de> for $ty {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                Self::parse(&String::deserialize(from)?).map_err(serde::de::Error::custom)
            }
        }
    )*};
}

items_as_text! {
    Name true |it| it.0;
    ExtensionName true |it| it.0;
    Specialization true |it| format!("{}={}", it.id, it.value);
    FetchedInput true |it| format!("{}={}", it.index, it.color);
    Definition false |it| format!("{}{}={}", it.stage.map(|stage| format!("{stage}:")).unwrap_or_default(), it.name, it.body);
    Attribute false |it| format!("{}={}", it.name, it.location);
    Output false |it| format!("{}={}:{}", it.name, it.location, it.index);
}

/// The name of something in a shader.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Name(pub String);

impl Setting for Name {
    fn parse(text: &str) -> Result<Self, String> {
        Ok(Self(text.into()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ExtensionName(pub String);

impl Setting for ExtensionName {
    /// Most WebGL extensions do not touch shaders, so any name of their form passes, unless it is
    /// a slip away from one that does.
    fn parse(name: &str) -> Result<Self, String> {
        let is_slip = |known: &&str| {
            known.eq_ignore_ascii_case(name)
                || known.len().abs_diff(name.len()) <= 2 && strsim::osa_distance(known, name) <= 2
        };
        let enabled = ExtensionSet::enabled_by(name);
        if enabled.is_some_and(|set| !set.is_empty()) {
            return Ok(Self(name.into()));
        }
        if let Some(meant) = ExtensionSet::webgl_names().chain(crate::extensions()).find(is_slip) {
            return Err(format!("there is no extension `{name}`; did you mean `{meant}`?"));
        }
        match name.split_once('_') {
            Some(("GL", _)) => Err(format!("Bevel does not support an extension `{name}`")),
            Some((vendor, _)) if vendor.bytes().all(|byte| byte.is_ascii_uppercase()) => {
                Ok(Self(name.into()))
            }
            _ => Err(format!("`{name}` is no name such as OES_texture_float or GL_EXT_frag_depth")),
        }
    }
}

pub(in crate::options) fn check_extension_name(name: &str) -> Result<(), String> {
    ExtensionName::parse(name).map(drop)
}

/// `NAME`, `NAME=BODY` or `NAME(x)=BODY`, perhaps after `STAGE:`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Definition {
    pub stage: Option<Stage>,
    pub name: String,
    pub body: String,
}

impl Setting for Definition {
    fn parse(text: &str) -> Result<Self, String> {
        let (name, body) = text.split_once('=').unwrap_or((text, "1"));
        let (stage, name) = match name.split_once(':') {
            Some((stage, name)) => (Some(Stage::parse(stage)?), name),
            None => (None, name),
        };
        let identifier = name.split('(').next().unwrap_or_default();
        let is_identifier = identifier.starts_with(|first: char| !first.is_ascii_digit())
            && identifier.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !is_identifier {
            return Err(format!(
                "`{name}` is not letters, digits and underscores with no digit first"
            ));
        }
        Ok(Self { stage, name: name.into(), body: body.into() })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Attribute {
    pub name: String,
    pub location: u32,
}

impl Setting for Attribute {
    fn parse(text: &str) -> Result<Self, String> {
        let parsed = text.rsplit_once('=').and_then(|(name, location)| {
            Some(Self { name: name.into(), location: location.parse().ok()? })
        });
        parsed.ok_or_else(|| format!("expected NAME=LOCATION, such as position=0, not `{text}`"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Output {
    pub name: String,
    pub location: u32,
    pub index: u32,
}

impl Setting for Output {
    fn parse(text: &str) -> Result<Self, String> {
        let parsed = text.rsplit_once('=').and_then(|(name, place)| {
            let (location, index) = place.split_once([':', ',']).unwrap_or((place, "0"));
            let (location, index) = (location.parse().ok()?, index.parse().ok()?);
            Some(Self { name: name.into(), location, index })
        });
        parsed.ok_or_else(|| format!("expected NAME=LOCATION or NAME=LOCATION:INDEX, not `{text}`"))
    }
}

/// `ID=VALUE`
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Specialization {
    pub id: u32,
    pub value: String,
}

impl Setting for Specialization {
    fn parse(text: &str) -> Result<Self, String> {
        let is_value = |value: &str| value.parse::<bool>().is_ok() || value.parse::<f32>().is_ok();
        let parts = text.split_once('=').filter(|(_, value)| is_value(value));
        let parsed =
            parts.and_then(|(id, value)| Some(Self { id: id.parse().ok()?, value: value.into() }));
        parsed.ok_or_else(|| "expected ID=VALUE, such as 0=16, 1=0.5 or 2=true".into())
    }
}

/// `INDEX=COLOR`
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct FetchedInput {
    pub index: u32,
    pub color: u32,
}

impl Setting for FetchedInput {
    fn parse(text: &str) -> Result<Self, String> {
        let parse = |(index, color): (&str, &str)| {
            Some(Self { index: index.parse().ok()?, color: color.parse().ok()? })
        };
        let parsed = text.split_once('=').and_then(parse);
        parsed.ok_or_else(|| "expected INDEX=COLOR, such as 0=1".into())
    }
}
