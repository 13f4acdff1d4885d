//! The built-in functions by name, and the choice among their overloads.

mod table;

use crate::generic::Generic;
use crate::{
    ArgumentType, Availability, BasicType, BuiltinFunction, Dialect, Numeric, Overload, PlainCall,
    Sampler, Unavailable, opaque,
};

/// The name of a built-in function in some version or extension.
#[derive(Clone, Copy)]
pub struct FunctionName(&'static Entry);

struct Entry {
    name: &'static str,
    function: BuiltinFunction,
    rows: &'static [Row],
}

/// The overloads of one name that share a form and an availability.
#[derive(Clone, Copy)]
struct Row {
    availability: Availability,
    form: Form,
}

#[derive(Clone, Copy)]
enum Form {
    Generic(Generic),
    /// Every sampler or image type that the function applies to.
    Opaque,
    /// ES 1.00 has a name for each sampler type.
    OneSampler(Sampler),
}

/// Why a call matches no overload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoOverload {
    Mismatch,
    /// One takes these arguments, but not in this shader.
    Unavailable(Unavailable),
}

impl FunctionName {
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The shortest name of a function, of those that are not for one sampler type only.
    pub fn of(function: BuiltinFunction) -> Option<Self> {
        let is_general =
            |name: &Self| name.0.rows.iter().any(|row| !matches!(row.form, Form::OneSampler(_)));
        let names = Self::ALL.iter().copied().filter(|name| name.0.function == function);
        names.filter(is_general).min_by_key(|name| name.name().len())
    }

    /// Whether the shader can call some overload.
    pub fn is_visible(self, dialect: Dialect) -> bool {
        self.0.rows.iter().any(|row| row.availability.allows(dialect))
    }

    /// Whether the name is taken in this version with these extensions, in any stage.
    pub fn is_declared(self, dialect: Dialect) -> bool {
        self.0.rows.iter().any(|row| row.availability.allows_some_stage(dialect))
    }

    /// The overload that takes exactly these arguments.
    pub fn resolve(
        self,
        dialect: Dialect,
        arguments: &[ArgumentType],
    ) -> Result<Overload, NoOverload> {
        let mut missing = None;
        for row in self.0.rows {
            let Some(overload) = self.match_row(row, arguments) else { continue };
            match overload.availability.check(dialect) {
                Ok(_) => return Ok(overload),
                Err(why) => missing = Some(why.nearer(missing)),
            }
        }
        Err(missing.map_or(NoOverload::Mismatch, NoOverload::Unavailable))
    }

    /// What [`Self::resolve`] finds, if that is a plain call. It spares most calls a whole signature.
    #[inline]
    pub fn resolve_plain(self, dialect: Dialect, arguments: &[Numeric]) -> Option<PlainCall> {
        for Row { availability, form } in self.0.rows {
            if let Form::Generic(generic) = form
                && let Some(shape) = generic.shape_for(arguments)
            {
                let is_core = availability.is_core_in(dialect.version)
                    && availability.has_stage(dialect.stage);
                return generic.plain(self.0.function, shape).filter(|_| is_core);
            }
        }
        None
    }

    /// Every concrete overload, of every version, stage and extension.
    pub fn overloads(self) -> Vec<Overload> {
        let Entry { name, function, rows } = *self.0;
        let mut all = Vec::new();
        for row in rows {
            if let Form::Generic(generic) = &row.form {
                let overload = |shape| generic.overload(name, function, row.availability, shape);
                all.extend(generic.shapes().map(overload));
                continue;
            }
            for &(_, handle) in BasicType::KEYWORDS {
                self.with_handle(row, handle, |overload| all.push(overload));
            }
        }
        all
    }

    #[inline]
    fn match_row(self, row: &Row, arguments: &[ArgumentType]) -> Option<Overload> {
        if let Form::Generic(generic) = &row.form {
            let shape = generic.shape_for(arguments)?;
            return Some(generic.overload(self.0.name, self.0.function, row.availability, shape));
        }
        let ArgumentType::Basic(handle) = *arguments.first()? else { return None };
        let mut found = None;
        self.with_handle(row, handle, |overload| {
            if overload.takes(arguments) {
                found = Some(overload);
            }
        });
        found
    }

    /// Calls `each` with the overloads of a row whose first parameter has this type.
    fn with_handle(self, row: &Row, handle: BasicType, mut each: impl FnMut(Overload)) {
        let Entry { name, function, .. } = *self.0;
        if matches!(row.form, Form::OneSampler(only) if handle != BasicType::Sampler(only)) {
            return;
        }
        let blank = || Overload::new(name, function, row.availability);
        match (function, handle) {
            (BuiltinFunction::Texture(traits), BasicType::Sampler(sampler)) => {
                opaque::lookups(name, traits, row.availability, sampler, &mut each);
            }
            (BuiltinFunction::TextureSize, BasicType::Sampler(sampler)) => {
                each(opaque::texture_size(blank(), sampler));
            }
            (_, BasicType::Image(image)) => {
                opaque::image_function(blank(), image).into_iter().for_each(each);
            }
            _ => {}
        }
    }
}

impl std::fmt::Debug for FunctionName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}
