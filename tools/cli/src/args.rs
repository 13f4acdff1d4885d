//! The commands and their options.

mod project;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use bevel::{
    ArgumentBuffers, ClipDepth, DrawState, FeedbackMode, GlslVersion, Gpu, GpuFamily, Guard,
    Mediump, MslVersion, Platform, RenderTarget, Slots, Spec, Stage,
};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum, ValueHint};

pub use self::project::{BuildArgs, HostFlags};
use crate::entry_points::EntryPoint;

/// Parses one of the library's choices, and lists them in the help and in completions.
macro_rules! one_of {
    ($choice:ty) => {
        PossibleValuesParser::new(<$choice>::ALL.iter().map(|choice| choice.name()))
            .try_map(|name| <$choice>::from_str(&name))
    };
}

/// Translates GLSL ES 1.00 to 3.20 to the Metal Shading Language.
#[derive(Parser)]
#[command(name = "bevel", version, after_help = EXIT_STATUS)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

const EXIT_STATUS: &str =
    "Exit status: 0 success, 1 a shader was rejected, 2 wrong usage or an I/O error.";

#[derive(Subcommand)]
pub enum Command {
    /// Translate shaders, or folders of them, each by itself
    Translate(TranslateArgs),
    /// Link the shaders of a program, and write its stages and its reflection
    Link(LinkArgs),
    /// Build the programs of a manifest, and their host bindings
    Build(BuildArgs),
    /// Report errors and warnings, and write nothing
    Check(CheckArgs),
    /// Answer each JSON record on standard input with one line on standard output
    Batch(BatchArgs),
    /// Print the GL limits and extensions that a target can run, as JSON for --limits
    Limits(LimitsArgs),
    /// Print a completion script
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub fn messages(&self) -> Messages {
        match self {
            Self::Translate(args) => args.messages,
            Self::Link(args) => args.messages,
            Self::Build(args) => args.messages,
            Self::Check(args) => args.messages,
            Self::Batch(_) | Self::Limits(_) | Self::Completions { .. } => Messages::default(),
        }
    }
}

#[derive(Args)]
pub struct TranslateArgs {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Where the MSL goes; in a folder, a.frag becomes a.frag.metal [default: standard output]
    #[arg(short, long, value_name = "FILE|DIR")]
    pub output: Option<PathBuf>,
    /// Write reflection as JSON; in a folder, a.frag becomes a.frag.json
    #[arg(long, value_name = "FILE|DIR")]
    pub reflect: Option<PathBuf>,
    /// Write what each output depends on, for Make or Ninja; in a folder, as a.frag.d
    #[arg(long, value_name = "FILE|DIR")]
    pub depfile: Option<PathBuf>,
    /// The folder where {name} and the names in bindings start [default: the input folder, or the current one]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub root: Option<PathBuf>,
    #[command(flatten)]
    pub host: HostFlags,
    #[command(flatten)]
    pub options: Flags,
    #[command(flatten)]
    pub dumps: Dumps,
    #[command(flatten)]
    pub messages: Messages,
}

#[derive(Args)]
pub struct LinkArgs {
    #[command(flatten)]
    pub shaders: ProgramFiles,
    /// The folder for a.vert.metal, a.frag.metal and a.json
    #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub output: PathBuf,
    /// Write the reflection here instead
    #[arg(long, value_name = "FILE|DIR")]
    pub reflect: Option<PathBuf>,
    /// Write what the outputs depend on, for Make or Ninja
    #[arg(long, value_name = "FILE|DIR")]
    pub depfile: Option<PathBuf>,
    /// The folder where {name} starts [default: the current one]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub root: Option<PathBuf>,
    #[command(flatten)]
    pub linking: LinkFlags,
    #[command(flatten)]
    pub host: HostFlags,
    #[command(flatten)]
    pub options: Flags,
    #[command(flatten)]
    pub dumps: Dumps,
    #[command(flatten)]
    pub messages: Messages,
}

#[derive(Args)]
pub struct LinkFlags {
    /// Bind a fragment output to a location, and to a dual-source index; repeatable
    #[arg(long, value_name = "NAME=N[:INDEX]")]
    pub frag_data: Vec<String>,
    /// Capture a varying with transform feedback; repeatable
    #[arg(long, value_name = "VARYING")]
    pub feedback: Vec<String>,
    /// Capture into one buffer, or into one for each varying
    #[arg(long, value_name = "MODE", default_value_t, value_parser = one_of!(FeedbackMode))]
    pub feedback_mode: FeedbackMode,
    /// Allow some stages without the others, as GL_PROGRAM_SEPARABLE does
    #[arg(long)]
    pub separable: bool,
    /// Link each shader as a separable program, and join them in a program pipeline
    #[arg(long)]
    pub pipeline: bool,
}

