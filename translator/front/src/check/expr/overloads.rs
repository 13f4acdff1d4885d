//! Calls that match no overload exactly: implicit conversions, or else the error.

use bevel_ast::{Code, Diagnostic, ExprId, FunctionId, Length, TypeId, sort_by_number};
use bevel_builtins::{
    ArgumentType, Dialect, FunctionName, NoOverload, Overload, Role, Scalar, Stage, Unavailable,
    Version, built,
};

use super::Builder;
use super::conversions::widens;
use crate::check::Identifier;

const MAX_LISTED: usize = 6;

#[derive(Clone, Copy)]
pub(super) enum Callee {
    Own(FunctionId),
    Builtin(Overload),
}

#[derive(Clone, Copy)]
pub(super) struct Parameter {
    pub ty: TypeId,
    pub is_read: bool,
    pub is_written: bool,
}

struct Candidate {
    callee: Callee,
    parameters: Vec<Parameter>,
}

fn takes_converted(parameters: impl ExactSizeIterator<Item = Parameter>, given: &[TypeId]) -> bool {
    let converts = |(parameter, &ty): (Parameter, &TypeId)| {
        ty == parameter.ty
            || (!parameter.is_read || widens(ty, parameter.ty))
                && (!parameter.is_written || widens(parameter.ty, ty))
    };
    parameters.len() == given.len() && parameters.zip(given).all(converts)
}

impl Candidate {
    fn has_types_of(&self, parameters: &[Parameter]) -> bool {
        self.parameters.iter().map(|it| it.ty).eq(parameters.iter().map(|it| it.ty))
    }

    fn exactness(&self, given: &[TypeId]) -> impl Iterator<Item = bool> {
        self.parameters.iter().zip(given).map(|(parameter, &ty)| parameter.ty == ty)
    }

    /// Exact wherever `other` is, and somewhere else too.
    fn beats(&self, other: &Self, given: &[TypeId]) -> bool {
        let pairs = || self.exactness(given).zip(other.exactness(given));
        pairs().all(|(own, others)| own >= others) && pairs().any(|(own, others)| own != others)
    }

    /// How far the arguments are from the parameters, for listing the likeliest first.
    fn distance(&self, given: &[TypeId]) -> usize {
        let gap = |(parameter, &ty): (&Parameter, &TypeId)| match parameter.ty {
            wanted if wanted == ty => 0,
            wanted if widens(ty, wanted) => 1,
            wanted if is_easily_converted(ty, wanted) => 2,
            wanted if wanted.with_scalar(Scalar::Float) == ty.with_scalar(Scalar::Float) => 3,
            _ => 4,
        };
        let gaps: usize = self.parameters.iter().zip(given).map(gap).sum();
        gaps + 5 * self.parameters.len().abs_diff(given.len())
    }
}

/// Whether a constructor makes one of the other and loses nothing.
fn is_easily_converted(from: TypeId, to: TypeId) -> bool {
    widens(from, to) || from.is_scalar() && to.is_vector() && from.scalar() == to.scalar()
}

