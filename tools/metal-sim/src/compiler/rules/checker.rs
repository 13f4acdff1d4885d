//! What every rule reads, and where it reports. The other files add its rules as methods.

use crate::compiler::error::Diagnostic;
use crate::compiler::syntax::{Outline, Tokens};
use crate::compiler::target::Target;

pub struct Checker<'c, 'a> {
    pub tokens: &'c Tokens<'a>,
    pub outline: &'c Outline<'a>,
    pub target: Target,
    pub found: Vec<Diagnostic>,
}

impl Checker<'_, '_> {
    pub fn report(&mut self, token: usize, message: impl Into<String>) {
        self.found.push(self.tokens.error(token, message));
    }
}
