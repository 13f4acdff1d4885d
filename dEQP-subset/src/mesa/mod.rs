//! The reference renderer: runs the simulator's jobs on Mesa's llvmpipe, through surfaceless EGL.
//!
//! Each thread gets a context of its own on first use. Every `unsafe` block here is a GL call on
//! that context, with objects that it made and slices of the length that the call reads.
#![allow(unsafe_code)]

mod context;
mod draw;
mod precision;
mod query;
mod resources;
#[cfg(test)]
mod tests;
mod texture;
mod transfer;

use std::rc::Rc;

use anyhow::{Result, anyhow};
use glow::HasContext;
use metal_sim::run::{Job, Output, Work};

use context::{Context, Scratch};
pub use precision::with_preamble;

pub use crate::interface::{Block, Interface, Variable};

/// The shaders of a program, and what is set before linking it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sources<'a> {
    pub vertex: Option<&'a str>,
    pub fragment: Option<&'a str>,
    pub compute: Option<&'a str>,
    /// The varyings that transform feedback captures.
    pub feedback: &'a [String],
    /// Whether each goes to a buffer of its own.
    pub separate_feedback: bool,
}

impl<'a> Sources<'a> {
    pub fn draw(vertex: &'a str, fragment: &'a str) -> Self {
        Self { vertex: Some(vertex), fragment: Some(fragment), ..Self::default() }
    }

    pub fn compute(compute: &'a str) -> Self {
        Self { compute: Some(compute), ..Self::default() }
    }
}

/// The step at which Mesa refused a program, with its log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    Compile(String),
    Link(String),
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Compile(log) => write!(f, "Mesa does not compile it: {}", log.trim_end()),
            Self::Link(log) => write!(f, "Mesa does not link it: {}", log.trim_end()),
        }
    }
}

/// A linked program. It stays on the thread that built it.
pub struct Program {
    gl: Rc<Context>,
    handle: glow::Program,
    pub interface: Interface,
}

/// Builds `sources` at full precision and runs one job.
pub fn run(sources: Sources, job: &Job) -> Result<Output> {
    Program::at_full_precision(sources)?.map_err(|refusal| anyhow!("{refusal}"))?.run(job)
}

/// The driver's name and version.
pub fn version() -> Result<String> {
    // SAFETY: see the module's documentation.
    Ok(unsafe { Context::current()?.get_parameter_string(glow::VERSION) })
}

pub fn has_extension(name: &str) -> Result<bool> {
    Ok(Context::current()?.supported_extensions().contains(name))
}

impl Program {
    /// Builds the sources as they are, so Mesa may compute `mediump` values in 16 bits.
    /// The outer error means that there is no Mesa to ask.
    pub fn new(sources: Sources) -> Result<Result<Self, Refusal>> {
        let gl = Context::current()?;
        Ok(link(&gl, sources).map(|handle| Self {
            interface: Interface::query(&gl, handle),
            gl,
            handle,
        }))
    }

    /// Builds the sources with every precision raised to `highp`.
    pub fn at_full_precision(sources: Sources) -> Result<Result<Self, Refusal>> {
        let [vertex, fragment, compute] = [sources.vertex, sources.fragment, sources.compute]
            .map(|source| source.map(precision::raise));
        let (vertex, fragment, compute) =
            (vertex.as_deref(), fragment.as_deref(), compute.as_deref());
        Self::new(Sources { vertex, fragment, compute, ..sources })
    }

    pub fn run(&self, job: &Job) -> Result<Output> {
        let mut scratch = Scratch::new(&self.gl);
        let bound = resources::bind(self, job, &mut scratch)?;
        self.gl.check("binding the job's resources")?;
        let mut output = match job.work {
            Work::Draw(ref draw) => draw::run(self, draw, &mut scratch)?,
            Work::Dispatch([x, y, z]) => {
                // SAFETY: see the module's documentation.
                unsafe { self.gl.dispatch_compute(x, y, z) };
                Output::default()
            }
        };
        bound.read_back(job, &mut output, &mut scratch)?;
        self.gl.check("running the job")?;
        Ok(output)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: see the module's documentation.
        unsafe { self.gl.delete_program(self.handle) };
    }
}

fn link(gl: &Context, sources: Sources) -> Result<glow::Program, Refusal> {
    let stages = [
        (glow::VERTEX_SHADER, sources.vertex),
        (glow::FRAGMENT_SHADER, sources.fragment),
        (glow::COMPUTE_SHADER, sources.compute),
    ];
    // SAFETY: see the module's documentation.
    unsafe {
        let program = gl.create_program().map_err(Refusal::Link)?;
        let linked = (stages.into_iter())
            .filter_map(|(stage, source)| Some((stage, source?)))
            .try_for_each(|(stage, source)| attach(gl, program, stage, source))
            .and_then(|()| {
                let varyings: Vec<&str> = sources.feedback.iter().map(String::as_str).collect();
                let mode = if sources.separate_feedback {
                    glow::SEPARATE_ATTRIBS
                } else {
                    glow::INTERLEAVED_ATTRIBS
                };
                gl.transform_feedback_varyings(program, &varyings, mode);
                gl.link_program(program);
                match gl.get_program_link_status(program) {
                    true => Ok(program),
                    false => Err(Refusal::Link(gl.get_program_info_log(program))),
                }
            });
        linked.inspect_err(|_| gl.delete_program(program))
    }
}

fn attach(gl: &Context, program: glow::Program, stage: u32, source: &str) -> Result<(), Refusal> {
    // SAFETY: see the module's documentation.
    unsafe {
        let shader = gl.create_shader(stage).map_err(Refusal::Compile)?;
        gl.attach_shader(program, shader);
        gl.shader_source(shader, source);
        gl.compile_shader(shader);
        let log = (!gl.get_shader_compile_status(shader)).then(|| gl.get_shader_info_log(shader));
        // It lives on for as long as the program does.
        gl.delete_shader(shader);
        log.map_or(Ok(()), |log| Err(Refusal::Compile(log)))
    }
}
