//! Selecting a part of a value: `[]`, fields and swizzles; and `.length()`.

use bevel_ast::{
    Code, Diagnostic, ExprId, ExprKind, Features, Field, Length, Span, StructId, Swizzle, Type,
    TypeId,
};
use bevel_builtins::{Availability, Numeric, Precision, Version};

use super::Builder;
use crate::check::Identifier;
use crate::fold::Value;

const COMPONENT_SETS: [&str; 3] = ["xyzw", "rgba", "stpq"];

/// The set that a letter of a swizzle belongs to, and its place in that set.
#[inline]
fn component(letter: u8) -> Option<(u8, u8)> {
    const BY_LETTER: [Option<(u8, u8)>; 128] = {
        let (mut table, mut at) = ([None; 128], 0);
        while at < 4 * COMPONENT_SETS.len() {
            let letter = COMPONENT_SETS[at / 4].as_bytes()[at % 4];
            table[letter as usize] = Some((at as u8 / 4, at as u8 % 4));
            at += 1;
        }
        table
    };
    *BY_LETTER.get(usize::from(letter))?
}

#[inline(always)]
fn parse_swizzle(letters: &[u8], size: u8) -> Option<Swizzle> {
    let (set, _) = component(*letters.first()?)?;
    let place = |letter| {
        component(letter).filter(|&(of, place)| of == set && place < size).map(|(_, place)| place)
    };
    let mut swizzle = match *letters {
        [a] => Swizzle::new(&[place(a)?]),
        [a, b] => Swizzle::new(&[place(a)?, place(b)?]),
        [a, b, c] => Swizzle::new(&[place(a)?, place(b)?, place(c)?]),
        [a, b, c, d] => Swizzle::new(&[place(a)?, place(b)?, place(c)?, place(d)?]),
        _ => return None,
    };
    swizzle.is_color = set == 1;
    Some(swizzle)
}

#[cold]
fn select(whole: &[u32], swizzle: Swizzle, shape: Numeric) -> Value {
    Value::from_fn(shape, |at| whole[usize::from(swizzle.components()[at])])
}

