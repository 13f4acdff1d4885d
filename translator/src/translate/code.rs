//! Takes one tree through the passes and the printer.

use bevel_ast::{Diagnostic, Module, Span};
use bevel_msl::{Locate, PrintOptions};
use bevel_tree_ops::plan::{FunctionIndex, Plan};
use bevel_tree_ops::{Hooks, Needs};

use super::{interface, key};

/// The MSL of a function, with what only lowering it can tell.
#[derive(Clone)]
pub(super) struct Code {
    pub text: String,
    pub needs: Needs,
    pub key: String,
}

/// What a caller can ask for to debug a shader or a pass.
#[derive(Default)]
pub(super) struct Watch<'a> {
    pub hooks: Hooks<'a>,
    pub locate: Option<Locate<'a>>,
    /// Gets the byte offset of each function and statement, with its span.
    pub mappings: Option<&'a mut Vec<(u32, Span)>>,
}

impl Code {
    pub fn new(text: String, needs: Needs, plan: &Plan) -> Self {
        let key = key::of(&text, &interface::compile_options(plan.target, &needs));
        Self { text, needs, key }
    }

    /// A [`Cache`](crate::Cache) relies on this being a function of its arguments alone.
    pub fn of(module: &mut Module, function: (&Plan, FunctionIndex)) -> Result<Self, Diagnostic> {
        Self::watched(module, function, Watch::default())
    }

    pub fn watched(
        module: &mut Module,
        (plan, index): (&Plan, FunctionIndex),
        Watch { mut hooks, locate, mappings }: Watch<'_>,
    ) -> Result<Self, Diagnostic> {
        let mut needs = bevel_tree_ops::lower(module, (plan, index), &mut hooks)?;
        let printing = PrintOptions {
            entry_point: plan[index].own_name.as_deref(),
            locate,
            mappings: mappings.is_some(),
            exact_math: needs.exact_math,
            no_contraction: needs.no_contraction,
        };
        let printed = bevel_msl::print(module, &printing)?;
        needs.exact_math |= printed.has_non_finite;
        if let Some(mappings) = mappings {
            *mappings = printed.mappings;
        }
        Ok(Self::new(printed.source, needs, plan))
    }
}
