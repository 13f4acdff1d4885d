//! `#extension`, and which extensions are enabled where.

use bevel_ast::{Code, Diagnostic, Severity, Span, sort_by_number};
use bevel_builtins::{Extension, ExtensionSet, Version, unsupported_extension};

use super::lenient::BUILT_IN_EXTENSIONS;
use super::version::version_name;
use super::{Fallible, Preprocessor, fail, shortened};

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

    /// Included files are read out of the order of their offsets.
    pub(super) fn finish(&mut self) {
        sort_by_number(&mut self.changes, |&(offset, _)| offset.into());
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Behavior {
    Require,
    Enable,
    Warn,
    Disable,
}

impl ExtensionState {
    fn set(&mut self, extension: Extension, behavior: Behavior) {
        let put =
            |set: ExtensionSet, on| if on { set.with(extension) } else { set.without(extension) };
        self.enabled = put(self.enabled, behavior != Behavior::Disable);
        self.warned = put(self.warned, behavior == Behavior::Warn);
    }
}

impl Preprocessor<'_> {
    pub(super) fn available_extensions(&self) -> ExtensionSet {
        let existing = ExtensionSet::existing_in(self.output.version);
        let mut offered = self.options.extensions.intersection(existing);
        if !self.options.spec.is_vulkan() {
            offered = offered.difference(ExtensionSet::VULKAN);
        }
        let include = Extension::GoogleIncludeDirective;
        if self.can_include() { offered.with(include) } else { offered.without(include) }
    }

    pub(super) fn extension(&mut self, directive: Span) -> Fallible {
        let (name, span, behavior) = self.name_and_behavior(directive)?;
        self.check_extension_comes_first(directive, behavior);
        let available = self.output.extensions.available;
        let affected = match Extension::from_name(&name).filter(|&e| available.contains(e)) {
            // The pack stands for a line for each of its extensions.
            Some(pack @ Extension::AndroidExtensionPackEs31a) => pack.implies().with(pack),
            Some(extension) if behavior == Behavior::Disable => ExtensionSet::EMPTY.with(extension),
            Some(extension) => extension.implies().with(extension),
            None if name != "all" => return self.unavailable_extension(&name, span, behavior),
            None if matches!(behavior, Behavior::Warn | Behavior::Disable) => available,
            None => return fail(Code::MalformedDirective, span, "`all` takes `warn` or `disable`"),
        };
        self.set_extensions(affected, behavior);
        Ok(())
    }

    /// Those that this version lacks are passed over, so that one list serves shaders of any.
    pub(super) fn enable_from_options(&mut self) {
        let enabled = self.options.enabled.intersection(self.output.extensions.available);
        if !enabled.is_empty() {
            self.set_extensions(enabled, Behavior::Enable);
        }
    }

    fn set_extensions(&mut self, affected: ExtensionSet, behavior: Behavior) {
        affected.iter().for_each(|extension| self.extension_state.set(extension, behavior));
        let extensions = &mut self.output.extensions;
        extensions.ever_enabled = extensions.ever_enabled.union(self.extension_state.enabled);
        self.note_extension_state();
    }

    /// Records the state from where the lexer stands.
    pub(super) fn note_extension_state(&mut self) {
        self.output.extensions.changes.push((self.lexer.span().end, self.extension_state));
    }

    fn name_and_behavior(&mut self, directive: Span) -> Fallible<(String, Span, Behavior)> {
        let (name, span) = (self.lexer.word().to_owned(), self.lexer.span());
        let is_name = name.starts_with(|first: char| !first.is_ascii_digit());
        if !is_name || self.lexer.at_end_of_line() || !self.lexer.eat(':') {
            let message = "expected `#extension NAME : BEHAVIOR`, with a behavior such as `enable`";
            return fail(Code::MalformedDirective, directive.to(span), message);
        }
        let behavior = match self.lexer.word() {
            "require" => Behavior::Require,
            "enable" => Behavior::Enable,
            "warn" => Behavior::Warn,
            "disable" => Behavior::Disable,
            _ => {
                let message = "expected `require`, `enable`, `warn` or `disable`";
                return fail(Code::MalformedDirective, self.lexer.span(), message);
            }
        };
        self.end_directive("#extension");
        Ok((name, span, behavior))
    }

    fn check_extension_comes_first(&mut self, span: Span, behavior: Behavior) {
        // Vulkan's compilers let a header enable what it needs.
        let is_checked = !self.options.spec.is_vulkan();
        let Some(first) = self.first_own_token().filter(|_| is_checked) else { return };
        let message = "`#extension` must come before any code";
        let browsers_accept =
            self.output.version == Version::Es100 && behavior != Behavior::Disable;
        let diagnostic = match (browsers_accept, self.options.spec.is_webgl()) {
            (true, true) => Diagnostic::warning(Code::MisplacedExtension, span, message),
            (true, false) => Diagnostic::error(Code::MisplacedExtension, span, message)
                .with_help("move it up; under the WebGL specs this is only a warning"),
            _ => Diagnostic::error(Code::MisplacedExtension, span, message).with_help("move it up"),
        };
        let diagnostic = diagnostic.with_label(first, "the code begins here");
        if behavior == Behavior::Disable || diagnostic.severity == Severity::Warning {
            self.report(diagnostic);
        } else {
            self.forgive(diagnostic);
        }
    }

    #[cold]
    fn unavailable_extension(&mut self, name: &str, span: Span, behavior: Behavior) -> Fallible {
        let message = format!("the extension {} is not available", shortened(name, 80));
        let make =
            if behavior == Behavior::Require { Diagnostic::error } else { Diagnostic::warning };
        let mut diagnostic = make(Code::UnavailableExtension, span, message);
        if self.has_room_to_report() {
            diagnostic.help.extend(self.why_unavailable(name));
        }
        if behavior == Behavior::Require && BUILT_IN_EXTENSIONS.contains(&name) {
            return self.forgive_or_stop(diagnostic);
        } else if behavior == Behavior::Require {
            return Err(diagnostic.into());
        }
        self.report(diagnostic);
        Ok(())
    }

    fn why_unavailable(&self, name: &str) -> Option<String> {
        let version = self.output.version;
        let Some(extension) = Extension::from_name(name) else {
            return unsupported_extension(name).map(str::to_owned).or_else(|| misspelling(name));
        };
        let version_name = version_name(version);
        Some(match extension {
            _ if ExtensionSet::VULKAN.contains(extension) => "`--spec vulkan` has it".into(),
            _ if extension.exists_in(version) && self.options.spec.is_webgl() => {
                "WebGL has only the extensions that the caller enables; the `gles` spec has all"
                    .into()
            }
            Extension::GoogleIncludeDirective => "it needs an include resolver".into(),
            _ if extension.exists_in(version) => "the caller has not made it available".into(),
            _ if extension.core_since().is_some_and(|since| since <= version) => {
                format!("{version_name} has its features built in, so remove this line")
            }
            _ => format!("it does not apply to {version_name}"),
        })
    }
}

fn misspelling(name: &str) -> Option<String> {
    let (name, prefixed) = (shortened(name, 80), format!("GL_{name}"));
    let mut known = Extension::ALL.iter().map(|extension| extension.name());
    let meant =
        known.find(|&known| known == prefixed || strsim::osa_distance(&name, known) <= 2)?;
    Some(format!("did you mean `{meant}`?"))
}
