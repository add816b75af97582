//! Words notices as plain text, in the phrases of the agent's answers.

use std::{collections::BTreeSet, sync::LazyLock};

use jiff::{Timestamp, tz::TimeZone};
use pulldown_cmark::{Event as Markdown, Parser, Tag, TagEnd};

use super::{
    incident::{Change, Incident, Sighting},
    notice::{Event, IncidentFacts, Line, Notice},
    sight::{self, Spot},
};
use crate::{
    domain::{Answer, Catalogue, Cause, Fault, Gap, Intent, Language, Watch},
    render::{self, Voice},
    say,
};

const INTERFACES_NAMED: usize = 8;
const MOST_REASONS: usize = 6;

/// Answers bring their interfaces' names with them.
static NO_CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::default);

pub struct Wording<'a> {
    voice: Voice<'a>,
    language: Language,
}

impl<'a> Wording<'a> {
    pub fn new(language: Language, zone: &'a TimeZone, now: Timestamp) -> Self {
        Self { voice: Voice::new(language, zone, &NO_CATALOGUE, now), language }
    }

    /// Its headline, and what to do.
    pub fn cause(&self, Cause { advice, owners, .. }: &Cause) -> (String, Vec<String>) {
        if advice.msg_id.is_empty() {
            return (self.no_code(), vec![render::headline(advice)]);
        }
        let fix = say!(self.language, "cause-fix", fix = render::fix(&self.voice, advice));
        let owners = (!owners.is_empty()).then(|| say!(self.language, "owners", names = self.voice.names(owners, 3)));
        (render::headline(advice), [fix, self.voice.restart(advice.restart_safe)].into_iter().chain(owners).collect())
    }

    pub fn no_code(&self) -> String {
        say!(self.language, "watch-no-code")
    }

    pub fn gap(&self, gap: &Gap) -> String {
        render::gap(&self.voice, gap)
    }

    /// Why an answer has no data. An error's first line says only that it has none.
    pub fn why_not(&self, answer: &Answer) -> Vec<String> {
        let lines = lines_of(answer).into_iter().skip(usize::from(answer.intent == Intent::Error));
        lines.take(1).map(|line| line.text).collect()
    }

    pub fn incident(&self, watch: &Watch, incident: &Incident, change: &Change, remaining: Option<u64>) -> Notice {
        let (language, voice) = (self.language, &self.voice);
        let (event, id, mut lines, count) = match change {
            Change::Started(seen) => (Event::Started, "watch-notice-started", self.sighting(seen), Some(seen.count)),
            Change::Grew(seen) => {
                let mut lines = self.sighting(seen);
                lines.insert(1, say!(language, "watch-grew-from", count = incident.first_count));
                (Event::Grew, "watch-notice-grew", lines, Some(seen.count))
            }
            Change::Ended => {
                let (since, last, notify) =
                    (voice.time(incident.since), voice.time(incident.last), watch.notifies_of());
                let quiet = say!(language, "watch-quiet", notify = <&str>::from(notify), since = since, last = last);
                let left = remaining.map(|count| say!(language, "watch-remaining", count = count));
                (Event::Ended, "watch-notice-ended", [quiet].into_iter().chain(left).collect(), remaining)
            }
        };
        lines.push(say!(language, "watch-origin", description = render::describe_watch(voice, watch)));
        let facts = IncidentFacts {
            id: format!("{}-{}", incident.since.as_second(), incident.cause),
            cause: incident.cause.clone(),
            interfaces: incident.interfaces.iter().cloned().collect(),
            count,
        };
        Notice {
            incident: Some(facts),
            ..self.notice(event, say!(language, id, cause = incident.headline.as_str()), lines)
        }
    }

    fn sighting(&self, seen: &Sighting) -> Vec<String> {
        let (names, when) =
            (self.voice.names(&seen.interfaces, INTERFACES_NAMED), self.voice.span(seen.first, seen.last));
        let id = if seen.cause.is_empty() { "watch-no-code-extent" } else { "cause-extent" };
        let extent = say!(self.language, id, count = seen.count, names = names, when = when);
        [extent].into_iter().chain(seen.advice.iter().cloned()).collect()
    }

    pub fn sight(&self, change: sight::Change, unseen: &BTreeSet<Spot>, reasons: Vec<String>) -> Notice {
        let (event, id, is_all, lead) = match change {
            sight::Change::Blind { since } => {
                (Event::Blind, "watch-notice-blind", unseen.contains(&Spot::Everything), self.blind_since(since))
            }
            sight::Change::Seeing => {
                (Event::Seeing, "watch-notice-seeing", unseen.is_empty(), say!(self.language, "watch-seeing"))
            }
        };
        let title = say!(self.language, id, part = if is_all { "all" } else { "part" });
        self.notice(event, title, [lead].into_iter().chain(reasons.into_iter().take(MOST_REASONS)))
    }

    pub fn paused(&self, since: Timestamp, why: &Fault) -> Notice {
        let lines = [self.blind_since(since), render::fault(&self.voice, why)];
        self.notice(Event::Blind, say!(self.language, "watch-notice-paused"), lines)
    }

    pub fn resumed(&self) -> Notice {
        self.notice(Event::Seeing, say!(self.language, "watch-notice-resumed"), [say!(self.language, "watch-seeing")])
    }

    fn blind_since(&self, since: Timestamp) -> String {
        say!(self.language, "watch-blind", since = self.voice.time(since))
    }

    /// The answers one after the other. What they share, such as their scope, is said once.
    pub fn briefing(&self, answers: &[Answer]) -> Notice {
        let mut lines: Vec<Line> = Vec::new();
        for answer in answers {
            let is_new = |line: &Line| line.text.starts_with(BULLET) || !lines.contains(line);
            lines.extend(lines_of(answer).into_iter().filter(is_new).collect::<Vec<_>>());
        }
        let title = say!(self.language, "watch-notice-briefing", time = self.voice.time(self.voice.now));
        self.notice(Event::Briefing, title, lines)
    }

    fn notice(&self, event: Event, title: String, lines: impl IntoIterator<Item: Into<Line>>) -> Notice {
        let (id, lines) = (uuid::Uuid::new_v4().to_string(), lines.into_iter().map(Into::into).collect());
        Notice { id, event, time: self.voice.now, language: self.language, title, lines, incident: None }
    }
}

/// An incident in the sample must not pass for a real one.
pub fn mark_sample(mut notice: Notice, is_sample: bool) -> Notice {
    let mark = Line::from(say!(notice.language, "sample-notice"));
    if is_sample {
        notice.lines.retain(|line| *line != mark);
        notice.lines.insert(0, mark);
    }
    notice
}

const BULLET: &str = "• ";

/// An answer's paragraphs and list items, without the next questions, which a channel cannot take.
fn lines_of(answer: &Answer) -> Vec<Line> {
    let (mut lines, mut line) = (Vec::new(), Line::from(String::new()));
    for event in Parser::new(&answer.message) {
        match event {
            Markdown::Start(Tag::Item) => line.text.push_str(BULLET),
            Markdown::Start(Tag::Strong) => line.heading = true,
            Markdown::Text(text) => line.text.push_str(&text),
            Markdown::End(TagEnd::Paragraph | TagEnd::Item) => {
                lines.push(std::mem::replace(&mut line, String::new().into()))
            }
            _ => {}
        }
    }
    let suggestions = answer.suggestions.last().map(|question| format!("\"{question}\""));
    lines.retain(|line| !line.text.is_empty() && suggestions.as_ref().is_none_or(|last| !line.text.ends_with(last)));
    lines
}
