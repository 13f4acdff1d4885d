//! The options of all three steps, by the names that the command line, C and JSON share.

mod values;

use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(super) use self::values::check_extension_name;
use self::values::{
    Attribute, Definition, ExtensionName, FetchedInput, Name, Output, Setting, Specialization,
};
use super::limits::LimitChanges;
use crate::{
    ArgumentBuffers, BindingMap, ClipDepth, CompileOptions, DrawState, FeedbackMode, GlslVersion,
    Gpu, GpuFamily, Guard, Limits, LinkOptions, Mediump, MslVersion, Platform, RenderTarget, Slots,
    SourceFile, Spec, Stage, TranslateOptions,
};

/// An option that does not exist, or a value that it cannot have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot set `{name}`: {reason}")]
pub struct InvalidOption {
    name: String,
    reason: String,
}

impl InvalidOption {
    /// What is wrong, without the option's name.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

/// Declares each option once: its names, its field and type, and a default other than the type's.
macro_rules! options {
    ($($name:literal $(| $alias:literal)? $field:ident: $ty:ty $(= $default:expr)?,)*) => {
        /// The options of compiling, linking and translating, set by name.
        ///
        /// The names are the command line's long options. Setting a list adds to it. In JSON the
        /// options are an object with those names, and as a [`DeserializeSeed`] they take such an
        /// object on top of what they hold.
        ///
        /// ```
        /// use bevel::{Options, Stage};
        ///
        /// let mut options: Options = serde_json::from_str(r#"{ "define": ["SIZE=2.0"] }"#)?;
        /// options.set("vertex-entry-point", "points")?;
        /// assert!(options.set("platform", "amiga").is_err());
        ///
        /// let source = "void main() { gl_PointSize = SIZE; }";
        /// let shader = bevel::compile(source, Stage::Vertex, &options.for_compile())?;
        /// let translation = shader.translate(&options.for_translate())?;
        /// assert!(translation.stages()[0].text().contains("points("));
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Options {
            $($field: $ty,)*
        }

        impl Default for Options {
            fn default() -> Self {
                Self { $($field: options!(@default $($default)?),)* }
            }
        }

        impl Options {
            /// The name of every option.
            pub const NAMES: &[&str] = &[$($name),*];

            fn set_text(&mut self, name: &str, text: &str) -> Result<(), String> {
                match name {
                    $($name $(| $alias)? => self.$field.merge_text(text),)*
                    _ => Err(NO_SUCH_OPTION.into()),
                }
            }

            fn set_next<'de, A: MapAccess<'de>>(
                &mut self,
                name: &str,
                map: &mut A,
            ) -> Result<(), A::Error> {
                match name {
                    $($name $(| $alias)? => self.$field.merge(map.next_value()?),)*
                    _ => return Err(de::Error::custom(NO_SUCH_OPTION)),
                }
                Ok(())
            }
        }

        /// Writes the options that differ from their defaults.
        impl Serialize for Options {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let (usual, mut map) = (Self::default(), serializer.serialize_map(None)?);
                $(if self.$field != usual.$field {
                    map.serialize_entry($name, &self.$field)?;
                })*
                map.end()
            }
        }
    };
    (@default) => { Default::default() };
    (@default $default:expr) => { $default };
}

const NO_SUCH_OPTION: &str = "there is no such option";

options! {
    "spec" spec: Spec,
    "extension" extensions: Vec<ExtensionName>,
    "limits" limits: LimitChanges,
    "define" definitions: Vec<Definition>,
    "glsl-version" glsl_version: Option<GlslVersion>,
    "lenient" lenient: bool,
    "prelude" prelude: Option<String>,
    "specialize" specializations: Vec<Specialization>,
    "file-name" file_name: String,

    "attrib" attributes: Vec<Attribute>,
    "frag-data" | "output" outputs: Vec<Output>,
    "feedback" feedback: Vec<Name>,
    "feedback-mode" feedback_mode: FeedbackMode,
    "separable" separable: bool,

    "msl-version" msl_version: MslVersion,
    "platform" platform: Platform,
    "gpu" gpu: Option<Gpu>,
    "gpu-family" gpu_family: Option<GpuFamily>,
    "render-target" render_target: RenderTarget,
    "draw-state" draw_state: Option<DrawState>,
    "clip-depth" clip_depth: Option<ClipDepth>,
    "upper-left-origin" upper_left_origin: bool,
    "mediump" mediump: Mediump,
    "no-guard" omitted_guards: Vec<Guard>,
    "no-guards" omits_all_guards: bool,
    "fetch-input" fetched_inputs: Vec<FetchedInput>,
    "float-depth" float_depth: Vec<Name>,
    "sample-coverage" sample_coverage: bool,
    "alpha-to-coverage" alpha_to_coverage: bool,
    "outputs-off" outputs_off: u32,
    "draws-points" draws_points: bool = true,
    "default-point-size" default_point_size: bool = true,
    "rasterizer-discard" rasterizer_discard: bool,
    "count-primitives" count_primitives: bool,
    "line-directives" line_directives: bool,
    "bindings" bindings: BindingMap,
    "slots" slots: Slots,
    "argument-buffers" argument_buffers: ArgumentBuffers,
    "attribute-slots" attribute_slots: u32,
    "vertex-entry-point" vertex_entry_point: Option<String>,
    "tess-control-entry-point" tess_control_entry_point: Option<String>,
    "tess-evaluation-entry-point" tess_evaluation_entry_point: Option<String>,
    "geometry-entry-point" geometry_entry_point: Option<String>,
    "fragment-entry-point" fragment_entry_point: Option<String>,
    "compute-entry-point" compute_entry_point: Option<String>,
}

