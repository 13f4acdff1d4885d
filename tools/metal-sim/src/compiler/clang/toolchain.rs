//! Runs clang, and keeps what every compile shares: the header, its precompiled forms, the bridge.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::OnceLock;

use super::cache::{self, Cache};
use crate::compiler::error::{AtPath, Error};
use crate::compiler::library;
use crate::compiler::source::Build;
use crate::compiler::target::{Platform, Target, Version};

const ABI_HEADER: &str = include_str!("../../../include/abi.h");
const BRIDGE: &str = include_str!("../../../include/bridge.cpp");

/// Limits address space (KiB) and CPU time (seconds), then runs its arguments.
const LIMITED: &str = r#"ulimit -v 4000000; ulimit -t 300; exec "$@""#;

/// A precompiled header is valid only under the flags that made it, so checks use these too.
const FLAGS: &str = "-x clcpp -cl-std=clc++2021 -cl-no-stdinc -nostdinc -fdeclspec -fsigned-char \
    -cl-single-precision-constant -Xclang -cl-ext=-cl_khr_fp64,-__opencl_c_fp64 -ffp-contract=off \
    -fPIC -fvisibility=hidden -fno-asynchronous-unwind-tables -fno-omit-frame-pointer \
    -fbracket-depth=1024 -fconstexpr-steps=100000000 \
    -Wno-everything -Werror=return-type -Werror=unsequenced -Werror=c++11-narrowing \
    -Werror=vla -Werror=c99-designator -Werror=excess-initializers -Werror=zero-length-array \
    -Werror=undefined-internal -Werror=undefined-inline -Werror=array-compare \
    -fno-spell-checking -fno-caret-diagnostics -fno-show-column -fno-diagnostics-show-option \
    -fno-color-diagnostics -fno-crash-diagnostics -fno-elide-type -ferror-limit=0 -ftemplate-backtrace-limit=0";

const TRAPPING: &str = "-O0 -ftrivial-auto-var-init=pattern \
    -fsanitize=signed-integer-overflow,integer-divide-by-zero,float-cast-overflow,array-bounds,bool,return \
    -fsanitize-minimal-runtime -fno-sanitize-recover=all -fno-sanitize-ignorelist";

/// The lanes of a quad meet at the call with the lowest address, so calls keep their frames and the
/// order of the source. Lifetime markers would put the code after a loop before its body.
const OPTIMIZED: &str = "-O2 -ffinite-loops -fno-optimize-sibling-calls -Xclang -disable-lifetime-markers \
    -mllvm -disable-block-placement -mllvm -disable-branch-fold \
    -mllvm -disable-tail-duplicate -mllvm -disable-early-taildup";

/// For a GPU that LLVM knows, since a processor's calling convention leaves its shuffles in the code.
/// Every function is inlined, and each lane computes with scalars.
const FOR_GPU: &str = "--target=amdgcn-amd-amdhsa -mcpu=gfx1010 -nogpulib -O2 -fno-vectorize \
    -fno-slp-vectorize -mllvm -inline-threshold=1000000 -mllvm -amdgpu-inline-max-bb=0";

/// An unset value that is passed on must not make the code before it unreachable. For a GPU, clang
/// ignores the pragma that turns fast math on unless it has the last option.
const COUNTED: &str = "-D__SIM_COUNTED -ffinite-loops -Xclang -cl-ext=+all,-cl_khr_fp64,-__opencl_c_fp64 \
    -Xclang -disable-lifetime-markers -Xclang -no-enable-noundef-analysis \
    -Xclang -fexperimental-strict-floating-point";

/// What the sources of one translation unit have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Setting {
    pub target: Target,
    pub build: Build,
    /// Whether the result is LLVM's text, to be counted and never run.
    pub is_counted: bool,
}

pub struct Toolchain {
    clang: String,
    pub cache: Cache,
}

