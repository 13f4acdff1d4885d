//! Keywords and reserved words, by version and extension.

use bevel_ast::TypeId;
use bevel_builtins::{
    BasicType, Dimension, Extension, Image, Numeric, Precision, Sampler, Scalar, Version,
};

use self::Status::{Free as F, Keyword as K, Reserved as R};
use crate::token::{Qualifier, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    /// An ordinary identifier.
    Free,
    Reserved,
    Keyword,
}

/// A word that some version or extension takes for itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Keyword {
    /// `None` if it is only ever reserved.
    pub token: Option<Token>,
    /// In ES 1.00, 3.00, 3.10 and 3.20.
    statuses: [Status; 4],
    /// Each of these makes it a keyword where the version does not.
    pub extensions: &'static [Extension],
}

const ALWAYS: [Status; 4] = [K, K, K, K];
const SINCE_300: [Status; 4] = [F, K, K, K];

/// The first version in which `word` is a keyword, for telling authors what they need.
pub fn keyword_since(word: &str) -> Option<Version> {
    Keyword::find(word)?.since()
}

impl Keyword {
    pub fn status(self, version: Version) -> Status {
        self.statuses[version as usize]
    }

    pub fn since(self) -> Option<Version> {
        Version::ALL.into_iter().find(|&version| self.status(version) == K)
    }

    #[inline(always)]
    pub fn find(word: &str) -> Option<Self> {
        match word.as_bytes() {
            [b'_', ..] => pixel_local_qualifier(word),
            [b'a'..=b'z', .., b'2'..=b'4'] => vector_or_matrix(word),
            [b's', b'a', b'm', _, _, _, _, ..]
            | [b'i' | b'u', b's' | b'i', b'a' | b'm', ..]
            | [b'i', b'm', ..] => opaque_type(word),
            [b'a'..=b'z', ..] => plain_word(word),
            _ => None,
        }
    }

    const fn or_with(self, extensions: &'static [Extension]) -> Self {
        Self { extensions, ..self }
    }
}

const fn keyword(token: Token, statuses: [Status; 4]) -> Keyword {
    Keyword { token: Some(token), statuses, extensions: &[] }
}

const fn qualifier(qualifier: Qualifier, statuses: [Status; 4]) -> Keyword {
    keyword(Token::Qualifier(qualifier), statuses)
}

const fn reserved(statuses: [Status; 4]) -> Keyword {
    Keyword { token: None, statuses, extensions: &[] }
}

