//! Clang's verdicts and libraries, stored by content. Files appear whole, by renaming, so any
//! number of processes can share the directory.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::compiler::cost::Cost;
use crate::compiler::error::{AtPath, Error, Rejection};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Outcome {
    Rejected(Rejection),
    Accepted,
    /// Accepted, and compiled into the library of this name.
    Built(String),
    /// Accepted, and its first entry point costs this.
    Counted(Cost),
}

/// The name of a source in the cache and in a library's symbols.
pub fn key(hash: blake3::Hash) -> String {
    hash.to_hex()[..32].to_owned()
}

pub struct Cache {
    directory: PathBuf,
}

impl Cache {
    /// Opens the part of the cache that belongs to one compiler and stand-in library.
    pub fn open(identity: blake3::Hash) -> Result<Self, Error> {
        let default = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/metal-sim");
        let root = std::env::var_os("METAL_SIM_CACHE").unwrap_or_else(|| default.into());
        let directory = Path::new(&root).join(key(identity));
        for part in ["outcomes", "libraries"] {
            fs::create_dir_all(directory.join(part)).at(&directory)?;
        }
        let directory = directory.canonicalize().at(&directory)?;
        Ok(Self { directory })
    }

    pub fn directory(&self) -> &Path {
        &self.directory
    }

    pub fn library(&self, name: &str) -> PathBuf {
        self.directory.join("libraries").join(name).with_extension("so")
    }

    fn outcome(&self, key: &str) -> PathBuf {
        self.directory.join("outcomes").join(key)
    }

    pub fn get(&self, key: &str) -> Option<Outcome> {
        match serde_json::from_slice(&fs::read(self.outcome(key)).ok()?).ok()? {
            Outcome::Built(name) if !self.library(&name).exists() => None,
            outcome => Some(outcome),
        }
    }

    pub fn put(&self, key: &str, outcome: &Outcome) -> Result<(), Error> {
        let path = self.outcome(key);
        let mut file = tempfile::NamedTempFile::new_in(&self.directory).at(&path)?;
        let text = serde_json::to_vec(outcome).expect("an outcome is plain data");
        file.write_all(&text).at(&path)?;
        file.persist(&path).map_err(|failure| failure.error).at(&path)?;
        Ok(())
    }
}