impl Options {
    /// The defaults of each step.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets an option, or adds to one that is a list. `limits` and `bindings` take JSON.
    ///
    /// # Errors
    ///
    /// If there is no such option, or it cannot have this value. Nothing is changed then.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), InvalidOption> {
        self.set_text(name, value).map_err(|reason| InvalidOption { name: name.into(), reason })
    }

    /// Changes one limit on top of the option `limits`, until that is set again. A range takes its
    /// upper end.
    ///
    /// # Errors
    ///
    /// If no limit of that name can have this one value. Nothing is changed then.
    pub fn set_limit(&mut self, name: &str, value: i32) -> Result<(), InvalidOption> {
        self.limits
            .set(name, value)
            .map_err(|reason| InvalidOption { name: "limits".into(), reason })
    }

    /// Those that [`compile`](crate::compile) takes.
    pub fn for_compile(&self) -> CompileOptions {
        let limits = match self.gpu_family {
            Some(_) => Limits::of_target(&self.for_translate()),
            None => Limits::of_platform(self.platform),
        };
        let mut options = CompileOptions::new()
            .spec(self.spec)
            .limits(self.limits.applied_to(limits))
            .lenient(self.lenient)
            .file_name(&self.file_name);
        for ExtensionName(name) in &self.extensions {
            options = options.extension(name);
        }
        for Definition { stage, name, body } in &self.definitions {
            options = match stage {
                Some(stage) => options.define_for(*stage, name, body),
                None => options.define(name, body),
            };
        }
        for Specialization { id, value } in &self.specializations {
            options = options.specialize(*id, value);
        }
        if let Some(text) = &self.prelude {
            options = options.prelude(SourceFile::new("<prelude>", &**text));
        }
        self.glsl_version.into_iter().fold(options, CompileOptions::glsl_version)
    }

    /// What the target can run under the spec, with the changes that `limits` makes.
    pub fn target_limits(&self) -> Limits {
        self.limits.applied_to(Limits::of_target(&self.for_translate()).under(self.spec))
    }

    /// Those that [`link`](crate::link) takes.
    pub fn for_link(&self) -> LinkOptions {
        let captured = self.feedback.iter().map(|Name(name)| name);
        let mut options =
            LinkOptions::new().feedback(captured, self.feedback_mode).separable(self.separable);
        for Attribute { name, location } in &self.attributes {
            options = options.attribute_location(name, *location);
        }
        for Output { name, location, index } in &self.outputs {
            options = options.output_location(name, *location, *index);
        }
        options
    }

    /// Those that [`Program::translate`](crate::Program::translate) takes.
    pub fn for_translate(&self) -> TranslateOptions {
        let omitted = if self.omits_all_guards { Guard::ALL } else { &self.omitted_guards };
        let has_bindings = self.bindings != BindingMap::default();
        let entry_point = |stage| match stage {
            Stage::Vertex => &self.vertex_entry_point,
            Stage::TessControl => &self.tess_control_entry_point,
            Stage::TessEvaluation => &self.tess_evaluation_entry_point,
            Stage::Geometry => &self.geometry_entry_point,
            Stage::Fragment => &self.fragment_entry_point,
            Stage::Compute => &self.compute_entry_point,
        };
        let mut options = TranslateOptions {
            msl_version: self.msl_version,
            platform: self.platform,
            gpu: self.gpu,
            gpu_family: self.gpu_family,
            render_target: self.render_target,
            draw_state: self.draw_state,
            clip_depth: self.clip_depth,
            upper_left_origin: self.upper_left_origin,
            half_precision: self.mediump == Mediump::Half,
            sample_coverage: self.sample_coverage,
            alpha_to_coverage: self.alpha_to_coverage,
            outputs_off: self.outputs_off,
            draws_points: self.draws_points,
            default_point_size: self.default_point_size,
            rasterizer_discard: self.rasterizer_discard,
            count_primitives: self.count_primitives,
            bindings: has_bindings.then(|| Box::new(self.bindings.clone())),
            slots: self.slots,
            argument_buffers: self.argument_buffers,
            attribute_slots: self.attribute_slots,
            float_depth: self.float_depth.iter().map(|Name(sampler)| sampler.clone()).collect(),
            fetched_inputs: self.fetched_inputs.iter().map(|it| (it.index, it.color)).collect(),
            line_directives: self.line_directives,
            ..TranslateOptions::new()
        };
        for &stage in Stage::ALL {
            options.entry_points[stage as usize].clone_from(entry_point(stage));
        }
        omitted.iter().fold(options, |options, &guard| options.guard(guard, false))
    }
}

impl<'de> Deserialize<'de> for Options {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut options = Self::new();
        DeserializeSeed::deserialize(&mut options, deserializer)?;
        Ok(options)
    }
}

impl<'de> DeserializeSeed<'de> for &mut Options {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_map(Entries(self))
    }
}

struct Entries<'a>(&'a mut Options);

impl<'de> Visitor<'de> for Entries<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of options")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(name) = map.next_key::<String>()? {
            if let Err(error) = self.0.set_next(&name, &mut map) {
                return Err(de::Error::custom(InvalidOption { name, reason: error.to_string() }));
            }
        }
        Ok(())
    }
}