#[inline(never)]
fn plain_word(word: &str) -> Option<Keyword> {
    use Extension as E;
    Some(match word {
        "void" => keyword(Token::Type(TypeId::VOID), ALWAYS),
        "float" => keyword(Token::Type(TypeId::FLOAT), ALWAYS),
        "int" => keyword(Token::Type(TypeId::INT), ALWAYS),
        "bool" => keyword(Token::Type(TypeId::BOOL), ALWAYS),
        "uint" => keyword(Token::Type(TypeId::UINT), SINCE_300),
        "atomic_uint" => keyword(Token::Type(TypeId::ATOMIC_UINT), [F, R, K, K]),
        "pixelLocalANGLE" => pixel_local_handle(Scalar::Float),
        "ipixelLocalANGLE" => pixel_local_handle(Scalar::Int),
        "upixelLocalANGLE" => pixel_local_handle(Scalar::Uint),
        "true" => keyword(Token::Bool(true), ALWAYS),
        "false" => keyword(Token::Bool(false), ALWAYS),
        "lowp" => keyword(Token::PrecisionQualifier(Precision::Low), ALWAYS),
        "mediump" => keyword(Token::PrecisionQualifier(Precision::Medium), ALWAYS),
        "highp" => keyword(Token::PrecisionQualifier(Precision::High), ALWAYS),
        "precision" => keyword(Token::Precision, ALWAYS),
        "invariant" => keyword(Token::Invariant, ALWAYS),
        "precise" => {
            keyword(Token::Precise, [F, F, R, K]).or_with(&[E::ExtGpuShader5, E::OesGpuShader5])
        }
        "layout" => keyword(Token::Layout, SINCE_300),
        "struct" => keyword(Token::Struct, ALWAYS),
        "if" => keyword(Token::If, ALWAYS),
        "else" => keyword(Token::Else, ALWAYS),
        "switch" => keyword(Token::Switch, [R, K, K, K]),
        "case" => keyword(Token::Case, SINCE_300),
        "default" => keyword(Token::Default, [R, K, K, K]),
        "for" => keyword(Token::For, ALWAYS),
        "while" => keyword(Token::While, ALWAYS),
        "do" => keyword(Token::Do, ALWAYS),
        "break" => keyword(Token::Break, ALWAYS),
        "continue" => keyword(Token::Continue, ALWAYS),
        "discard" => keyword(Token::Discard, ALWAYS),
        "return" => keyword(Token::Return, ALWAYS),

        "const" => qualifier(Qualifier::Const, ALWAYS),
        "uniform" => qualifier(Qualifier::Uniform, ALWAYS),
        "in" => qualifier(Qualifier::In, ALWAYS),
        "out" => qualifier(Qualifier::Out, ALWAYS),
        "inout" => qualifier(Qualifier::InOut, ALWAYS),
        "attribute" => qualifier(Qualifier::Attribute, [K, R, R, R]),
        "varying" => qualifier(Qualifier::Varying, [K, R, R, R]),
        "centroid" => qualifier(Qualifier::Centroid, SINCE_300),
        "smooth" => qualifier(Qualifier::Smooth, SINCE_300),
        "flat" => qualifier(Qualifier::Flat, [R, K, K, K]),
        "noperspective" => qualifier(Qualifier::NoPerspective, [F, R, R, R])
            .or_with(&[E::NvShaderNoperspectiveInterpolation]),
        "sample" => qualifier(Qualifier::Sample, [F, R, R, K])
            .or_with(&[E::OesShaderMultisampleInterpolation]),
        "patch" => qualifier(Qualifier::Patch, [F, R, R, K])
            .or_with(&[E::ExtTessellationShader, E::OesTessellationShader]),
        "buffer" => qualifier(Qualifier::Buffer, [F, F, K, K]),
        "shared" => qualifier(Qualifier::Shared, [F, F, K, K]),
        "coherent" => qualifier(Qualifier::Coherent, [F, R, K, K]),
        "volatile" => qualifier(Qualifier::Volatile, [R, R, K, K]),
        "restrict" => qualifier(Qualifier::Restrict, [F, R, K, K]),
        "readonly" => qualifier(Qualifier::ReadOnly, [F, R, K, K]),
        "writeonly" => qualifier(Qualifier::WriteOnly, [F, R, K, K]),

        "asm" | "class" | "union" | "enum" | "typedef" | "template" | "this" | "goto"
        | "inline" | "noinline" | "public" | "static" | "extern" | "external" | "interface"
        | "long" | "short" | "double" | "half" | "fixed" | "unsigned" | "superp" | "input"
        | "output" | "sizeof" | "cast" | "namespace" | "using" => reserved([R, R, R, R]),
        "resource" | "subroutine" | "common" | "partition" | "active" | "filter" => {
            reserved([F, R, R, R])
        }
        "packed" => reserved([R, F, F, F]),
        _ => return None,
    })
}

const fn pixel_local_handle(texel: Scalar) -> Keyword {
    keyword(Token::Type(TypeId::basic(BasicType::PixelLocal(texel))), [F; 4])
        .or_with(&[Extension::AngleShaderPixelLocalStorage])
}

#[cold]
fn pixel_local_qualifier(word: &str) -> Option<Keyword> {
    let storage = match word.strip_prefix("__pixel_local")? {
        "EXT" => Qualifier::PixelLocal,
        "_inEXT" => Qualifier::PixelLocalIn,
        "_outEXT" => Qualifier::PixelLocalOut,
        _ => return None,
    };
    Some(qualifier(storage, [F; 4]).or_with(&[Extension::ExtShaderPixelLocalStorage]))
}

#[inline(never)]
fn vector_or_matrix(word: &str) -> Option<Keyword> {
    let numeric = |numeric, statuses| keyword(Token::Type(TypeId::of(numeric)), statuses);
    let vector = |scalar, size: u8| Numeric::vector(scalar, size - b'0');
    let matrix = |columns: u8, rows: u8| Numeric::matrix(columns - b'0', rows - b'0');
    let (stem, &[size @ b'2'..=b'4']) = word.as_bytes().split_last_chunk()? else { return None };
    Some(match stem {
        b"vec" => numeric(vector(Scalar::Float, size), ALWAYS),
        b"ivec" => numeric(vector(Scalar::Int, size), ALWAYS),
        b"bvec" => numeric(vector(Scalar::Bool, size), ALWAYS),
        b"uvec" => numeric(vector(Scalar::Uint, size), SINCE_300),
        b"hvec" | b"dvec" | b"fvec" => reserved([R, R, R, R]),
        b"mat" => numeric(matrix(size, size), ALWAYS),
        b"mat2x" | b"mat3x" | b"mat4x" => numeric(matrix(stem[3], size), SINCE_300),
        b"dmat" | b"dmat2x" | b"dmat3x" | b"dmat4x" => reserved([F, F, R, R]),
        _ => return None,
    })
}

