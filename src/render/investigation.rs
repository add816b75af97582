//! An investigation's findings, as an order of work.

use super::{Frame, page::Page};
use crate::{
    domain::{FindingKind, Investigation},
    say,
    text::markdown::shorten,
};

pub fn investigation(frame: &Frame, Investigation { findings, steps, usual_failures }: &Investigation) -> Page {
    let (voice, language) = (frame.voice, frame.voice.language);
    let mut page = frame.open(&say!(language, "investigation-lead", count = findings.len(), seen = frame.seen()));
    frame.paged(&mut page, findings, usize::MAX, |page, (number, finding)| {
        page.numbered_title(number, &finding.summary);
        page.bullet(&finding.next_step);
        if !finding.evidence.affected.is_empty() {
            page.bullet(&say!(language, "finding-affected", affected = finding.evidence.affected.join("; ")));
        }
        for opinion in &finding.opinions {
            page.bullet(&say!(
                language,
                "finding-opinion",
                name = opinion.specialist.as_str(),
                text = shorten(&opinion.text, 400)
            ));
        }
    });
    if *usual_failures > 0 {
        page.paragraph(&say!(language, "investigation-usual", count = *usual_failures));
    }
    let checks = steps
        .iter()
        .filter(|step| step.complete && !step.analyser.starts_with("consult"))
        .map(|step| say!(language, "analyser-name", analyser = step.analyser.as_str()));
    page.paragraph(&say!(language, "investigation-checked", names = voice.names(checks, 8)));
    if let Some(code) = findings.iter().find_map(|finding| finding.evidence.cause.as_ref()) {
        page.suggestions.push(say!(language, "next-fix-cause", code = code.to_string()));
    }
    if let Some(stuck) = findings.iter().find(|finding| finding.kind == FindingKind::Stuck) {
        page.suggestions.push(say!(language, "next-stuck-interface", name = stuck.subject.as_str()));
    }
    frame.suggest(&mut page, &[if findings.is_empty() { "next-health" } else { "next-what-failed" }]);
    page
}
