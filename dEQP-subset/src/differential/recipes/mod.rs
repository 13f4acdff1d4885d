//! Chooses inputs for each family of programs, inside the domain where GLSL defines the result.

mod engine;
mod operators;
mod textures;
mod uniform_blocks;

use std::sync::Arc;

use metal_sim::run::Topology;

pub use self::engine::Engine;
use super::recipe::{Geometry, Recipe};
use crate::browser::Record;

/// The recipe for a record, or why its results cannot be compared.
pub fn choose(record: &Record) -> Result<Arc<dyn Recipe>, &'static str> {
    let case = record.name.split_once('#').map_or("", |(_, case)| case);
    let parts: Vec<&str> = case.split('.').collect();
    let uses = |word: &str| record.sources().any(|(_, source)| source.contains(word));
    Ok(match parts[..] {
        _ if !record.name.starts_with("deqp/") => {
            Arc::new(Engine { points: uses("gl_PointCoord") })
        }
        ["builtin_variable", name] if name.starts_with("max_") || name.starts_with("min_") => {
            return Err("it shows a limit, which each implementation chooses");
        }
        ["builtin_variable", "pointcoord"] => Arc::new(Engine { points: true }),
        ["builtin_variable", "vertex_id"] => Arc::new(VertexIds),
        ["shaderop", _, operation, types, ..] => {
            Arc::new(operators::Operator::new(operation, types))
        }
        ["shaderop", "selection", types] => Arc::new(operators::Operator::new("selection", types)),
        ["common" | "pack_unpack", function, ..] => {
            Arc::new(operators::Function::new(function, uses("floatBitsToUint")))
        }
        ["precision", ..] => Arc::new(operators::Function::new("", uses("floatBitsToUint"))),
        ["texture_functions", function, variant] => {
            Arc::new(textures::Lookup::new(function, variant, record))
        }
        ["ubo", ..] => Arc::new(uniform_blocks::Comparisons::new(record)),
        _ => Arc::new(Plain {
            topology: match () {
                () if parts.contains(&"points") => Topology::Points,
                () if parts.contains(&"lines") => Topology::Lines,
                () => Topology::Triangles,
            },
            float_bits: uses("floatBitsToUint"),
        }),
    })
}

struct Plain {
    topology: Topology,
    float_bits: bool,
}

impl Recipe for Plain {
    fn topology(&self) -> Topology {
        self.topology
    }

    fn outputs_float_bits(&self) -> bool {
        self.float_bits
    }
}

/// Has no more vertices than the 24 colours that the program picks from.
struct VertexIds;

impl Recipe for VertexIds {
    fn geometry(&self) -> Geometry {
        Geometry::Cells { width: 4, height: 2 }
    }
}
