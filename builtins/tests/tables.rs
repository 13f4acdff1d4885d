//! The tables against facts from the specifications, and against each other.

use std::collections::HashSet;

use bevel_builtins::Stage::{Compute, Fragment, Vertex};
use bevel_builtins::Version::{Es100, Es300, Es310, Es320};
use bevel_builtins::*;

fn dialect(version: Version, stage: Stage, extensions: &[Extension]) -> Dialect {
    Dialect { version, stage, extensions: ExtensionSet::of(extensions) }
}

/// The signature that a call such as `min(vec2, float)` resolves to, or why there is none.
fn resolve(dialect: Dialect, call: &str) -> String {
    let (name, list) = call.trim_end_matches(')').split_once('(').unwrap();
    let argument =
        |ty| BasicType::from_keyword(ty).map_or(ArgumentType::Offsets, ArgumentType::Basic);
    let arguments: Vec<_> = list.split_terminator(", ").map(argument).collect();
    match FunctionName::find(name).unwrap().resolve(dialect, &arguments) {
        Ok(overload) => overload.to_string(),
        Err(NoOverload::Unavailable(why)) => why.to_string(),
        Err(NoOverload::Mismatch) => "mismatch".into(),
    }
}

#[test]
fn every_overload_resolves_to_itself_alone() {
    for name in FunctionName::ALL {
        let (overloads, mut seen) = (name.overloads(), HashSet::new());
        assert!(!overloads.is_empty(), "{name:?}");
        for overload in overloads {
            let arguments: Vec<_> = overload.parameters().iter().map(|p| p.ty).collect();
            let dialects = Version::ALL.into_iter().flat_map(|version| {
                Stage::ALL.map(|stage| Dialect { version, stage, extensions: ExtensionSet::ALL })
            });
            let home = dialects.into_iter().find(|&dialect| overload.is_available(dialect));
            let home = home.unwrap_or_else(|| panic!("no shader can call {overload}"));
            let found = FunctionName::find(name.name()).unwrap().resolve(home, &arguments);
            assert_eq!(found, Ok(overload));
            assert!(seen.insert(arguments), "{overload} is listed twice");
        }
    }
}

#[test]
fn out_parameters_agree_with_the_signatures() {
    for overload in FunctionName::ALL.iter().flat_map(|name| name.overloads()) {
        let roles = overload.parameters().iter().enumerate();
        let marked = roles.map(|(at, p)| u32::from(p.role == Role::Out) << at).sum::<u32>();
        let count = overload.parameters().len();
        assert_eq!(overload.function.out_parameters(count), marked, "{overload}");
    }
}

#[test]
fn calls_resolve_as_the_specification_lists_them() {
    let latest = dialect(Es320, Fragment, &[Extension::ExtSparseTexture2]);
    for signature in [
        "mat3x2 outerProduct(vec2, vec3)",
        "mat4x2 transpose(mat2x4)",
        "vec3 smoothstep(float, float, vec3)",
        "ivec2 findMSB(uvec2)",
        "vec4 frexp(vec4, out ivec4)",
        "uvec4 textureProjGradOffset(usampler2D, vec4, vec2, vec2, ivec2)",
        "float texture(samplerCubeArrayShadow, vec4, float)",
        "vec4 textureGatherOffsets(sampler2DArrayShadow, vec3, float, ivec2[4])",
        "ivec4 texelFetch(isampler2DMSArray, ivec3, int)",
        "ivec3 imageSize(imageCubeArray)",
        "int sparseTextureOffsetClampEXT(sampler3D, vec3, ivec3, float, out vec4, float)",
    ] {
        let call = signature.split_once(' ').unwrap().1.replace("out ", "");
        assert_eq!(resolve(latest, &call), signature);
    }
    for call in [
        "min(float, vec2)",
        "lessThan(float, float)",
        "inverse(mat2x3)",
        "textureProj(samplerCube, vec4)",
        "textureOffset(samplerCube, vec3, ivec3)",
        "texelFetch(sampler2DShadow, ivec2, int)",
        "textureGather(sampler3D, vec3)",
        "textureGrad(samplerCubeArrayShadow, vec4, float, vec3, vec3)",
        "imageAtomicAdd(image2D, ivec2, float)",
    ] {
        assert_eq!(resolve(latest, call), "mismatch", "{call}");
    }
}

#[test]
fn a_missing_function_says_what_would_provide_it() {
    let lod = "textureLod(samplerCubeShadow, vec4, float)";
    for (version, stage, call, why) in [
        (Es100, Vertex, "abs(int)", "needs `#version 300 es`"),
        (
            Es100,
            Fragment,
            "dFdx(float)",
            "needs `#version 300 es` or `#extension GL_OES_standard_derivatives`",
        ),
        (Es300, Vertex, "texture(sampler2D, vec2, float)", "is not available in vertex shaders"),
        (Es300, Vertex, "texture2D(sampler2D, vec2)", "exists only in `#version 100`"),
        (Es300, Vertex, lod, "needs `#extension GL_EXT_texture_shadow_lod`"),
        (
            Es300,
            Vertex,
            "sparseTexelsResidentEXT(int)",
            "needs `#version 310 es` and `#extension GL_EXT_sparse_texture2`",
        ),
        (Es310, Fragment, "barrier()", "is not available in fragment shaders"),
    ] {
        assert_eq!(resolve(dialect(version, stage, &[]), call), why);
    }
}

