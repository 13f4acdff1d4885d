//! The loop that runs LALRPOP's tables and reductions.
//!
//! The one in `lalrpop-util` also tracks locations, recovers from errors and has a second loop for
//! the end of the input. We need none of that, and it doubles what a token costs.

use lalrpop_util::ParseError;
use lalrpop_util::state_machine::{self, ParserAction, ParserDefinition, TokenTriple};

/// Few shaders nest deeper.
const STACK_CAPACITY: usize = 64;

/// Parses input that ends in a terminal of its own, up to that terminal.
pub(super) fn drive<D: ParserDefinition<Location = ()>>(
    mut parser: D,
    input: impl Iterator<Item = Result<TokenTriple<D>, state_machine::ParseError<D>>>,
) -> Result<(), state_machine::ParseError<D>> {
    let mut states = Vec::with_capacity(STACK_CAPACITY);
    let mut values = Vec::with_capacity(STACK_CAPACITY);
    let mut state = parser.start_state();
    states.push(state);
    for next in input {
        let ((), token, ()) = next?;
        let terminal = parser.token_to_index(&token).expect("every token is a terminal");
        state = loop {
            let action = parser.action(state, terminal);
            if let Some(target) = action.as_shift() {
                break target;
            }
            let Some(rule) = action.as_reduce() else {
                if parser.eof_action(state).is_reduce() {
                    return Ok(());
                }
                let expected = parser.expected_tokens_from_states(&states);
                return Err(ParseError::UnrecognizedToken { token: ((), token, ()), expected });
            };
            // Only the rule for the whole input gives a result, and no token comes after that.
            parser.reduce(rule, None, &mut states, &mut values);
            state = states[states.len() - 1];
        };
        states.push(state);
        values.push(((), parser.token_to_symbol(terminal, token), ()));
    }
    Ok(())
}
