//! No text makes the preprocessor panic or hang, or point outside the source.

#![no_main]

use std::sync::Arc;

use bevel_builtins::{Spec, Stage};
use bevel_front::{IncludeRequest, IncludeResolver, IncludedFile, Options, preprocess};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

/// Answers every `#include` with the source itself.
struct Itself(Arc<str>);

impl IncludeResolver for Itself {
    fn resolve(&self, request: &IncludeRequest<'_>) -> Result<IncludedFile, String> {
        Ok(IncludedFile::new(request.path, self.0.clone()))
    }
}

fuzz_target!(|bytes: &[u8]| {
    let source = String::from_utf8_lossy(bytes);
    let itself = Itself(source.as_ref().into());
    preprocess(
        &source,
        &Options { includes: Some(&itself), ..Options::new(Stage::Fragment, Spec::Gles) },
    );
    for spec in [Spec::WebGl1, Spec::WebGl2] {
        for problem in preprocess(&source, &Options::new(Stage::Fragment, spec)).diagnostics {
            assert!(
                problem.span.start <= problem.span.end && problem.span.end as usize <= source.len()
            );
        }
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    bevel_fuzz::mutate(data, size, max_size, seed)
});
