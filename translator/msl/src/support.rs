//! The text of the support functions.

use bevel_ast::Support;

use crate::printer::Printer;

pub struct Definition {
    pub name: &'static str,
    /// The support functions that this one calls.
    pub needs: &'static [Support],
    pub text: &'static str,
}

pub const fn definition(function: Support) -> Definition {
    match function {
        Support::Formula(formula) => crate::formula::definition(formula),
        Support::KeepLoop => Definition {
            name: "keep_loop",
            needs: &[],
            text: "\
// An effect that stops the optimizer from assuming that a loop ends.
static void keep_loop() {
    volatile bool turning;
    turning = true;
}
",
        },
    }
}

impl Printer<'_> {
    pub fn use_support(&mut self, function: Support) {
        if !self.used.support.contains(&function) {
            definition(function).needs.iter().for_each(|&needed| self.use_support(needed));
            self.used.support.push(function);
        }
    }
}
