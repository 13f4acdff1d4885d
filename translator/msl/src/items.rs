//! The top level of the output. Functions are printed first, to learn what must precede them.

use std::ops::Range;

use bevel_ast::{
    Access, AddressSpace, Domain, EntryPoint, FunctionId, FunctionKind, Storage, Type, TypeId,
    VariableId,
};
use bevel_builtins::{BasicType, Sampler, Separate};

use crate::printer::{Printer, Progress};
use crate::{DISCARD_SUFFIX, NAMESPACE_SUFFIX, support};

/// Compilers from before MSL 3.2 refuse this pragma. The macro came with it, and is set by default.
const EXACT_MATH: &str = "
#if __METAL_VERSION__ >= 320 || defined(__METAL_MATH_FP32_FUNCTIONS_FAST__)
#pragma METAL fp math_mode(safe)
#endif
";

impl Printer<'_> {
    pub fn translation_unit(&mut self) {
        let module = self.module;
        let namespace = self.options.entry_point.map(|name| [name, NAMESPACE_SUFFIX].concat());
        for &function in &module.definitions {
            if !self.out.is_too_long() {
                self.function(function);
            }
        }
        if let Some(namespace) = &namespace {
            self.word(&format!("\n}} // namespace {namespace}\n"));
            self.outer_guards(namespace);
        }
        let mut bodies = Vec::new();
        for &entry_point in &module.entry_points {
            let start = self.entry_point(entry_point, namespace.as_deref());
            bodies.extend(namespace.as_ref().map(|_| start));
        }
        let (functions_end, head) = (self.out.len(), self.head(namespace.as_deref()));
        let head_bytes = self.out.len() - functions_end;
        self.move_end(0, &head);
        if let Some(namespace) = namespace {
            // A using-declaration hides the outer name, where a using-directive only competes.
            let using = |name| format!("    using {namespace}::{name};\n");
            let declarations: String = self.clashes.iter().map(using).collect();
            for start in bodies.into_iter().rev() {
                let part = self.part(|printer| printer.word(&declarations));
                self.move_end(head_bytes + start, &[part]);
            }
        }
    }

    /// No MSL that Apple's compiler is known to take has a qualified name in an attribute. So the
    /// guards of an entry point's parameters get names outside the namespace.
    #[cold]
    fn outer_guards(&mut self, namespace: &str) {
        let module = self.module;
        let parameters = module.entry_points.iter().flat_map(|it| &module[it.function].parameters);
        let mut guards: Vec<_> = parameters.filter_map(|&id| module[id].binding?.guard).collect();
        guards.dedup();
        for guard in guards {
            let name = self.aside(|printer| printer.name(&module[guard].name));
            self.word(&format!("\nconstant bool {namespace}_{name} = {namespace}::{name};\n"));
        }
    }

    /// Prints all that precedes the functions, and returns its parts in order.
    fn head(&mut self, namespace: Option<&str>) -> [Range<usize>; 5] {
        let constants = self.part(Self::program_scope_variables);
        let opening = self.part(|printer| printer.opening(namespace));
        let types = self.part(Self::type_definitions);
        let function_constants = self.part(Self::function_constants);
        let support = self.part(Self::support_functions);
        // A struct member's guard must come before the struct, and a table after its type.
        [opening, function_constants, types, constants, support]
    }

    fn opening(&mut self, namespace: Option<&str>) {
        self.put("#include <metal_stdlib>\nusing namespace metal;\n");
        if self.options.exact_math || self.has_non_finite {
            self.put(EXACT_MATH);
        }
        if self.options.no_contraction {
            self.put("#pragma METAL fp contract(off)\n");
        }
        if let Some(namespace) = namespace {
            self.word(&format!("\nnamespace {namespace} {{\n"));
        }
    }

    fn support_functions(&mut self) {
        for function in std::mem::take(&mut self.used.support) {
            self.note_definition(function.row().spelling);
            self.put("\n");
            match support::definition(function) {
                Some(text) => self.put(text),
                None => self.unlowered("a support function"),
            }
        }
    }

    pub fn function(&mut self, id: FunctionId) {
        let function = &self.module[id];
        self.put("\n");
        self.mark(function.span);
        if !self.is_draft {
            self.put("static ");
        }
        self.ty(function.result);
        self.put(" ");
        self.name(&function.name);
        self.note_printed(|printer| printer.name(&function.name));
        self.put("(");
        for (position, &parameter) in function.parameters.iter().enumerate() {
            self.separate(position);
            self.parameter(parameter, false);
        }
        self.put(") ");
        function.body.into_iter().for_each(|body| self.braced(body));
        self.put("\n");
    }

    /// Returns where its statements start.
    pub fn entry_point(&mut self, entry_point: EntryPoint, namespace: Option<&str>) -> usize {
        let function = &self.module[entry_point.function];
        self.put("\n");
        self.mark(function.span);
        if self.module.modes.early_fragment_tests {
            self.put("[[early_fragment_tests]]\n");
        }
        if let Some(threads) = entry_point.max_threads {
            self.word(&format!("[[max_total_threads_per_threadgroup({threads})]]\n"));
        }
        if let FunctionKind::PostTessellation { domain, control_points } = entry_point.kind {
            let shape = if domain == Domain::Quads { "quad" } else { "triangle" };
            self.word(&format!("[[patch({shape}, {control_points})]]\n"));
        }
        self.put(match entry_point.kind {
            FunctionKind::Vertex | FunctionKind::PostTessellation { .. } => "vertex ",
            FunctionKind::Fragment => "fragment ",
            FunctionKind::Kernel => "kernel ",
        });
        self.namespace = namespace.map_or_else(String::new, |name| format!("{name}::"));
        self.ty(function.result);
        self.put(" ");
        self.put(self.options.entry_point.unwrap_or(function.name.prefix()));
        if entry_point.discards {
            self.put(DISCARD_SUFFIX);
        }
        self.put("(");
        for (position, &parameter) in function.parameters.iter().enumerate() {
            self.put(if position == 0 { "\n    " } else { ",\n    " });
            self.parameter(parameter, true);
        }
        self.namespace.clear();
        self.put(if function.parameters.is_empty() { ") " } else { "\n) " });
        self.open_block();
        if let Some(namespace) = namespace {
            self.word(&format!("    using namespace {namespace};\n"));
        }
        let start = self.out.len();
        function.body.into_iter().for_each(|body| self.contents(body));
        self.close_block();
        self.put("\n");
        start
    }

    fn parameter(&mut self, id: VariableId, of_entry_point: bool) {
        let parameter = &self.module[id];
        let space = match parameter.storage {
            Storage::Reference(AddressSpace::Thread) if of_entry_point => None,
            Storage::Reference(space) => Some(space),
            storage => storage.is_written_back().then_some(AddressSpace::Thread),
        };
        if let Some(space) = space {
            self.address_space(space);
        }
        self.ty(parameter.ty);
        if space.is_some() {
            self.put("&");
        }
        self.declare(id, parameter, parameter.binding.as_ref().filter(|_| of_entry_point));
    }

    /// The globals that the text names and that `select` takes, after a blank line.
    fn used_globals(&mut self, select: impl Fn(Storage) -> bool, print: fn(&mut Self, VariableId)) {
        let mut is_first = true;
        let module = self.module;
        for &id in &module.globals {
            if select(module[id].storage) && self.used.variables[id.index()].is_used {
                if std::mem::take(&mut is_first) {
                    self.put("\n");
                }
                self.put("constant ");
                let variable = &self.module[id];
                self.ty(variable.ty);
                self.declarator(&variable.name, variable.ty, variable.binding.as_ref());
                self.note_printed(|printer| printer.name(&variable.name));
                print(self, id);
                self.put(";\n");
            }
        }
    }

    fn function_constants(&mut self) {
        let module = self.module;
        for &id in module.globals.iter().filter(|_| !module.derived_constants.is_empty()) {
            self.used.variables[id.index()].is_used |=
                module[id].storage == Storage::FunctionConstant;
        }
        self.used_globals(
            |storage| storage == Storage::FunctionConstant,
            |printer, id| {
                let mut derived = printer.module.derived_constants.iter();
                if let Some(&(_, value)) = derived.find(|derived| derived.0 == id) {
                    printer.put(" = ");
                    printer.initializer(value);
                }
            },
        );
    }

    fn program_scope_variables(&mut self) {
        self.in_constant_initializer = true;
        self.used_globals(
            |storage| storage.constant().is_some(),
            |printer, id| {
                let (module, ty) = (printer.module, printer.module[id].ty);
                if let Some(value) = module[id].storage.constant() {
                    printer.put(" = ");
                    printer.constant_initializer(ty, module.constant(value, ty));
                }
            },
        );
    }

    pub fn type_definitions(&mut self) {
        let mut defined = Vec::new();
        for ty in std::mem::take(&mut self.used.types) {
            self.define_type(ty, &mut defined);
        }
    }

    /// Defines what `ty` mentions, and then `ty`.
    fn define_type(&mut self, ty: TypeId, samplers: &mut Vec<TypeId>) {
        match self.module.types.get(ty) {
            Type::Basic(BasicType::Sampler(sampler)) if !samplers.contains(&ty) => {
                samplers.push(ty);
                self.sampler_definition(ty, sampler);
            }
            Type::Basic(BasicType::Separate(separate)) if !samplers.contains(&ty) => {
                samplers.push(ty);
                self.separate_definition(ty, separate);
            }
            Type::Array(inner, _) => self.define_type(inner, samplers),
            Type::Metal(metal) => {
                metal.inner().into_iter().for_each(|inner| self.define_type(inner, samplers));
            }
            Type::Struct(id) if self.used.structs[id.index()] != Progress::Defined => {
                self.used.structs[id.index()] = Progress::Defined;
                let definition = &self.module.types[id];
                for field in definition.fields.iter().filter(|field| field.ty.numeric().is_none()) {
                    self.define_type(field.ty, samplers);
                }
                self.put("\nstruct ");
                self.name(&definition.name);
                self.note_printed(|printer| printer.name(&definition.name));
                self.put(" {\n");
                for field in &definition.fields {
                    self.put("    ");
                    self.ty(field.ty);
                    self.declarator(&field.name, field.ty, field.binding.as_ref());
                    self.put(";\n");
                }
                self.put("};\n");
            }
            _ => {}
        }
    }

    fn separate_definition(&mut self, ty: TypeId, separate: Separate) {
        self.put("\nstruct ");
        self.ty(ty);
        self.note_printed(|printer| printer.ty(ty));
        self.put(" {\n    ");
        match (separate, separate.combined()) {
            (_, None) => self.put("metal::sampler sampler"),
            (Separate::SubpassInput { multisample: false, texel }, _) => {
                self.ty(TypeId::vector(texel, 4));
                self.put(" texel");
            }
            (_, Some(Sampler { dimension, texel, .. })) => {
                self.texture(dimension, texel, false, Access::Sample);
                self.put(" texture");
                if separate.can_compare() && self.module.modes.depth_textures {
                    self.put(";\n    ");
                    self.texture(dimension, texel, true, Access::Sample);
                    self.put(" depth");
                }
            }
        }
        self.put(";\n};\n");
    }

    fn sampler_definition(&mut self, ty: TypeId, sampler: Sampler) {
        self.put("\nstruct ");
        self.ty(ty);
        self.note_printed(|printer| printer.ty(ty));
        self.put(" {\n    ");
        self.texture(sampler.dimension, sampler.texel, sampler.shadow, Access::Sample);
        self.put(" texture;\n");
        if sampler.dimension.is_sampled() {
            self.put("    metal::sampler sampler;\n");
        }
        if sampler.shadow && self.module.modes.mixed_depth_formats {
            self.put("    bool is_fixed_point;\n");
        }
        self.put("};\n");
    }
}
