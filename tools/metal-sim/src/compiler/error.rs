//! Why a source was rejected, and why the compiler could not say.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// A rule of Metal that a source breaks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    /// The physical line, from 1, whatever `#line` says.
    pub line: u32,
    pub message: String,
}

/// The verdict on a source that Metal would not compile. It has at least one diagnostic.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub struct Rejection {
    pub diagnostics: Vec<Diagnostic>,
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for Diagnostic { line, message } in &self.diagnostics {
            write!(f, "{separator}line {line}: {message}")?;
            separator = "\n";
        }
        Ok(())
    }
}

/// A failure of the tools, which says nothing about any source.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot run `{program}`: {source}; install clang-19, or name it in METAL_SIM_CLANG")]
    ClangMissing { program: String, source: std::io::Error },
    #[error("clang failed:\n{0}")]
    Clang(String),
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: std::io::Error },
    #[error("cannot load compiled code: {0}")]
    Load(#[from] libloading::Error),
}

pub trait AtPath<T> {
    /// Names the file that an I/O error is about.
    fn at(self, path: &Path) -> Result<T, Error>;
}

impl<T> AtPath<T> for std::io::Result<T> {
    fn at(self, path: &Path) -> Result<T, Error> {
        self.map_err(|source| Error::Io { path: path.to_owned(), source })
    }
}
