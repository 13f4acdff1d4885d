//! A tree that is not yet lowered, in Metal's syntax with what is left of GLSL.

use bevel_ast::{ExprId, ExprKind, Module, Storage, VariableId};
use bevel_builtins::FunctionName;

use crate::PrintOptions;
use crate::expr::{Next, Rest};
use crate::precedence::Level;
use crate::printer::Printer;

/// Works at any point between the parser and the printer. Only people can read the result.
pub fn draft(module: &Module) -> String {
    let options = PrintOptions::default();
    let mut printer = Printer::new(module, &options);
    printer.is_draft = true;
    printer.part(|printer| {
        module.definitions.iter().for_each(|&function| printer.function(function));
        module.entry_points.iter().for_each(|&entry| _ = printer.entry_point(entry, None));
    });
    let globals = printer.part(Printer::draft_globals);
    let types = printer.part(|printer| {
        printer.type_definitions();
        printer.word(if globals.is_empty() { "" } else { "\n" });
    });
    printer.move_end(0, &[types, globals]);
    printer.out.into_string().trim_start().into()
}

impl Printer<'_> {
    fn draft_globals(&mut self) {
        let module = self.module;
        let initializers = self.part(|printer| {
            for &(variable, value) in &module.initializers {
                printer.expr_assigned_to(variable, value);
            }
        });
        for &id in &module.globals {
            let variable = &module[id];
            let Some(keyword) = keyword(variable.storage) else { continue };
            let is_shown = self.used.variables[id.index()].is_used
                || variable.storage == Storage::FunctionConstant;
            if variable.builtin.is_some() || !is_shown {
                continue;
            }
            self.word(keyword);
            if let Storage::Reference(space) = variable.storage {
                self.address_space(space);
            }
            self.ty(variable.ty);
            self.declarator(&variable.name, variable.ty, variable.binding.as_ref());
            if let Some(value) = variable.storage.constant() {
                self.word(" = ");
                self.constant_initializer(variable.ty, module.constant(value, variable.ty));
            } else if let Some(derived) = module.derived_constants.iter().find(|it| it.0 == id) {
                self.word(" = ");
                self.initializer(derived.1);
            }
            self.word(";\n");
        }
        let declarations = initializers.end..self.out.len();
        self.move_end(initializers.start, &[declarations, initializers]);
    }

    fn expr_assigned_to(&mut self, variable: VariableId, value: ExprId) {
        self.used.variables[variable.index()].is_used = true;
        self.name(&self.module[variable].name);
        self.word(" = ");
        self.initializer(value);
        self.word(";\n");
    }

    /// Starts one of the expressions that MSL lacks.
    #[cold]
    pub fn start_draft(&mut self, kind: ExprKind) -> Next {
        let module = self.module;
        match kind {
            ExprKind::Builtin(function, arguments) => {
                self.word(FunctionName::of(function).map_or("builtin", FunctionName::name));
                self.arguments(&module[arguments])
            }
            ExprKind::Length(array) => self.before(array, Level::POSTFIX, Rest::Text(".length()")),
            ExprKind::Bind(variable, value) => {
                self.word("(let ");
                self.name(&module[variable].name);
                self.word(" = ");
                self.before(value, Level::ASSIGNMENT, Rest::Text(")"))
            }
            _ => None,
        }
    }
}

/// What a global's declaration starts with, unless it is declared somewhere else.
const fn keyword(storage: Storage) -> Option<&'static str> {
    Some(match storage {
        Storage::GlobalConstant(_) | Storage::LocalConstant(_) | Storage::FunctionConstant => {
            "constant "
        }
        Storage::Input => "in ",
        Storage::Output => "out ",
        Storage::InOut => "inout ",
        Storage::Uniform => "uniform ",
        Storage::Buffer => "buffer ",
        Storage::Shared => "shared ",
        Storage::Global | Storage::Handle | Storage::Reference(_) => "",
        Storage::Local | Storage::Parameter(_) | Storage::Member(_) => return None,
    })
}
