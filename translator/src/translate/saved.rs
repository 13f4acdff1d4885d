//! A translation as bytes, for a program cache.
//!
//! The bytes are [`MAGIC`], the format version in four bytes with the lowest first, the BLAKE3 hash
//! of the rest, and then JSON. A field that is added later must have a default that is true of
//! every translation that was saved without it. Where none is, [`VERSION`] must change.

use serde::{Deserialize, Serialize};

use super::{Msl, Translation};
use crate::Stage;
use crate::reflection::{Reflection, Role};

const MAGIC: &[u8] = b"\x89BEVEL\r\n";
const VERSION: u32 = 1;

/// Why bytes are not a translation. In each case, translate the program from its source again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// They never were one.
    #[error("these bytes are not a saved translation")]
    Foreign,
    /// They were cut short or changed.
    #[error("the saved translation is damaged")]
    Damaged,
    /// They have another format version, or say something that this release does not know.
    #[error("the translation was saved by a release of Bevel that this one cannot read")]
    OtherRelease,
}

#[derive(Serialize, Deserialize)]
struct Saved<Text, Interface> {
    stages: Vec<Function<Text>>,
    generated: Vec<Function<Text>>,
    reflection: Interface,
}

#[derive(Serialize, Deserialize)]
struct Function<Text> {
    stage: Stage,
    role: Role,
    text: Text,
}

impl Translation {
    /// The MSL and the reflection as bytes, without source maps and dumps. They are the same on
    /// every machine.
    ///
    /// ```
    /// use bevel::{CompileOptions, LoadError, Stage, TranslateOptions, Translation};
    ///
    /// let shader = bevel::compile("void main() {}", Stage::Vertex, &CompileOptions::new())?;
    /// let translation = shader.translate(&TranslateOptions::new())?;
    /// let bytes = translation.save();
    /// assert_eq!(Translation::load(&bytes), Ok(translation));
    /// assert_eq!(Translation::load(&bytes[..60]), Err(LoadError::Damaged));
    /// # Ok::<(), bevel::Diagnostics>(())
    /// ```
    pub fn save(&self) -> Vec<u8> {
        let Self { stages, generated, reflection } = self;
        let [stages, generated] = [stages, generated].map(|all| all.iter().map(saved).collect());
        let json = serde_json::to_vec(&Saved { stages, generated, reflection });
        let json = json.expect("a translation is JSON");
        [MAGIC, &VERSION.to_le_bytes(), blake3::hash(&json).as_bytes(), &json].concat()
    }

    /// Reads what [`Self::save`] wrote. The check finds damage, and is no signature: keep the bytes
    /// where only trusted code can write.
    ///
    /// # Errors
    ///
    /// If the bytes are anything but a whole translation that this release understands.
    pub fn load(bytes: &[u8]) -> Result<Self, LoadError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(LoadError::Foreign)?;
        let (&version, rest) = rest.split_first_chunk().ok_or(LoadError::Damaged)?;
        if u32::from_le_bytes(version) != VERSION {
            return Err(LoadError::OtherRelease);
        }
        let (hash, json) = rest.split_first_chunk::<32>().ok_or(LoadError::Damaged)?;
        if blake3::hash(json) != *hash {
            return Err(LoadError::Damaged);
        }
        // A runtime that missed a field of a later release would draw wrongly.
        let mut is_understood = true;
        let mut reader = serde_json::Deserializer::from_slice(json);
        let read = serde_ignored::deserialize(&mut reader, |_| is_understood = false);
        let Saved::<String, Box<Reflection>> { stages, generated, reflection } =
            read.ok().filter(|_| is_understood).ok_or(LoadError::OtherRelease)?;
        let [stages, generated] =
            [stages, generated].map(|all| all.into_iter().map(loaded).collect());
        Ok(Self { stages, generated, reflection })
    }
}

fn saved(Msl { stage, role, text, source_map: _, changes: _, dump: _ }: &Msl) -> Function<&str> {
    Function { stage: *stage, role: *role, text }
}

fn loaded(Function { stage, role, text }: Function<String>) -> Msl {
    Msl { stage, role, text, source_map: Vec::new(), changes: Vec::new(), dump: None }
}
