//! The dialect that a source is compiled as.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Platform {
    MacOs,
    Ios,
}

impl FromStr for Platform {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "macos" => Ok(Self::MacOs),
            "ios" => Ok(Self::Ios),
            _ => Err(format!("`{text}` is not `macos` or `ios`")),
        }
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MacOs => "macOS",
            Self::Ios => "iOS",
        })
    }
}

/// An MSL version: major, minor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(pub u8, pub u8);

impl Version {
    /// Every version that the checker knows.
    pub const ALL: [Self; 9] = [
        Self(2, 0),
        Self(2, 1),
        Self(2, 2),
        Self(2, 3),
        Self(2, 4),
        Self(3, 0),
        Self(3, 1),
        Self(3, 2),
        Self(4, 0),
    ];
}

impl FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::ALL
            .into_iter()
            .find(|version| version.to_string() == text)
            .ok_or_else(|| format!("`{text}` is not an MSL version from 2.0 to 4.0"))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0, self.1)
    }
}

/// The default is MSL 2.3 on macOS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Target {
    pub version: Version,
    pub platform: Platform,
}

impl Target {
    pub const fn new(major: u8, minor: u8, platform: Platform) -> Self {
        Self { version: Version(major, minor), platform }
    }
}

impl Default for Target {
    fn default() -> Self {
        Self::new(2, 3, Platform::MacOs)
    }
}
