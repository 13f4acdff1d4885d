//! JUnit XML, which CI services display.

use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::results::{CaseResult, Outcome, Suite};

pub fn write(suites: &[Suite], output: impl Write) -> io::Result<()> {
    let mut xml = Writer::new_with_indent(output, b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites")
        .write_inner_content(|xml| suites.iter().try_for_each(|suite| write_suite(xml, suite)))?;
    xml.get_mut().flush()
}

fn write_suite(xml: &mut Writer<impl Write>, suite: &Suite) -> io::Result<()> {
    let totals = suite.totals();
    xml.create_element("testsuite")
        .with_attribute(("name", &*printable(&suite.name)))
        .with_attribute(("tests", &*totals.cases().to_string()))
        .with_attribute(("failures", &*totals.failed.to_string()))
        .with_attribute(("skipped", &*totals.skipped.to_string()))
        .write_inner_content(|xml| {
            suite.results.iter().try_for_each(|case| write_case(xml, &suite.name, case))
        })?;
    Ok(())
}

fn write_case(xml: &mut Writer<impl Write>, suite: &str, case: &CaseResult) -> io::Result<()> {
    let element = xml
        .create_element("testcase")
        .with_attribute(("classname", &*printable(suite)))
        .with_attribute(("name", &*printable(&case.name)));
    let (tag, reason, detail) = match &case.outcome {
        Outcome::Passed => return element.write_empty().map(drop),
        Outcome::Failed { reason, detail } => ("failure", reason, detail.as_str()),
        Outcome::Skipped { reason } => ("skipped", reason, ""),
    };
    element.write_inner_content(|xml| {
        let element = xml.create_element(tag).with_attribute(("message", &*printable(reason)));
        element.write_text_content(BytesText::new(&printable(detail))).map(drop)
    })?;
    Ok(())
}

/// XML cannot hold most control characters, even escaped, and shaders that must fail do.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shader_text_stays_text() {
        let failure = CaseResult::new("a<b", Outcome::failed("\"x\"", "</failure> && \0"));
        let suite = Suite::new("own", "", vec![failure, CaseResult::new("fine", Outcome::Passed)]);
        let mut bytes = Vec::new();
        write(&[suite], &mut bytes).unwrap();
        let xml = String::from_utf8(bytes).unwrap();
        assert!(
            xml.contains(r#"<testsuite name="own" tests="2" failures="1" skipped="0">"#),
            "{xml}"
        );
        assert!(xml.contains(r#"name="a&lt;b""#), "{xml}");
        assert!(xml.contains(
            "<failure message=\"&quot;x&quot;\">&lt;/failure&gt; &amp;&amp; \u{fffd}</failure>"
        ));
    }
}