impl Builder<'_> {
    /// The one best overload and its converted arguments. If there is none, it reports why.
    ///
    /// An `out` argument keeps its own type: the value is converted when it is written back.
    #[cold]
    pub(super) fn resolve_inexactly(
        &mut self,
        name: Identifier,
        latest: Option<FunctionId>,
        builtin: Option<FunctionName>,
        arguments: &[ExprId],
    ) -> Option<(Callee, Vec<ExprId>)> {
        if self.any_invalid(arguments) || self.is_full() {
            return None;
        }
        let given: Vec<_> = arguments.iter().map(|&argument| self.module[argument].ty).collect();
        let mut candidates = self.candidates(latest, builtin, Some(&given), self.dialect());
        let is_valid = self.has_conversions() && !candidates.is_empty();
        if built::GLES && !is_valid {
            candidates = self.forgivable_candidates(builtin, &given, candidates);
        }
        if !is_valid && (!self.is_lenient() || candidates.is_empty()) {
            let all = self.candidates(latest, builtin, None, self.dialect());
            let mut error = match builtin.and_then(|it| self.unavailability(it, arguments)) {
                _ if all.iter().flat_map(|c| &c.parameters).any(|p| p.ty == TypeId::ERROR) => {
                    self.note_repeated_error();
                    return None;
                }
                Some(why) if latest.is_none() => self.unavailable_call(name, why, &given),
                _ => self.no_overload(name, all, arguments, &given),
            };
            if !candidates.is_empty() {
                self.leniency.offer(&mut error);
            }
            self.report(error);
            return None;
        }
        let best = candidates.iter().reduce(|a, b| if b.beats(a, &given) { b } else { a })?;
        if candidates.iter().filter(|other| !best.beats(other, &given)).count() > 1 {
            let message = format!("the call `{}` is ambiguous", self.spell_call(name, &given));
            let error = Diagnostic::error(Code::AmbiguousCall, name.span, message);
            self.report(self.with_candidates(error, &candidates));
            return None;
        }
        let converted = best.parameters.iter().zip(arguments).map(|(parameter, &argument)| {
            let ty = self.module[argument].ty;
            if parameter.is_written && parameter.ty != ty {
                self.note_conversion(parameter.ty, ty, self.span_of(argument));
            }
            let is_kept = parameter.is_written || parameter.ty == ty;
            if is_kept { Some(argument) } else { self.convert(argument, parameter.ty) }
        });
        Some((best.callee, converted.collect::<Option<_>>()?))
    }

    /// What a lenient shader may call: the `converting` overloads of its own dialect, or those of
    /// a neighbour.
    fn forgivable_candidates(
        &mut self,
        builtin: Option<FunctionName>,
        given: &[TypeId],
        converting: Vec<Candidate>,
    ) -> Vec<Candidate> {
        let home = builtin.and_then(|function| self.home_of_vertex_lookup(function));
        let mut borrowed =
            self.neighbours().chain(home).map(|it| self.candidates(None, builtin, Some(given), it));
        if converting.is_empty() {
            return borrowed.find(|found| !found.is_empty()).unwrap_or_default();
        }
        let exact = borrowed.flatten().find(|it| it.exactness(given).all(|is_exact| is_exact));
        // `abs(1)` is a float before desktop GLSL 1.30 and an integer since, so only that can tell.
        match (exact, self.desktop_version) {
            (None, _) | (_, Some(..130)) => converting,
            (Some(exact), Some(_)) => vec![exact],
            (Some(_), None) => Vec::new(),
        }
    }

    /// The overloads that can take arguments of the `given` types, or else all of them.
    fn candidates(
        &mut self,
        latest: Option<FunctionId>,
        builtin: Option<FunctionName>,
        given: Option<&[TypeId]>,
        dialect: Dialect,
    ) -> Vec<Candidate> {
        let own = (latest.into_iter().flat_map(|latest| self.overloads(latest)))
            .filter(|&id| given.is_none_or(|given| takes_converted(self.parameters_of(id), given)))
            .map(|id| Candidate {
                callee: Callee::Own(id),
                parameters: self.parameters_of(id).collect(),
            });
        let mut candidates: Vec<_> = own.collect();
        candidates.reverse();
        let overloads = builtin.map(FunctionName::overloads).unwrap_or_default();
        let own_count = candidates.len();
        for overload in overloads.into_iter().filter(|overload| overload.is_available(dialect)) {
            if self.is_too_new(&overload) {
                continue;
            }
            let parameters = overload.parameters().iter().map(|parameter| Parameter {
                ty: match parameter.ty {
                    ArgumentType::Basic(basic) => TypeId::basic(basic),
                    _ => self.module.types.array(TypeId::vector(Scalar::Int, 2), Length::Fixed(4)),
                },
                is_read: parameter.role != Role::Out,
                is_written: matches!(parameter.role, Role::Out | Role::AtomicMemory),
            });
            let parameters: Vec<_> = parameters.collect();
            let is_replaced =
                candidates[..own_count].iter().any(|own| own.has_types_of(&parameters));
            if !is_replaced
                && given.is_none_or(|given| takes_converted(parameters.iter().copied(), given))
            {
                candidates.push(Candidate { callee: Callee::Builtin(overload), parameters });
            }
        }
        candidates
    }

    /// Why the shader lacks the overload for these arguments, or the whole function.
    fn unavailability(&self, builtin: FunctionName, arguments: &[ExprId]) -> Option<Unavailable> {
        match self.exact_builtin(builtin, arguments) {
            Err(NoOverload::Unavailable(why)) => Some(why),
            _ if builtin.is_visible(self.dialect()) => None,
            _ => builtin.overloads().first()?.availability.check(self.dialect()).err(),
        }
    }

    fn unavailable_call(&self, name: Identifier, why: Unavailable, given: &[TypeId]) -> Diagnostic {
        let text = self.text(name.symbol);
        let is_visible = FunctionName::find(text).is_some_and(|f| f.is_visible(why.dialect));
        let subject = if is_visible { self.spell_call(name, given) } else { text.into() };
        let mut error = self.unavailable_error(&format!("`{subject}`"), name.span, why);
        let is_in_float = |ty: &TypeId| ty.with_scalar(Scalar::Float) == *ty;
        if let Some(other) = self.spelling_in_this_version(text, given) {
            let number = self.version.number();
            error = error.with_help(format!("version {number} calls it `{other}`"));
        } else if is_visible && self.version == Version::Es100 && !given.iter().all(is_in_float) {
            error = error.with_help("in version 100 it takes floats only");
        }
        error
    }

    /// The name that this version has for a texture lookup of the other.
    fn spelling_in_this_version(&self, name: &str, given: &[TypeId]) -> Option<String> {
        let rest = name.strip_prefix("texture")?;
        let other = if self.version == Version::Es100 {
            let shape = given.first()?.sampler()?.dimension.suffix().replace("ExternalOES", "2D");
            let is_core = !rest.contains("Grad") && self.stage == Stage::Vertex;
            let suffix = if is_core || matches!(rest, "" | "Proj") { "" } else { "EXT" };
            format!("texture{shape}{rest}{suffix}")
        } else {
            let rest = ["2D", "3D", "Cube"].iter().find_map(|shape| rest.strip_prefix(shape))?;
            format!("texture{}", rest.trim_end_matches("EXT"))
        };
        FunctionName::find(&other).map(|_| other)
    }

    fn no_overload(
        &self,
        name: Identifier,
        mut candidates: Vec<Candidate>,
        arguments: &[ExprId],
        given: &[TypeId],
    ) -> Diagnostic {
        sort_by_number(&mut candidates, |candidate| candidate.distance(given) as u64);
        let message = format!("no function matches `{}`", self.spell_call(name, given));
        let mut error = Diagnostic::error(Code::NoMatchingOverload, name.span, message);
        if let Some(nearest) = candidates.first().filter(|c| c.parameters.len() == given.len()) {
            let pairs = nearest.parameters.iter().zip(arguments);
            let mut odd = pairs.filter(|&(p, &argument)| p.ty != self.module[argument].ty);
            if let Some((parameter, &argument)) = odd.next() {
                error = self.with_type_label(error, argument);
                if !parameter.is_written
                    && (candidates.len() == 1
                        || is_easily_converted(self.module[argument].ty, parameter.ty))
                {
                    error = self.with_conversion_help(error, argument, parameter.ty);
                }
            }
        }
        self.with_candidates(error, &candidates)
    }

    fn with_candidates(&self, mut error: Diagnostic, candidates: &[Candidate]) -> Diagnostic {
        let heading =
            if candidates.len() == 1 { "it is declared as" } else { "the candidates are" };
        let mut listed = format!("{heading}:");
        for candidate in candidates.iter().take(MAX_LISTED) {
            listed += "\n    ";
            listed += &self.spell_candidate(candidate);
        }
        if candidates.len() > MAX_LISTED {
            listed += &format!("\n    and {} more", candidates.len() - MAX_LISTED);
        }
        if let [Candidate { callee: Callee::Own(function), .. }] = candidates {
            error = error.with_label(self.module[*function].span, "declared here");
        }
        error.with_help(listed)
    }

    fn spell_candidate(&self, candidate: &Candidate) -> String {
        let function = match candidate.callee {
            Callee::Builtin(overload) => return overload.to_string(),
            Callee::Own(function) => &self.module[function],
        };
        let spell = |parameter: &Parameter| match (parameter.is_read, parameter.is_written) {
            (_, false) => self.describe(parameter.ty),
            (true, true) => format!("inout {}", self.describe(parameter.ty)),
            (false, true) => format!("out {}", self.describe(parameter.ty)),
        };
        let parameters: Vec<_> = candidate.parameters.iter().map(spell).collect();
        let name = function.name.source.map_or(function.name.prefix(), |symbol| self.text(symbol));
        format!("{} {name}({})", self.describe(function.result), parameters.join(", "))
    }

    fn spell_call(&self, name: Identifier, given: &[TypeId]) -> String {
        let types: Vec<_> = given.iter().map(|&ty| self.describe(ty)).collect();
        format!("{}({})", self.text(name.symbol), types.join(", "))
    }
}
