//! Mesa in a process of its own, so that its crash costs one case.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use anyhow::{Context as _, Result, anyhow};
use metal_sim::run::{Job, Output};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::context::Context;
use super::program::{Program, Refusal, Sources};
use crate::interface::Interface;

/// The argument with which the harness's command calls [`serve`].
pub const WORKER_ARGUMENT: &str = "mesa-worker";

/// Enough for a program and the variants that measure its spread.
const PROGRAMS_KEPT: usize = 4;

/// Mesa crashed, or reported an error, on one program. Any other error means that there is no Mesa.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Breakdown(String);

/// The shaders of a program that draws, and what it captures.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pair {
    pub vertex: String,
    pub fragment: String,
    pub feedback: Vec<String>,
    pub separate_feedback: bool,
}

#[derive(Serialize, Deserialize)]
enum Answer {
    Refused(Refusal),
    Built(Interface),
    Drawn(Box<Output>),
    Failed(String),
}

/// Gives each thread a worker, and a new one after a crash.
pub struct Isolated {
    command: PathBuf,
}

/// A program at full precision, which any thread's worker builds when it needs it.
pub struct IsolatedProgram<'a> {
    mesa: &'a Isolated,
    pair: Pair,
    pub interface: Interface,
}

impl Isolated {
    /// `command` is the harness's own executable.
    pub fn new(command: impl Into<PathBuf>) -> Self {
        Self { command: command.into() }
    }

    pub fn build(&self, pair: Pair) -> Result<Result<IsolatedProgram<'_>, Refusal>> {
        match self.ask(&pair, None)? {
            Answer::Built(interface) => Ok(Ok(IsolatedProgram { mesa: self, pair, interface })),
            Answer::Refused(refusal) => Ok(Err(refusal)),
            other => Err(other.into_error()),
        }
    }

    fn ask(&self, pair: &Pair, job: Option<&Job>) -> Result<Answer> {
        thread_local!(static WORKER: RefCell<Option<Worker>> = const { RefCell::new(None) });
        let idle = WORKER.take().filter(|worker| worker.command == self.command);
        let mut worker = idle.map_or_else(|| Worker::start(self.command.clone()), Ok)?;
        match worker.send(&(pair, job)).and_then(|()| worker.receive()) {
            Ok(answer) => {
                WORKER.set(Some(worker));
                Ok(answer)
            }
            Err(_) => Err(Breakdown(format!("its process ended: {}", worker.stop()?)).into()),
        }
    }
}

impl IsolatedProgram<'_> {
    pub fn run(&self, job: &Job) -> Result<Output> {
        match self.mesa.ask(&self.pair, Some(job))? {
            Answer::Drawn(output) => Ok(*output),
            other => Err(other.into_error()),
        }
    }
}

impl Answer {
    fn into_error(self) -> anyhow::Error {
        match self {
            Self::Failed(message) => Breakdown(message).into(),
            _ => anyhow!("Mesa's worker answered another question"),
        }
    }
}

struct Worker {
    command: PathBuf,
    process: Child,
}

impl Worker {
    fn start(command: PathBuf) -> Result<Self> {
        let process = (Command::new(&command).arg(WORKER_ARGUMENT))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {}", command.display()))?;
        let mut worker = Self { command, process };
        let started: Result<(), String> =
            worker.receive().context("Mesa's worker did not start")?;
        started.map_err(anyhow::Error::msg)?;
        Ok(worker)
    }

    fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        send(self.process.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?, message)
    }

    fn receive<T: DeserializeOwned>(&mut self) -> io::Result<T> {
        receive(self.process.stdout.as_mut().ok_or(io::ErrorKind::BrokenPipe)?)
    }

    /// Closing its input would not do, since the simulator's forks may hold that open.
    fn stop(&mut self) -> io::Result<std::process::ExitStatus> {
        self.process.kill()?;
        self.process.wait()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop().ok();
    }
}

/// The worker's side: answers questions from standard input until that closes.
pub fn serve() -> Result<()> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    send(&mut output, &Context::current().map(drop).map_err(|error| format!("{error:#}")))?;
    let mut programs = Vec::new();
    while let Ok((pair, job)) = receive(&mut input) {
        let answer = answer(&mut programs, pair, job);
        send(&mut output, &answer.unwrap_or_else(|error| Answer::Failed(format!("{error:#}"))))?;
    }
    Ok(())
}

fn answer(programs: &mut Vec<(Pair, Program)>, pair: Pair, job: Option<Job>) -> Result<Answer> {
    let program = match programs.iter().position(|(known, _)| *known == pair) {
        Some(at) => programs.remove(at).1,
        None => match Program::at_full_precision(Sources {
            feedback: &pair.feedback,
            separate_feedback: pair.separate_feedback,
            ..Sources::draw(&pair.vertex, &pair.fragment)
        })? {
            Ok(program) => program,
            Err(refusal) => return Ok(Answer::Refused(refusal)),
        },
    };
    let answer = match job {
        Some(job) => Answer::Drawn(Box::new(program.run(&job)?)),
        None => Answer::Built(program.interface.clone()),
    };
    programs.insert(0, (pair, program));
    programs.truncate(PROGRAMS_KEPT);
    Ok(answer)
}

fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let bytes = postcard::to_stdvec(message).map_err(io::Error::other)?;
    pipe.write_all(&bytes.len().to_le_bytes())?;
    pipe.write_all(&bytes)?;
    pipe.flush()
}

fn receive<T: DeserializeOwned>(pipe: &mut impl Read) -> io::Result<T> {
    let (mut length, mut bytes) = ([0; 8], Vec::new());
    pipe.read_exact(&mut length)?;
    pipe.take(u64::from_le_bytes(length)).read_to_end(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}
