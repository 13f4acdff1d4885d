//! Calls to built-in functions, and what their parameters ask besides a type.

use std::ops::RangeInclusive;

use bevel_ast::{
    Code, Diagnostic, ExprId, ExprKind, Features, ImageFormat, Length, Memory, Span, Storage,
    StructKind, TypeId,
};
use bevel_builtins::{
    ArgumentType, BuiltinFunction, ExtensionSet, FunctionName, Limit, NoOverload, Numeric,
    Overload, PlainCall, Precision, ResultPrecision, Role, Scalar, Version,
};

use super::Builder;
use crate::fold::{self, Operand, Value};

/// No built-in function has more parameters.
const MAX_ARGUMENTS: usize = 8;

/// Nor has any more that are all plain values.
const MAX_PLAIN_ARGUMENTS: usize = 4;

impl Builder<'_> {
    /// The commonest calls: to a core function of numeric values, not all of them constant.
    #[inline(always)]
    pub(super) fn call_plain_builtin(
        &mut self,
        name: FunctionName,
        arguments: &[ExprId],
        span: Span,
    ) -> Option<ExprId> {
        let mut shapes = [Numeric::vector(Scalar::Float, 1); MAX_PLAIN_ARGUMENTS];
        let (shapes, mut features) = (shapes.get_mut(..arguments.len())?, Features::empty());
        for (shape, &argument) in shapes.iter_mut().zip(arguments) {
            *shape = self.module[argument].ty.numeric()?;
            features |= self.module[argument].features;
        }
        // Desktop GLSL has fewer overloads.
        if self.desktop_version.is_some()
            || self.may_be_write_only(features)
            || self.are_constant(arguments)
        {
            return None;
        }
        let PlainCall { function, result, precision } =
            name.resolve_plain(self.dialect(), shapes)?;
        let precision = self.result_precision(precision, arguments);
        let arguments = self.module.expr_lists.add_list(arguments);
        Some(self.node(ExprKind::Builtin(function, arguments), TypeId::of(result), precision, span))
    }

    pub(super) fn exact_builtin(
        &self,
        name: FunctionName,
        arguments: &[ExprId],
    ) -> Result<Overload, NoOverload> {
        let mut types = [ArgumentType::Other; MAX_ARGUMENTS];
        let types = types.get_mut(..arguments.len()).ok_or(NoOverload::Mismatch)?;
        let offsets = Some((TypeId::vector(Scalar::Int, 2), Length::Fixed(4)));
        for (slot, &argument) in types.iter_mut().zip(arguments) {
            let ty = self.module[argument].ty;
            *slot = match ty.as_basic() {
                Some(basic) => ArgumentType::Basic(basic),
                None if self.module.types.as_array(ty) == offsets => ArgumentType::Offsets,
                None => ArgumentType::Other,
            };
        }
        name.resolve(self.dialect(), types)
    }

    pub(super) fn call_builtin(
        &mut self,
        overload: &Overload,
        arguments: &[ExprId],
        span: Span,
    ) -> ExprId {
        if !overload.availability.has_stage(self.stage) {
            self.forgive_stage(overload, span);
        } else if !overload.availability.is_core_in(self.version) {
            self.is_available(&format!("`{}`", overload.name), span, overload.availability);
        }
        if self.spec.is_vulkan() && overload.function == BuiltinFunction::MemoryBarrierAtomicCounter
        {
            self.not_in_vulkan("atomic counters", "remove this call", span);
        }
        for (parameter, &argument) in overload.parameters().iter().zip(arguments) {
            match parameter.role {
                Role::Value => self.read(argument),
                role => self.check_role(overload, role, argument),
            }
        }
        let ty = TypeId::basic(overload.result);
        let precision = self.result_precision(overload.precision, arguments);
        if let Some(value) = self.fold_builtin(overload.function, arguments, ty) {
            return self.constant(value.bits(), ty, precision, span);
        }
        let arguments = self.module.expr_lists.add_list(arguments);
        self.any_node(ExprKind::Builtin(overload.function, arguments), ty, precision, span)
    }

    #[inline(always)]
    fn result_precision(&self, rule: ResultPrecision, arguments: &[ExprId]) -> Precision {
        match rule {
            ResultPrecision::None => Precision::None,
            ResultPrecision::Fixed(precision) => precision,
            ResultPrecision::Arguments(mask) => {
                let mut highest = Precision::None;
                for (at, &argument) in arguments.iter().enumerate() {
                    if mask & 1 << at != 0 {
                        highest = highest.max(self.module[argument].precision);
                    }
                }
                highest
            }
        }
    }

    #[inline]
    fn fold_builtin(
        &self,
        function: BuiltinFunction,
        arguments: &[ExprId],
        result: TypeId,
    ) -> Option<Value> {
        if !self.are_constant(arguments) {
            return None;
        }
        let mut operands = [Operand::NONE; MAX_ARGUMENTS];
        for (slot, &argument) in operands.iter_mut().zip(arguments) {
            *slot = self.operand(argument)?;
        }
        fold::builtin(function, &operands[..arguments.len()], result.numeric()?)
    }

    fn check_role(&mut self, overload: &Overload, role: Role, argument: ExprId) {
        let name = overload.name;
        let texel = [Limit::MinProgramTexelOffset, Limit::MaxProgramTexelOffset];
        let [least, most] = texel.map(|limit| self.limits[limit]);
        // Outside the limits on gathers the offset is undefined, but no error.
        let anything = i32::MIN..=i32::MAX;
        match role {
            Role::GatherOffset if self.has_dynamic_gather_offsets() => self.read(argument),
            Role::Value => self.read(argument),
            Role::Out => drop(self.write(argument)),
            Role::AtomicMemory => self.check_atomic_memory(name, argument),
            Role::Interpolant => self.check_interpolant(name, argument),
            Role::TexelOffset => self.check_constant(name, "offset", argument, least..=most),
            Role::GatherOffset => self.check_constant(name, "offset", argument, anything),
            Role::GatherOffsets => self.check_constant(name, "offsets", argument, anything),
            Role::Component => self.check_constant(name, "component", argument, 0..=3),
            Role::Image { reads, writes } => {
                let is_allowed = (!reads || self.forbid(Memory::WRITEONLY, argument))
                    && (!writes || self.forbid(Memory::READONLY, argument));
                if is_allowed && matches!(overload.function, BuiltinFunction::ImageAtomic(_)) {
                    self.check_atomic_format(name, argument);
                }
            }
        }
    }

    fn has_dynamic_gather_offsets(&self) -> bool {
        self.version >= Version::Es320
            || self.dialect().extensions.intersects(ExtensionSet::GPU_SHADER5)
    }

    fn check_constant(&mut self, name: &str, what: &str, id: ExprId, range: RangeInclusive<i32>) {
        let problem = match self.module.constant_value(id) {
            None => "must be a constant expression".into(),
            Some(bits) if bits.iter().all(|&value| range.contains(&(value as i32))) => return,
            Some(_) => format!("must lie between {} and {}", range.start(), range.end()),
        };
        let message = format!("the {what} of `{name}` {problem}");
        self.error(Code::InvalidArgument, self.module[id].span, message);
    }

    fn check_atomic_memory(&mut self, name: &str, argument: ExprId) {
        let storage = self.module.root_variable(argument).map(|id| self.module[id].storage);
        if !matches!(storage, Some(Storage::Buffer | Storage::Shared)) {
            let message = format!("`{name}` works only on buffer and `shared` variables");
            self.error(Code::InvalidArgument, self.module[argument].span, message);
        } else if self.write(argument) {
            self.read(argument);
        }
    }

    fn check_atomic_format(&mut self, name: &str, image: ExprId) {
        use ImageFormat::{R32f, R32i, R32ui};
        let Some(variable) = self.module.root_variable(image) else { return };
        // A parameter has no format.
        if matches!(
            self.module[variable].qualifiers.layout.format,
            None | Some(R32f | R32i | R32ui)
        ) {
            return;
        }
        let message = format!("`{name}` needs an image with the format `r32i`, `r32ui` or `r32f`");
        let error = Diagnostic::error(Code::InvalidArgument, self.module[image].span, message);
        self.report(error.with_label(self.module[variable].span, "declared here"));
    }

    fn check_interpolant(&mut self, name: &str, argument: ExprId) {
        const ANONYMOUS: StructKind = StructKind::Block { has_instance_name: false };
        let (module, mut part) = (&self.module, argument);
        let help = loop {
            part = match module[part].kind {
                // A matrix column counts as an element, since no overload takes a whole matrix.
                ExprKind::Index(base, _) if !module[base].ty.is_vector() => base,
                ExprKind::Field(base, _)
                    if module
                        .types
                        .as_struct(module[base].ty)
                        .is_some_and(|s| s.kind == ANONYMOUS) =>
                {
                    base
                }
                ExprKind::Variable(id)
                    if module[id].storage == Storage::Input && module[id].builtin.is_none() =>
                {
                    return;
                }
                ExprKind::Swizzle(..) => break "select components from the result instead",
                _ => break "it takes an `in` variable of the shader's, or an element of one",
            };
        };
        let message = format!("`{name}` cannot interpolate this");
        let error = Diagnostic::error(Code::InvalidArgument, module[argument].span, message);
        self.report(error.with_help(help));
    }
}
