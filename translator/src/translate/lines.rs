//! Ties the lines of the MSL to those of the GLSL.

use bevel_ast::Span;
use bevel_front::SourceMap;

use super::SourceMapping;
use crate::SourceFile;

/// The file and line to name in a `#line` directive. A `#line` in the GLSL counts only if it
/// names a file, since the line must be one of the file that is named.
pub(super) fn line_of(span: Span, sources: &SourceMap) -> Option<(String, u32)> {
    (span != Span::NONE).then(|| {
        let (file, logical) = (sources.file_at(span.start), sources.logical_line(span.start));
        match logical.name {
            Some(name) => (name.to_string(), logical.line),
            None => (file.name.clone(), file.line_at(span.start)),
        }
    })
}

pub(super) fn source_map(
    text: &str,
    offsets: &[(u32, Span)],
    sources: &SourceMap,
) -> Vec<SourceMapping> {
    let (mut counted, mut msl_line) = (0, 1);
    let from_source = offsets.iter().filter(|(_, span)| *span != Span::NONE);
    let mappings = from_source.map(|&(offset, span)| {
        msl_line += text[counted..offset as usize].matches('\n').count() as u32;
        counted = offset as usize;
        let file = sources.file_at(span.start);
        SourceMapping {
            msl_line,
            file: SourceFile::of(file),
            line: file.line_at(span.start),
            range: file.local(span.start)..file.local(span.end),
        }
    });
    mappings.collect()
}
