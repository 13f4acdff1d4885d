//! A limits file, which changes the limits that it names and leaves the others to the target.

use std::collections::BTreeMap;

use bevel_builtins::{ExtensionSet, Limit};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Limits;
use super::names::Meaning;
use crate::options::named::check_extension_name;

pub(super) const EXTENSIONS: &str = "extensions";

const MOST_VARYING_VECTORS: i32 = 31;

type Fields = BTreeMap<String, Value>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Fields", into = "Fields")]
pub(in crate::options) struct LimitChanges {
    written: Fields,
    /// A later value of a limit wins.
    values: Vec<(Limit, i32)>,
    /// Those of them that were set one by one, after what is written.
    singly: Vec<(Limit, i32)>,
    extensions: Option<ExtensionSet>,
}

impl LimitChanges {
    pub fn applied_to(&self, mut limits: Limits) -> Limits {
        // A file that asks for more varying vectors means their components too, as far as Metal goes.
        if let Some(&(_, vectors)) = self.values.iter().rfind(|it| it.0 == Limit::MaxVaryingVectors)
        {
            for limit in [Limit::MaxVertexOutputComponents, Limit::MaxFragmentInputComponents] {
                limits.0[limit] = limits.0[limit].max(vectors.min(MOST_VARYING_VECTORS) * 4);
            }
        }
        self.values.iter().for_each(|&(limit, value)| limits.0[limit] = value);
        Limits(limits.0, self.extensions.unwrap_or(limits.1))
    }

    /// It needs no code for JSON, which a small library leaves out.
    pub fn set(&mut self, name: &str, value: i32) -> Result<(), String> {
        let (limit, each) = match Meaning::of(name).map_err(|error| error.to_string())? {
            Meaning::Limit(limit) => (limit, 1),
            Meaning::Components(vectors) => (vectors, 4),
            Meaning::List([None, Some(greatest)]) => (*greatest, 1),
            Meaning::List(_) => {
                return Err(format!("`{name}` has a name for each axis, ending in `_X`"));
            }
            Meaning::Nothing => return Ok(()),
        };
        check_sign(name, value.into())?;
        for list in [&mut self.values, &mut self.singly] {
            list.retain(|it| it.0 != limit);
            list.push((limit, value / each));
        }
        Ok(())
    }

    fn add(&mut self, name: &str, value: &Value) -> Result<(), String> {
        match Meaning::of(name).map_err(|error| error.to_string())? {
            Meaning::Limit(limit) => self.values.push((limit, number(name, value)?)),
            // The limit's own name counts for more.
            Meaning::Components(vectors) => {
                self.values.insert(0, (vectors, number(name, value)? / 4))
            }
            Meaning::List(limits) => {
                let values = value.as_array().filter(|values| values.len() == limits.len());
                let wrong = || format!("`{name}` must be a list of {} numbers", limits.len());
                for (limit, value) in limits.iter().zip(values.ok_or_else(wrong)?) {
                    if let Some(limit) = *limit {
                        self.values.insert(0, (limit, number(name, value)?));
                    }
                }
            }
            Meaning::Nothing => {}
        }
        Ok(())
    }
}

/// GL has limits of 64 bits, which `glGetIntegerv` clamps as this does.
fn number(name: &str, value: &Value) -> Result<i32, String> {
    // A point size need not be whole, and is rounded down.
    match value.as_f64().filter(|number| number.fract() == 0.0 || name.ends_with("_RANGE")) {
        None => Err(format!("`{name}` must be a whole number, not {value}")),
        Some(number) => check_sign(name, number).map(|()| number as i32),
    }
}

fn check_sign(name: &str, value: f64) -> Result<(), String> {
    if value < 0.0 && name.contains("MAX_") {
        Err(format!("`{name}` cannot be negative"))
    } else {
        Ok(())
    }
}

fn extensions(list: &Value) -> Result<ExtensionSet, String> {
    let wrong = || format!("`{EXTENSIONS}` must be a list of names");
    list.as_array().ok_or_else(wrong)?.iter().try_fold(ExtensionSet::EMPTY, |set, name| {
        let name = name.as_str().ok_or_else(wrong)?;
        check_extension_name(name)?;
        Ok(set.union(ExtensionSet::enabled_by(name).unwrap_or_default()))
    })
}

impl TryFrom<Fields> for LimitChanges {
    type Error = String;

    fn try_from(written: Fields) -> Result<Self, String> {
        let mut changes = Self::default();
        for (name, value) in &written {
            match name.as_str() {
                EXTENSIONS => changes.extensions = Some(extensions(value)?),
                _ => changes.add(name, value)?,
            }
        }
        Ok(Self { written, ..changes })
    }
}

impl From<LimitChanges> for Fields {
    fn from(changes: LimitChanges) -> Self {
        let mut fields = changes.written;
        fields.extend(
            changes.singly.iter().map(|&(limit, value)| (limit.name().into(), value.into())),
        );
        fields
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn setting_a_limit_again_leaves_nothing_of_its_last_value() {
        let after = |values: &[i32]| {
            let mut changes = LimitChanges::default();
            values.iter().for_each(|&value| changes.set("MAX_DRAW_BUFFERS", value).unwrap());
            changes
        };
        assert_eq!(after(&[2, 8, 4]), after(&[4]));
    }
}
