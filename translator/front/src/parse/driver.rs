//! The loop that runs LALRPOP's tables and reductions. `build.rs` connects the two.
//!
//! LALRPOP's own loop tracks locations, recovers from errors, and keeps states on a second stack.
//! We need none of that. Here the location of each value is the state before it. A reduction gives
//! its result the location of its first value, which is just the state that it uncovers.

use lalrpop_util::ParseError;
use lalrpop_util::state_machine::{self, ParserAction, ParserDefinition, TokenTriple};

/// A row of the tables.
pub(super) type State = i16;

/// Few shaders nest deeper.
const STACK_CAPACITY: usize = 48;

/// Parses input that ends in a terminal of its own, up to that terminal.
#[inline(always)]
pub(super) fn drive<D: ParserDefinition<Location = State, StateIndex = State, Success = State>>(
    mut parser: D,
    input: impl Iterator<Item = Result<TokenTriple<D>, state_machine::ParseError<D>>>,
) -> Result<State, state_machine::ParseError<D>> {
    let mut stack: Vec<(State, D::Symbol, State)> = Vec::with_capacity(STACK_CAPACITY);
    let mut state = parser.start_state();
    for next in input {
        let (_, token, _) = next?;
        let terminal = parser.token_to_index(&token).expect("every token is a terminal");
        let value = parser.token_to_symbol(terminal, token.clone());
        let target = loop {
            let action = parser.action(state, terminal);
            if let Some(target) = action.as_shift() {
                break target;
            }
            let Some(rule) = action.as_reduce() else {
                if parser.eof_action(state).is_reduce() {
                    return Ok(state);
                }
                let states: Vec<_> = stack.iter().map(|value| value.0).chain([state]).collect();
                let expected = parser.expected_tokens_from_states(&states);
                return Err(ParseError::UnrecognizedToken { token: (0, token, 0), expected });
            };
            let next = parser.reduce(rule, Some(&{ state }), &mut Vec::new(), &mut stack);
            state = next.expect("every reduction gives the next state")?;
        };
        stack.push((state, value, state));
        state = target;
    }
    Ok(state)
}

/// LALRPOP writes its function for the state after a reduction as nested matches. This is the same
/// function as a table, for the low states that reductions uncover.
#[allow(unused_macros, reason = "only a build for speed uses it")]
macro_rules! tabulated {
    ($goto:ident) => {
        |state: i16, nonterminal: usize| {
            static TABLE: [[i16; 128]; 96] = {
                let (mut table, mut cell) = ([[0; 128]; 96], 0);
                while cell < 128 * 96 {
                    table[cell / 128][cell % 128] = $goto((cell % 128) as i16, cell / 128);
                    cell += 1;
                }
                table
            };
            match TABLE.get(nonterminal).and_then(|row| row.get(state as usize)) {
                Some(&target) => target,
                None => $goto(state, nonterminal),
            }
        }
    };
}

/// LALRPOP's table of actions has a row for each state. With one for each terminal, all the steps
/// of a token use the same row.
#[allow(unused_macros, reason = "only a build for speed uses it")]
macro_rules! by_terminal {
    ($actions:ident, $terminals:literal) => {{
        const STATES: usize = $actions.len() / $terminals;
        static TABLE: [[i16; STATES]; $terminals] = {
            let (mut table, mut cell) = ([[0; STATES]; $terminals], 0);
            while cell < $actions.len() {
                table[cell % $terminals][cell / $terminals] = $actions[cell];
                cell += 1;
            }
            table
        };
        &TABLE
    }};
}

#[allow(unused_imports, reason = "only a build for speed uses them")]
pub(super) use {by_terminal, tabulated};
