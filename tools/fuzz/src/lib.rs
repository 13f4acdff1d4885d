//! A mutator that edits words and lines, since nearly every change of a byte is a syntax error.

use std::ops::Range;

use fastrand::Rng;

/// Words that can often stand for each other.
const FAMILIES: &[&str] = &[
    "float int uint bool vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 bvec2 bvec3 bvec4 mat2 mat3 mat4 \
     mat2x3 mat3x2 mat4x2 mat3x4 void",
    "sampler2D sampler3D samplerCube sampler2DArray sampler2DShadow samplerCubeShadow isampler2D usampler3D \
     sampler2DMS samplerBuffer samplerCubeArray image2D iimage2D uimage3D atomic_uint",
    "+ - * / % << >> & | ^ , < > <= >= == != && || ^^",
    "= += -= *= /= %= <<= >>= &= |= ^=",
    "++ -- ! ~ -",
    "0 1 2 3 31 32 65536 2147483647 0x80000000 0u 1u 4294967295u 0.0 1.0 0.5 1e38 1e-45 true false",
    "x y z w xy yx zw xyz zyx xyzw wzyx xx rgb",
    "in out inout const uniform buffer shared flat centroid sample invariant precise lowp mediump highp readonly",
    "std140 std430 row_major column_major packed",
    "break continue discard return",
    "if while switch",
    "100 300 310 320",
    "define undef if ifdef ifndef elif else endif line extension pragma error include defined",
    "abs sign floor fract sin sqrt normalize length transpose inverse dFdx fwidth not any all isnan findMSB",
    "min max mod step pow dot cross atan modf frexp ldexp reflect equal matrixCompMult outerProduct atomicAdd",
    "texture textureLod textureGrad textureProj textureOffset texelFetch textureGather textureSize imageLoad",
    "gl_Position gl_PointSize gl_FragColor gl_FragData gl_FragCoord gl_FragDepth gl_VertexID gl_ClipDistance \
     gl_DepthRange gl_SampleMask gl_HelperInvocation gl_LocalInvocationID",
];

/// Changes the first `size` bytes of `data`, and returns their new number.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut rng = Rng::with_seed(seed.into());
    let edited = str::from_utf8(&data[..size])
        .ok()
        .filter(|_| rng.u8(..5) > 0)
        .and_then(|text| edit(text, &mut rng));
    match edited.filter(|text| text.len() <= max_size) {
        Some(text) => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
}

fn edit(text: &str, rng: &mut Rng) -> Option<String> {
    let words = words(text);
    let (word, other) = (rng.choice(&words)?.clone(), rng.choice(&words)?.clone());
    let (place, with) = match rng.u8(..8) {
        0..3 => {
            let has_word =
                |family: &&&str| family.split(' ').any(|known| known == &text[word.clone()]);
            let family = FAMILIES.iter().find(has_word).or(rng.choice(FAMILIES))?;
            (word, rng.choice(family.split(' ').collect::<Vec<_>>())?)
        }
        3 | 4 => (word, &text[other]),
        5 => (word, bracketed(text, other.start)?),
        6 => (line(text, word.start), ""),
        _ => {
            let start = line(text, word.start).start;
            (start..start, &text[line(text, other.start)])
        }
    };
    Some([&text[..place.start], with, &text[place.end..]].concat())
}

/// Runs of letters and digits, and runs of operator signs.
fn words(text: &str) -> Vec<Range<usize>> {
    let class = |byte: &u8| match byte {
        b'_' | b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' => 1,
        _ if b"+-*/%<>=&|^!~,".contains(byte) => 2,
        _ => 0,
    };
    let mut end = 0;
    let place = |run: &[u8]| {
        end += run.len();
        (class(&run[0]) != 0).then_some(end - run.len()..end)
    };
    text.as_bytes().chunk_by(|a, b| class(a) == class(b)).filter_map(place).collect()
}

fn line(text: &str, at: usize) -> Range<usize> {
    let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    start..text[at..].find('\n').map_or(text.len(), |newline| at + newline + 1)
}

/// The text from `start` up to the bracket, comma or semicolon that ends the operand there.
fn bracketed(text: &str, start: usize) -> Option<&str> {
    let mut depth = 0;
    let length = text[start..].find(|character| {
        depth += i32::from("([{".contains(character)) - i32::from(")]}".contains(character));
        depth < 0 || depth == 0 && ",;".contains(character)
    })?;
    Some(&text[start..start + length])
}
