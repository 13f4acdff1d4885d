//! Finds how each separate texture is used, through parameters and arrays. Metal has one type for
//! comparing a texture, and another for reading it.

use bevel_ast::{ExprId, ExprKind, Features, Length, Module, Node, Search, VariableId};
use bevel_builtins::BuiltinFunction;
use hashbrown::HashMap;

/// Bit `n` stands for element `n` of a variable, which has no more than Metal has slots.
type Elements = u128;

/// For each uniform and parameter, the elements that are read and those that are compared.
pub(super) struct Views(HashMap<VariableId, [Elements; 2]>);

impl Views {
    #[cold]
    pub fn of(module: &Module) -> Self {
        let (mut views, mut search) = (Self(HashMap::new()), Search::default());
        // Callees come first.
        let bodies = module.definitions.iter().filter_map(|&function| module[function].body);
        let initializers = module.initializers.iter().map(|&(_, value)| Node::Expr(value));
        for root in bodies.map(Node::Stmt).chain(initializers) {
            search.for_each_expr(module, root, Features::ANY, |id| views.visit(module, id));
        }
        views
    }

    pub fn has(&self, variable: VariableId, element: u32, shadow: bool) -> bool {
        self.0.get(&variable).is_some_and(|views| views[usize::from(shadow)] >> element & 1 != 0)
    }

    fn visit(&mut self, module: &Module, id: ExprId) {
        match (module[id].kind, module[id].ty.sampler()) {
            (ExprKind::Construct(parts), Some(made)) => {
                self.add(module, module[parts][0], if made.shadow { [0, 1] } else { [1, 0] });
            }
            (ExprKind::Builtin(BuiltinFunction::SubpassLoad, arguments), _) => {
                self.add(module, module[arguments][0], [1, 0]);
            }
            (ExprKind::Call(function, arguments), _) => {
                for (parameter, &argument) in
                    module[function].parameters.iter().zip(&module[arguments])
                {
                    if let Some(&views) = self.0.get(parameter) {
                        self.add(module, argument, views);
                    }
                }
            }
            _ => {}
        }
    }

    /// Passes the views of `part` on to the variable that it is selected from.
    fn add(&mut self, module: &Module, mut part: ExprId, mut views: [Elements; 2]) {
        while let ExprKind::Index(array, index) = module[part].kind {
            let stride = module.types.components(module[part].ty);
            let positions =
                match (module.constant_value(index), module.types.as_array(module[array].ty)) {
                    (Some(&[position]), _) => position..position + 1,
                    (_, Some((_, Length::Fixed(length)))) => 0..length.min(Elements::BITS),
                    _ => 0..0,
                };
            views = views.map(|inner| {
                let moved =
                    positions.clone().filter_map(|at| inner.checked_shl(at.checked_mul(stride)?));
                moved.fold(0, |all, one| all | one)
            });
            part = array;
        }
        if let ExprKind::Variable(variable) = module[part].kind {
            let known = self.0.entry(variable).or_default();
            *known = [known[0] | views[0], known[1] | views[1]];
        }
    }
}