#[derive(Args)]
#[group(required = true, multiple = true)]
pub struct ProgramFiles {
    /// Shaders whose names give their stages, or else a vertex and then a fragment shader
    #[arg(value_name = "FILE")]
    pub paths: Vec<PathBuf>,
    /// The vertex shader, whatever its name; stages may share a file
    #[arg(long, value_name = "FILE")]
    pub vertex: Option<PathBuf>,
    /// The tessellation control shader
    #[arg(long, value_name = "FILE")]
    pub tess_control: Option<PathBuf>,
    /// The tessellation evaluation shader
    #[arg(long, value_name = "FILE")]
    pub tess_evaluation: Option<PathBuf>,
    /// The geometry shader
    #[arg(long, value_name = "FILE")]
    pub geometry: Option<PathBuf>,
    /// The fragment shader
    #[arg(long, value_name = "FILE")]
    pub fragment: Option<PathBuf>,
    /// The compute shader
    #[arg(long, value_name = "FILE")]
    pub compute: Option<PathBuf>,
}

#[derive(Args)]
pub struct CheckArgs {
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub options: Flags,
    #[command(flatten)]
    pub messages: Messages,
}

#[derive(Args)]
pub struct BatchArgs {
    #[command(flatten)]
    pub options: Flags,
}

#[derive(Args)]
pub struct LimitsArgs {
    #[command(flatten)]
    pub options: Flags,
}

#[derive(Args)]
pub struct Inputs {
    /// Shaders, folders to search for shaders, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    pub paths: Vec<PathBuf>,
    /// The stage [default: from the name, such as a.vert, a.fsh or a.comp.glsl]
    #[arg(long, value_parser = one_of!(Stage))]
    pub stage: Option<Stage>,
}

/// What every command takes, so that one set of flags serves a whole build.
#[derive(Args)]
pub struct Flags {
    /// How many shaders to work on at once [default: all cores]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    pub source: SourceFlags,
    #[command(flatten)]
    pub metal: MetalFlags,
}

