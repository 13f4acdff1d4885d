//! The JSON that `bevel batch` reads and writes.

use std::collections::BTreeMap;
use std::fmt;

use bevel::{FeedbackMode, Reflection, Spec};
use serde::de::{Deserializer, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub struct Record {
    #[serde(default)]
    pub name: Value,
    pub api: Option<Spec>,
    pub vertex: Option<Source>,
    pub fragment: Option<Source>,
    pub compute: Option<Source>,
    pub extensions: Option<Vec<String>>,
    pub attrib_locations: Option<BTreeMap<String, u32>>,
    pub feedback: Option<Feedback>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `varyings` and `mode`")]
pub struct Feedback {
    pub varyings: Vec<String>,
    #[serde(default)]
    pub mode: FeedbackMode,
}

/// A shader's text. A page's comments may hold bytes or half surrogates that are not Unicode.
pub struct Source(pub String);

impl<'de> Deserialize<'de> for Source {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct AnyText;

        impl Visitor<'_> for AnyText {
            type Value = Source;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a shader's text")
            }

            fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Source, E> {
                Ok(Source(encoding_rs::UTF_8.decode_without_bom_handling(bytes).0.into_owned()))
            }
        }

        deserializer.deserialize_bytes(AnyText)
    }
}

/// As in the input, what a record has no stage or link for is null.
#[derive(Default, Serialize)]
pub struct Answer<'a> {
    pub name: Value,
    pub vertex_ok: Option<bool>,
    pub fragment_ok: Option<bool>,
    pub compute_ok: Option<bool>,
    pub link_ok: Option<bool>,
    /// The logs and the MSL, by the names of their fields.
    #[serde(flatten)]
    pub texts: BTreeMap<String, std::borrow::Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reflection: Option<&'a Reflection>,
}
