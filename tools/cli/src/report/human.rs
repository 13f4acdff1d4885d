//! Diagnostics with their source lines.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use bevel::{Diagnostic, Location};

use super::Message;

/// A place to underline, and what to say there. The place of the problem itself says nothing.
type Mark<'a> = (&'a Location, Option<&'a str>);

pub(super) fn render(renderer: &Renderer, message: &Message) -> String {
    let level = if message.is_error() { Level::ERROR } else { Level::WARNING };
    match message {
        Message::General(_, text) => {
            renderer.render(&[Group::with_title(level.primary_title(text))]) + "\n"
        }
        Message::Shader(subject, diagnostic) => {
            renderer.render(&[group(level, subject, diagnostic)]) + "\n\n"
        }
    }
}

fn group<'a>(level: Level<'a>, subject: &'a str, diagnostic: &'a Diagnostic) -> Group<'a> {
    let mut group = Group::with_title(level.primary_title(&diagnostic.message).id(diagnostic.code));
    if diagnostic.location.is_none() {
        group = group.element(Origin::path(subject));
    }
    let labels = diagnostic.labels.iter().map(|label| (&label.location, Some(&*label.message)));
    let mut marks: Vec<Mark> =
        diagnostic.location.iter().map(|at| (at, None)).chain(labels).collect();
    while let Some(&(first, _)) = marks.first() {
        let here: Vec<_> = marks.extract_if(.., |(at, _)| at.file == first.file).collect();
        group = group.element(snippet(first, &here));
    }
    group.elements(diagnostic.help.iter().map(|help| Level::HELP.message(help)))
}

/// The lines of one file from its first mark to its last.
fn snippet<'a>(first: &'a Location, marks: &[Mark<'a>]) -> Snippet<'a, Annotation<'a>> {
    let text = first.file.text();
    let top = marks.iter().map(|mark| mark.0).min_by_key(|at| at.range.start).unwrap_or(first);
    let bottom = marks.iter().map(|mark| mark.0.range.end).max().unwrap_or_default();
    let start = text[..top.range.start].rfind(['\n', '\r']).map_or(0, |at| at + 1);
    let end = text[bottom..].find(['\n', '\r']).map_or(text.len(), |at| bottom + at);
    let within = |range: &Range<usize>| range.start - start..range.end - start;
    let annotate = |&(at, label): &Mark<'a>| {
        let kind = if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
        kind.span(within(&at.range)).label(label)
    };
    // The renderer ends lines only at LF. This keeps every offset.
    let lines = text[start..end].replace("\r\n", " \n").replace('\r', "\n");
    Snippet::source(lines)
        .line_start(top.line as usize)
        .path(first.file.name())
        .annotations(marks.iter().map(annotate))
}