#[derive(Args)]
#[command(next_help_heading = "GLSL")]
pub struct SourceFlags {
    /// The API whose rules apply
    #[arg(long, default_value_t, value_parser = one_of!(Spec))]
    pub spec: Spec,
    /// Enable an extension, or under WebGL make it available, by its WebGL or GL_ name; repeatable
    #[arg(long, value_name = "NAME")]
    pub extension: Vec<String>,
    /// A JSON file of GL limits by name [default: what Metal offers]
    #[arg(long, value_name = "FILE")]
    pub limits: Option<PathBuf>,
    /// Define a macro, as 1 if there is no value, for one stage or all; repeatable
    #[arg(short = 'D', long, value_name = "[STAGE:]NAME[=VALUE]")]
    pub define: Vec<String>,
    /// Compile as this version, whatever #version says
    #[arg(long, value_name = "VERSION", value_parser = one_of!(GlslVersion))]
    pub glsl_version: Option<GlslVersion>,
    /// Warn of what desktop drivers forgive, and accept it
    #[arg(long)]
    pub lenient: bool,
    /// A file to read after the #version of each shader
    #[arg(long, value_name = "FILE")]
    pub prelude: Option<PathBuf>,
    /// Give a Vulkan specialization constant its value now; repeatable
    #[arg(long, value_name = "ID=VALUE")]
    pub specialize: Vec<String>,
    /// Search a folder for #include files; repeatable
    #[arg(short = 'I', long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub include_dir: Vec<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Metal")]
pub struct MetalFlags {
    /// The version of the language to write
    #[arg(long, value_name = "VERSION", default_value_t, value_parser = one_of!(MslVersion))]
    pub msl_version: MslVersion,
    /// The operating system
    #[arg(long, default_value_t, value_parser = one_of!(Platform))]
    pub platform: Platform,
    /// The GPUs to be right on [default: any on macOS, apple on iOS]
    #[arg(long, value_parser = one_of!(Gpu))]
    pub gpu: Option<Gpu>,
    /// The least GPU family to run on, which also sets the limits and extensions
    #[arg(long, value_name = "FAMILY", value_parser = one_of!(GpuFamily))]
    pub gpu_family: Option<GpuFamily>,
    /// Which way up to draw; with any, the driver uniforms choose
    #[arg(long, value_name = "TARGET", default_value_t, value_parser = one_of!(RenderTarget))]
    pub render_target: RenderTarget,
    /// With any, optional function constants follow GL's state [default: any under WebGL, else fixed]
    #[arg(long, value_name = "STATE", value_parser = one_of!(DrawState))]
    pub draw_state: Option<DrawState>,
    /// The range of depth in gl_Position [default: negative-one-to-one, or with --draw-state any what a function constant says]
    #[arg(long, value_name = "RANGE", value_parser = one_of!(ClipDepth))]
    pub clip_depth: Option<ClipDepth>,
    /// Draw as with glClipControl's GL_UPPER_LEFT, into a render target that is given
    #[arg(long)]
    pub upper_left_origin: bool,
    /// The type that mediump and lowp floats are computed in
    #[arg(long, value_name = "TYPE", default_value_t, value_parser = one_of!(Mediump))]
    pub mediump: Mediump,
    /// Name the entry points; {name} stands for the file and {stage} for the stage
    #[arg(long, value_name = "[STAGE=]NAME")]
    pub entry_point: Vec<EntryPoint>,
    /// Bind an attribute to a location; repeatable
    #[arg(long, value_name = "NAME=N")]
    pub attrib: Vec<String>,
    /// A JSON file that assigns buffer, texture and sampler slots
    #[arg(long, value_name = "FILE")]
    pub bindings: Option<PathBuf>,
    /// With declared, layout(binding = N) gives slot N to what the binding map leaves out
    #[arg(long, value_name = "HOW", default_value_t, value_parser = one_of!(Slots))]
    pub slots: Slots,
    /// When samplers and uniform blocks go in an argument buffer; with auto, where slots run out
    #[arg(long, value_name = "WHEN", default_value_t, value_parser = one_of!(ArgumentBuffers))]
    pub argument_buffers: ArgumentBuffers,
    /// Keep the vertex stage's first N buffer slots free for vertex buffers
    #[arg(long, value_name = "N", default_value_t)]
    pub attribute_slots: u32,
    /// Leave out a guard that WebGL needs and GLSL ES does not; repeatable
    #[arg(long, value_name = "GUARD", value_delimiter = ',', value_parser = one_of!(Guard))]
    pub no_guard: Vec<Guard>,
    /// Leave out all of those guards
    #[arg(long)]
    pub no_guards: bool,
    /// A shadow sampler whose textures hold floats, so that its reference is not clamped; repeatable
    #[arg(long, value_name = "SAMPLER")]
    pub float_depth: Vec<String>,
    /// Read a Vulkan input attachment from a colour attachment, not a texture; repeatable
    #[arg(long, value_name = "INDEX=COLOR")]
    pub fetch_input: Vec<String>,
    /// Mask samples by the driver uniforms, for glSampleCoverage
    #[arg(long)]
    pub sample_coverage: bool,
    /// Mask samples by the first colour's alpha
    #[arg(long)]
    pub alpha_to_coverage: bool,
    /// Leave out the colour outputs at each location whose bit is set
    #[arg(long, value_name = "MASK", default_value_t)]
    pub outputs_off: u32,
    /// Leave out the point size, even if the shader sets one
    #[arg(long)]
    pub no_points: bool,
    /// Leave out the point size of 1 that a shader gets if it sets none
    #[arg(long)]
    pub no_default_point_size: bool,
    /// Add a vertex entry point for drawing without rasterization
    #[arg(long)]
    pub rasterizer_discard: bool,
    /// Tessellate in kernels, which count the primitives that they make
    #[arg(long)]
    pub count_primitives: bool,
    /// Write #line directives, so that Metal's errors and debugger point at the GLSL
    #[arg(long)]
    pub line_directives: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Debugging")]
pub struct Dumps {
    /// Print each pass that changes the shader, with its reason and a diff
    #[arg(long)]
    pub show_passes: bool,
    /// Print the checked tree to standard output
    #[arg(long)]
    pub dump_ast: bool,
    /// Print the tree after a pass to standard output
    #[arg(long, value_name = "PASS", hide_possible_values = true)]
    #[arg(value_parser = PossibleValuesParser::new(bevel::passes()))]
    pub dump_after: Option<String>,
}

impl Dumps {
    pub fn any(&self) -> bool {
        self.show_passes || self.dump_ast || self.dump_after.is_some()
    }
}

#[derive(Args, Clone, Copy, Default)]
#[command(next_help_heading = "Messages")]
pub struct Messages {
    /// The form of errors and warnings; short is for Xcode and editors, and gl is an info log
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    pub message_format: MessageFormat,
    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value_t)]
    pub color: ColorChoice,
    /// Show no progress bar, summary or warnings
    #[arg(short, long)]
    pub quiet: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum MessageFormat {
    #[default]
    Human,
    Short,
    Json,
    Gl,
}