impl Toolchain {
    pub fn shared() -> Result<&'static Self, Error> {
        static SHARED: OnceLock<Toolchain> = OnceLock::new();
        match SHARED.get() {
            Some(toolchain) => Ok(toolchain),
            None => Self::open().map(|toolchain| SHARED.get_or_init(|| toolchain)),
        }
    }

    fn open() -> Result<Self, Error> {
        let clang = std::env::var("METAL_SIM_CLANG").unwrap_or_else(|_| "clang-19".into());
        let version = Command::new(&clang).arg("--version").output();
        let version =
            version.map_err(|source| Error::ClangMissing { program: clang.clone(), source })?;
        let library = library::text();
        let texts =
            [FLAGS, TRAPPING, OPTIMIZED, FOR_GPU, COUNTED, processor_flags(), BRIDGE, &library]
                .concat();
        let cache = Cache::open(blake3::hash(&[&version.stdout, texts.as_bytes()].concat()))?;
        Ok(Self { clang, cache })
    }

    fn run<S: AsRef<OsStr>>(
        &self,
        arguments: impl IntoIterator<Item = S>,
    ) -> Result<Output, Error> {
        let mut command = Command::new("sh");
        command.args(["-c", LIMITED, "sh", &self.clang]).args(arguments);
        command.output().at(Path::new("sh"))
    }

    fn must_run<S: AsRef<OsStr>>(
        &self,
        arguments: impl IntoIterator<Item = S>,
    ) -> Result<(), Error> {
        let output = self.run(arguments)?;
        match output.status.success() {
            true => Ok(()),
            false => Err(Error::Clang(String::from_utf8_lossy(&output.stderr).into_owned())),
        }
    }

    /// A file that is made once, by whichever thread or process wants it first.
    fn shared_file(
        &self,
        name: &str,
        make: impl FnOnce(&str) -> Result<(), Error>,
    ) -> Result<String, Error> {
        let path = self.cache.directory().join(name);
        if !path.exists() {
            let lock_path = path.with_added_extension("lock");
            let lock = File::create(&lock_path).at(&lock_path)?;
            lock.lock().at(&lock_path)?;
            if !path.exists() {
                let unfinished = path.with_added_extension("part");
                make(&unfinished.to_string_lossy())?;
                fs::rename(&unfinished, &path).at(&path)?;
            }
        }
        Ok(path.to_string_lossy().into_owned())
    }

    fn shared_text(&self, name: &str, text: impl FnOnce() -> String) -> Result<String, Error> {
        self.shared_file(name, |path| fs::write(path, text()).at(Path::new(path)))
    }

    fn precompiled_header(&self, setting: Setting) -> Result<String, Error> {
        let name = format!("{}.pch", cache::key(blake3::hash(flags(setting).join(" ").as_bytes())));
        self.shared_file(&name, |path| {
            let header = self.shared_text("metal_stdlib", library::text)?;
            let own =
                ["-Xclang", "-emit-pch", "-fpch-instantiate-templates", "-c", &header, "-o", path];
            self.must_run(flags(setting).iter().map(String::as_str).chain(own))
        })
    }

    /// Checks the translation unit in a file, and compiles it if there is an `object` to write.
    pub fn compile(
        &self,
        setting: Setting,
        unit: &Path,
        object: Option<&Path>,
    ) -> Result<Output, Error> {
        let header = self.precompiled_header(setting)?;
        let mut arguments = flags(setting);
        arguments
            .extend(["-include-pch", &header, "-Xclang", "-fno-validate-pch"].map(String::from));
        match object {
            Some(text) if setting.is_counted => {
                arguments.extend([
                    "-S".into(),
                    "-emit-llvm".into(),
                    format!("-o{}", text.display()),
                ]);
            }
            Some(object) => arguments.extend(["-c".into(), format!("-o{}", object.display())]),
            None => arguments.push("-fsyntax-only".into()),
        }
        self.run(arguments.iter().map(OsStr::new).chain([unit.as_os_str()]))
    }

    /// Optimizes LLVM's text a second time, which clears away what the first left of the library's
    /// classes by the order of its passes.
    pub fn optimize_again(&self, code: &Path) -> Result<String, Error> {
        let result = code.with_extension("ll");
        let own = ["-S", "-emit-llvm", "-x", "ir", "-o"].map(OsStr::new);
        let options = FOR_GPU.split_whitespace().map(OsStr::new).chain(own);
        self.must_run(options.chain([result.as_os_str(), code.as_os_str()]))?;
        fs::read_to_string(&result).at(&result)
    }

    pub fn link(&self, object: &Path) -> Result<PathBuf, Error> {
        let bridge = self.shared_file("bridge.o", |path| {
            self.shared_text("abi.h", || ABI_HEADER.into())?;
            let source = self.shared_text("bridge.cpp", || BRIDGE.into())?;
            self.must_run([
                "-O2",
                "-fPIC",
                "-fvisibility=hidden",
                "-fno-exceptions",
                "-c",
                &source,
                "-o",
                path,
            ])
        })?;
        let library = object.with_extension("so");
        let files = [library.as_os_str(), object.as_os_str(), OsStr::new(&bridge)];
        let (before, after) = (["-shared", "-s", "-o"].map(OsStr::new), [OsStr::new("-lm")]);
        self.must_run(before.into_iter().chain(files).chain(after))?;
        Ok(library)
    }
}

fn flags(Setting { target, build, is_counted }: Setting) -> Vec<String> {
    let Version(major, minor) = target.version;
    let version = format!("-D__METAL_VERSION__={major}{minor}0");
    let mut groups = vec![FLAGS, &version];
    groups.push(match target.platform {
        Platform::MacOs => "-D__METAL_MACOS__",
        Platform::Ios => "-D__METAL_IOS__",
    });
    groups.extend((major >= 3).then_some("-D__METAL__"));
    match build {
        Build::Trapping => groups.push(TRAPPING),
        Build::Optimized { fast_math, fp_contract } => {
            groups.extend(if is_counted {
                [COUNTED, FOR_GPU]
            } else {
                [OPTIMIZED, processor_flags()]
            });
            groups.extend(fast_math.then_some("-D__SIM_LOOSE_MATH"));
            groups.extend(fp_contract.then_some("-D__SIM_CONTRACTION"));
        }
    }
    groups.into_iter().flat_map(str::split_whitespace).map(String::from).collect()
}

/// Contraction shows only where the processor has a fused multiply-add.
fn processor_flags() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("fma") {
        return "-mfma";
    }
    ""
}