#[test]
fn keywords_are_the_spellings_of_their_types() {
    for &(keyword, ty) in BasicType::KEYWORDS {
        assert_eq!(BasicType::from_keyword(&ty.to_string()), Some(ty));
        assert!(keyword.starts_with(&ty.to_string()), "{keyword}");
    }
    let exists =
        |keyword, dialect| TypeKeyword::find(keyword).unwrap().availability.allows(dialect);
    assert!(exists("mat2", dialect(Es100, Vertex, &[])));
    assert!(!exists("mat2x2", dialect(Es100, Vertex, &[])));
    assert!(exists("sampler3D", dialect(Es100, Vertex, &[Extension::OesTexture3d])));
    assert!(!exists("imageBuffer", dialect(Es310, Compute, &[])));
}

#[test]
fn a_predefined_name_follows_the_version_and_the_stage() {
    let find = |name, version, stage| {
        Predefined::find(name, dialect(version, stage, &[Extension::ExtClipCullDistance])).unwrap()
    };
    assert_eq!(find("gl_FragCoord", Es100, Fragment).unwrap().precision, Precision::Medium);
    assert_eq!(find("gl_FragCoord", Es300, Fragment).unwrap().precision, Precision::High);
    assert!(find("gl_FragColor", Es300, Fragment).is_err());
    for (stage, expected) in [(Vertex, Direction::Out), (Fragment, Direction::In)] {
        let kind = find("gl_ClipDistance", Es300, stage).unwrap().kind;
        assert!(
            matches!(kind, PredefinedKind::Variable { direction, .. } if direction == expected)
        );
    }
}

#[test]
fn constants_follow_the_limits() {
    let mut limits = Limits::default();
    limits[Limit::from_name("MAX_VERTEX_OUTPUT_COMPONENTS").unwrap()] = 64;
    let row = Predefined::find("gl_MaxVertexOutputVectors", dialect(Es300, Vertex, &[]));
    let PredefinedKind::Constant(constant) = row.unwrap().unwrap().kind else { panic!() };
    assert_eq!(constant.value(&limits), ConstantValue::Int(16));
    assert_eq!(limits.for_shader(Es100, ExtensionSet::EMPTY)[Limit::MaxDrawBuffers], 1);
    assert_eq!(limits.for_shader(Es100, ExtensionSet::ALL)[Limit::MaxDrawBuffers], 8);
}

#[test]
fn extensions_are_found_by_either_name() {
    for &extension in Extension::ALL {
        assert!(ExtensionSet::enabled_by(extension.name()).unwrap().contains(extension));
    }
    let draw_buffers = ExtensionSet::of(&[Extension::ExtDrawBuffers]);
    assert_eq!(ExtensionSet::enabled_by("WEBGL_draw_buffers"), Some(draw_buffers));
    assert_eq!(ExtensionSet::enabled_by("OES_texture_float"), Some(ExtensionSet::EMPTY));
    assert_eq!(ExtensionSet::enabled_by("GL_EXT_unheard_of"), None);
    assert!(unsupported_extension("GL_OES_viewport_array").is_some());
    assert!(Extension::ALL.iter().all(|it| unsupported_extension(it.name()).is_none()));
}

#[test]
fn a_plain_call_is_what_resolving_finds() {
    let mut plain = 0;
    for &name in FunctionName::ALL {
        for overload in name.overloads() {
            let types: Vec<_> = overload.parameters().iter().map(|it| it.ty).collect();
            let shape = |ty: &ArgumentType| match *ty {
                ArgumentType::Basic(BasicType::Numeric(shape)) => Some(shape),
                _ => None,
            };
            let Some(shapes) = types.iter().map(shape).collect::<Option<Vec<_>>>() else {
                continue;
            };
            for (version, stage) in Version::ALL.iter().flat_map(|&it| Stage::ALL.map(|s| (it, s)))
            {
                let dialect = Dialect { version, stage, extensions: ExtensionSet::EMPTY };
                let Some(call) = name.resolve_plain(dialect, &shapes) else { continue };
                let found = name.resolve(dialect, &types).unwrap();
                assert_eq!(
                    (call.function, BasicType::Numeric(call.result), call.precision),
                    (found.function, found.result, found.precision),
                    "{overload}"
                );
                assert!(found.parameters().iter().all(|it| it.role == Role::Value), "{overload}");
                plain += 1;
            }
        }
    }
    assert!(plain > 5000, "only {plain} calls are plain");
}
