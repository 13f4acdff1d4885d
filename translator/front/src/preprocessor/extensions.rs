//! Which extensions are enabled where.

use bevel_ast::Span;
use bevel_builtins::ExtensionSet;

/// What the `#extension` directives so far have said.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExtensionState {
    /// With `require`, `enable` or `warn`.
    pub enabled: ExtensionSet,
    /// Those of `enabled` whose use draws a warning.
    pub warned: ExtensionSet,
}

/// The [`ExtensionState`] at each place in the source.
#[derive(Clone, Debug, Default)]
pub struct Extensions {
    /// Those that `#extension` could enable in this shader.
    pub available: ExtensionSet,
    /// Those that a directive enabled at any point.
    pub ever_enabled: ExtensionSet,
    /// The state from each offset on, in order of offset.
    changes: Vec<(u32, ExtensionState)>,
}

impl Extensions {
    pub fn at(&self, span: Span) -> ExtensionState {
        let before = self.changes.partition_point(|&(offset, _)| offset <= span.start);
        self.changes[..before].last().map(|&(_, state)| state).unwrap_or_default()
    }
}