#[inline(never)]
fn opaque_type(word: &str) -> Option<Keyword> {
    let (texel, rest) = match word.as_bytes() {
        [b'i', b'i' | b's', ..] => (Scalar::Int, &word[1..]),
        [b'u', ..] => (Scalar::Uint, &word[1..]),
        _ => (Scalar::Float, word),
    };
    match rest.strip_prefix("sampler") {
        Some(shape) => sampler(shape, texel),
        None => image(rest.strip_prefix("image")?, texel),
    }
}

const TEXTURE_BUFFER: &[Extension] = &[Extension::ExtTextureBuffer, Extension::OesTextureBuffer];
const CUBE_MAP_ARRAY: &[Extension] =
    &[Extension::ExtTextureCubeMapArray, Extension::OesTextureCubeMapArray];

fn sampler(shape: &str, texel: Scalar) -> Option<Keyword> {
    use Dimension::*;
    use Extension as E;
    let (shape, shadow) = shape.strip_suffix("Shadow").map_or((shape, false), |rest| (rest, true));
    let is_float = texel == Scalar::Float;
    let of = |dimension, statuses| {
        let sampler = BasicType::Sampler(Sampler { dimension, texel, shadow });
        keyword(Token::Type(TypeId::basic(sampler)), statuses)
    };
    Some(match (shape, shadow) {
        (_, true) if !is_float => return None,
        ("2D", false) if is_float => of(D2, ALWAYS),
        ("Cube", false) if is_float => of(Cube, ALWAYS),
        ("2D", true) => of(D2, [R, K, K, K]).or_with(&[E::ExtShadowSamplers]),
        ("3D", false) if is_float => of(D3, [R, K, K, K]).or_with(&[E::OesTexture3d]),
        ("2D", _) => of(D2, SINCE_300),
        ("3D", false) => of(D3, SINCE_300),
        ("Cube", _) => of(Cube, SINCE_300),
        ("2DArray", _) => of(D2Array, SINCE_300),
        ("CubeArray", _) => of(CubeArray, [F, F, R, K]).or_with(CUBE_MAP_ARRAY),
        ("Buffer", false) => of(Buffer, [F, R, R, K]).or_with(TEXTURE_BUFFER),
        ("2DMS", false) => of(D2Multisample, [F, R, K, K]).or_with(&[E::AngleTextureMultisample]),
        ("2DMSArray", false) => {
            of(D2MultisampleArray, [F, R, R, K]).or_with(&[E::OesTextureStorageMultisample2dArray])
        }
        ("ExternalOES", false) if is_float => of(External, [F, F, F, F])
            .or_with(&[E::OesEglImageExternal, E::OesEglImageExternalEssl3]),
        ("1D" | "2DRect", _) | ("3DRect", false) if is_float => reserved([R, R, R, R]),
        ("1D" | "2DRect" | "1DArray", _) => reserved([F, R, R, R]),
        _ => return None,
    })
}

fn image(shape: &str, texel: Scalar) -> Option<Keyword> {
    let of = |dimension, statuses| {
        keyword(Token::Type(TypeId::basic(BasicType::Image(Image { dimension, texel }))), statuses)
    };
    Some(match shape {
        "2D" => of(Dimension::D2, [F, R, K, K]),
        "3D" => of(Dimension::D3, [F, R, K, K]),
        "Cube" => of(Dimension::Cube, [F, R, K, K]),
        "2DArray" => of(Dimension::D2Array, [F, R, K, K]),
        "CubeArray" => of(Dimension::CubeArray, [F, F, R, K]).or_with(CUBE_MAP_ARRAY),
        "Buffer" => of(Dimension::Buffer, [F, R, R, K]).or_with(TEXTURE_BUFFER),
        "1D" | "1DArray" => reserved([F, R, R, R]),
        "2DRect" | "2DMS" | "2DMSArray" => reserved([F, F, R, R]),
        _ => return None,
    })
}