impl Builder<'_> {
    pub(crate) fn index(&mut self, base: ExprId, index: ExprId, span: Span) -> ExprId {
        if self.any_invalid(&[base, index]) {
            return self.invalid(span);
        }
        let (ty, precision) = (self.module[base].ty, self.module[base].precision);
        let Some((element, length)) = self.module.types.elements(ty) else {
            let message = format!("`{}` is not an array, vector or matrix", self.describe(ty));
            return self.reject(Diagnostic::error(Code::InvalidIndex, span, message));
        };
        let index_ty = self.module[index].ty;
        if index_ty != TypeId::INT && index_ty != TypeId::UINT {
            return self.reject_index_type(index);
        }
        let position = self.module.constant_value(index).map(|bits| match index_ty {
            TypeId::INT => i64::from(bits[0] as i32),
            _ => i64::from(bits[0]),
        });
        self.note_index(base, index);
        let end = if let Length::Fixed(length) = length { length.into() } else { i64::MAX };
        if let Some(position) = position.filter(|position| !(0..end).contains(position)) {
            return self.reject_position(ty, position, length, self.module[index].span);
        }
        self.read(index);
        if let (Some(value), Some(position)) = (self.module.constant_id(base), position) {
            let part = value.offset(position as u32 * self.module.types.components(element));
            return self.any_node(ExprKind::Constant(part), element, precision, span);
        }
        self.node(ExprKind::Index(base, index), element, precision, span)
    }

    /// `base.name`: a member of a struct or block, or a swizzle.
    pub(crate) fn field(&mut self, base: ExprId, name: Identifier) -> ExprId {
        let (ty, span) = (self.module[base].ty, self.module[base].span.to(name.span));
        if let Some(shape) = ty.numeric().filter(|shape| shape.is_vector()) {
            return self.swizzle(base, shape, name, span);
        }
        match self.module.types.get(ty) {
            Type::Struct(id) => self.member_of(base, id, name, span),
            Type::Error => self.invalid(span),
            _ => {
                self.swizzle_scalar(base, name, span).unwrap_or_else(|| self.reject_field(ty, name))
            }
        }
    }

    fn swizzle(&mut self, base: ExprId, of: Numeric, name: Identifier, span: Span) -> ExprId {
        let Some(swizzle) = parse_swizzle(self.text(name.symbol).as_bytes(), of.rows) else {
            return self.reject_swizzle(of, name);
        };
        let shape = Numeric::vector(of.scalar, swizzle.components().len() as u8);
        let (ty, precision) = (TypeId::of(shape), self.module[base].precision);
        if let Some(whole) = self.module.constant_id(base) {
            let value = select(self.module.constant(whole, self.module[base].ty), swizzle, shape);
            return self.constant(value.bits(), ty, precision, span);
        }
        self.node(ExprKind::Swizzle(base, swizzle), ty, precision, span)
    }

    /// `None` if this is no swizzle of a scalar, which desktop GLSL has.
    #[cold]
    fn swizzle_scalar(&mut self, base: ExprId, name: Identifier, span: Span) -> Option<ExprId> {
        let (ty, text) = (self.module[base].ty, self.text(name.symbol));
        let (scalar, swizzle) =
            (ty.scalar()?, parse_swizzle(text.as_bytes(), 1).filter(|_| ty.is_scalar())?);
        let message = format!("`{}` has no field `{text}`", self.describe(ty));
        let error = Diagnostic::error(Code::NoSuchField, name.span, message)
            .with_help("GLSL ES cannot swizzle a scalar: use a constructor");
        Some(match swizzle.components().len() {
            _ if !self.forgive(error) => self.invalid(span),
            1 => base,
            size => self.construct_any(TypeId::vector(scalar, size as u8), &[base], span),
        })
    }

    fn member_of(&mut self, base: ExprId, id: StructId, name: Identifier, span: Span) -> ExprId {
        let index = match self.member_index(id, name.symbol) {
            Some(index) => index,
            None => match self.vertex_member_index(id, name) {
                Some(Ok(index)) => index,
                Some(Err(invalid)) => return invalid,
                None => return self.reject_member(base, id, name),
            },
        };
        let Field { ty, precision, .. } = self.module.types[id].fields[index];
        if let Some(value) = self.module.constant_id(base) {
            let part = value.offset(self.scalars_before(id, index));
            return self.any_node(ExprKind::Constant(part), ty, precision, span);
        }
        self.node(ExprKind::Field(base, index as u32), ty, precision, span)
    }

    /// `base.name(arguments)`, which can only be `.length()`.
    pub(crate) fn method(
        &mut self,
        base: ExprId,
        name: Identifier,
        arguments: &[ExprId],
        span: Span,
    ) -> ExprId {
        let operand = self.module[base];
        if operand.ty == TypeId::ERROR {
            return self.invalid(span);
        }
        let is_length = self.text(name.symbol) == "length" && arguments.is_empty();
        let Some((_, length)) = self.module.types.as_array(operand.ty).filter(|_| is_length) else {
            let error = self.no_such_method(operand.ty, name);
            let is_forgivable = is_length && !operand.features.intersects(Features::EFFECTS);
            let count = match operand.ty.numeric().filter(|it| is_forgivable && !it.is_scalar()) {
                Some(shape) if shape.is_matrix() => shape.columns,
                Some(shape) => shape.rows,
                None => return self.reject(error),
            };
            return match self.forgive(error) {
                true => self.literal(TypeId::INT, count.into(), span),
                false => self.invalid(name.span),
            };
        };
        if !self.is_available("`.length()`", name.span, Availability::since(Version::Es300)) {
            return self.invalid(span);
        }
        self.note_length(base);
        match length {
            Length::Fixed(length) if !operand.features.intersects(Features::EFFECTS) => {
                self.literal(TypeId::INT, length, span)
            }
            _ => self.any_node(ExprKind::Length(base), TypeId::INT, Precision::High, span),
        }
    }

    #[cold]
    fn reject_index_type(&mut self, index: ExprId) -> ExprId {
        let (ty, span) = (self.module[index].ty, self.module[index].span);
        let message = format!("an index must be an integer, not `{}`", self.describe(ty));
        let error = Diagnostic::error(Code::InvalidIndex, span, message);
        self.reject(self.with_conversion_help(error, index, TypeId::INT))
    }

    #[cold]
    fn reject_position(&mut self, ty: TypeId, position: i64, length: Length, at: Span) -> ExprId {
        let message = format!("index {position} is out of range for `{}`", self.describe(ty));
        let help = match length {
            Length::Fixed(length) => format!("indices go from 0 to {}", length.saturating_sub(1)),
            Length::Unsized => "indices start at 0".into(),
        };
        self.reject(Diagnostic::error(Code::IndexOutOfRange, at, message).with_help(help))
    }

    #[cold]
    fn reject_swizzle(&mut self, of: Numeric, name: Identifier) -> ExprId {
        let (letters, ty) = (self.text(name.symbol), self.describe(TypeId::of(of)));
        let is_absent = |&letter: &u8| component(letter).is_none_or(|(_, place)| place >= of.rows);
        let message = match letters.bytes().find(is_absent) {
            Some(letter) if letters.len() <= 4 => {
                format!("`{ty}` has no component `{}`", char::from(letter))
            }
            Some(_) => format!("`{ty}` has no field `{letters}`"),
            None if letters.len() > 4 => format!("`.{letters}` selects more than four components"),
            None => format!("`.{letters}` mixes letters of different sets"),
        };
        let [a, b, c] = COMPONENT_SETS.map(|set| &set[..of.rows.into()]);
        let help = match letters {
            "length" => "the length of a vector is `length(v)`".into(),
            _ => format!("the components of `{ty}` are `{a}`, `{b}` or `{c}`"),
        };
        self.reject(Diagnostic::error(Code::InvalidSwizzle, name.span, message).with_help(help))
    }

    #[cold]
    fn reject_member(&mut self, base: ExprId, id: StructId, name: Identifier) -> ExprId {
        const MAX_LISTED: usize = 8;
        if self.is_full() {
            return self.invalid(name.span);
        }
        let (text, fields) = (self.text(name.symbol), &self.module.types[id].fields);
        let names = fields.iter().map(|f| f.name.source.map_or(f.name.prefix(), |s| self.text(s)));
        let help = self.suggest(text, names.clone()).unwrap_or_else(|| {
            let listed: Vec<_> = names.take(MAX_LISTED).collect();
            let rest = if fields.len() > MAX_LISTED { " and more" } else { "" };
            format!("it has `{}`{rest}", listed.join("`, `"))
        });
        let message = format!("`{}` has no field `{text}`", self.describe(self.module[base].ty));
        self.reject(Diagnostic::error(Code::NoSuchField, name.span, message).with_help(help))
    }

    #[cold]
    fn reject_field(&mut self, ty: TypeId, name: Identifier) -> ExprId {
        let text = self.text(name.symbol);
        let message = format!("`{}` has no field `{text}`", self.describe(ty));
        let error = Diagnostic::error(Code::NoSuchField, name.span, message);
        let is_array = self.module.types.as_array(ty).is_some();
        self.reject(match text {
            "length" if is_array => error.with_help("call it: `.length()`"),
            _ if is_array => error.with_help("select an element first, with `[...]`"),
            _ if ty.is_matrix() => error.with_help("select a column first, with `[...]`"),
            _ => error,
        })
    }

    #[cold]
    fn no_such_method(&self, ty: TypeId, name: Identifier) -> Diagnostic {
        let text = self.text(name.symbol);
        let message = match text {
            "length" if self.module.types.as_array(ty).is_some() => {
                "`.length()` takes no arguments".into()
            }
            _ => format!("`{}` has no method `{text}`", self.describe(ty)),
        };
        let help = match text {
            "length" if ty.is_vector() => "the length of a vector is `length(v)`",
            _ => "the only method is `.length()`, on arrays",
        };
        Diagnostic::error(Code::NoSuchMethod, name.span, message).with_help(help)
    }
}
