//! Integer and floating-point literals.

use std::num::IntErrorKind;

use bevel_builtins::Version;

use super::IN_NAME;
use crate::token::Token;

/// Why the text of a number is no literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    /// A suffix that ES 1.00 lacks, and what later versions read.
    Suffix(Token),
    /// More than 32 bits.
    TooLarge {
        unsigned: bool,
    },
    NotOctal,
    /// As in `1f`.
    FloatWithoutPoint,
    Malformed,
}

/// Reads the number that `text` begins with. Returns its token, if it is valid, and its length.
#[inline]
pub(super) fn scan(text: &str, version: Version) -> (Option<Token>, usize) {
    if let Some((token, length)) = short_decimal(text.as_bytes()) {
        return (Some(token), length);
    }
    let length = extent(text.as_bytes());
    (parse(&text[..length], version).ok(), length)
}

const fn continues_number(byte: u8) -> bool {
    IN_NAME[byte as usize] || byte == b'.'
}

/// The commonest numbers: up to seven digits, perhaps with a point. An `f32` holds both the digits
/// and the power of ten exactly, so their quotient is correctly rounded.
#[inline(always)]
pub(super) fn short_decimal(bytes: &[u8]) -> Option<(Token, usize)> {
    const POWERS: [f32; 8] = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7];
    let (mut digits, mut point) = (0, None);
    for (at, &byte) in bytes.iter().enumerate().take(9) {
        match (byte, point) {
            (b'0'..=b'9', _) => digits = digits * 10 + u32::from(byte - b'0'),
            (b'.', None) => point = Some(at),
            _ if continues_number(byte) => return None,
            (_, Some(point)) => {
                return Some((
                    Token::Float((digits as f32 / POWERS[at - point - 1]).to_bits()),
                    at,
                ));
            }
            (_, None) => return (at == 1 || bytes[0] != b'0').then_some((Token::Int(digits), at)),
        }
    }
    None
}

/// Letters and points that touch a number belong to it, so `1.0x` is one bad token.
fn extent(bytes: &[u8]) -> usize {
    let is_exponent_sign = |at: usize| {
        matches!(bytes[at - 1..], [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..])
            && !matches!(bytes, [b'0', b'x' | b'X', ..])
    };
    (1..bytes.len())
        .find(|&at| !continues_number(bytes[at]) && !is_exponent_sign(at))
        .unwrap_or(bytes.len())
}

pub(crate) fn parse(text: &str, version: Version) -> Result<Token, Flaw> {
    let is_hexadecimal = matches!(text.as_bytes(), [b'0', b'x' | b'X', ..]);
    let is_float = !is_hexadecimal && text.contains(['.', 'e', 'E']);
    let suffix = if is_float { ['f', 'F'] } else { ['u', 'U'] };
    let (digits, suffixed) = text.strip_suffix(suffix).map_or((text, false), |rest| (rest, true));
    let token = if is_float {
        Token::Float(digits.parse::<f32>().map_err(|_| Flaw::Malformed)?.to_bits())
    } else {
        integer(digits, is_hexadecimal, suffixed)?
    };
    if suffixed && version == Version::Es100 { Err(Flaw::Suffix(token)) } else { Ok(token) }
}

fn integer(digits: &str, is_hexadecimal: bool, unsigned: bool) -> Result<Token, Flaw> {
    let is_decimal = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let (digits, radix) = match digits.as_bytes() {
        _ if is_hexadecimal => (&digits[2..], 16),
        [b'0', ..] => (digits, 8),
        _ => (digits, 10),
    };
    match u32::from_str_radix(digits, radix) {
        Ok(bits) => Ok(if unsigned { Token::Uint(bits) } else { Token::Int(bits) }),
        Err(error)
            if *error.kind() == IntErrorKind::PosOverflow
                && digits.chars().all(|digit| digit.is_digit(radix)) =>
        {
            Err(Flaw::TooLarge { unsigned })
        }
        Err(_) if radix == 8 && is_decimal(digits) => Err(Flaw::NotOctal),
        Err(_) if digits.strip_suffix(['f', 'F']).is_some_and(is_decimal) => {
            Err(Flaw::FloatWithoutPoint)
        }
        Err(_) => Err(Flaw::Malformed),
    }
}
