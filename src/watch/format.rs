//! A notice in each channel's own format. Text from SAP stays text, and every body keeps to its size limit. Pure.

use std::iter::once;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::notice::{Event, Line, Notice};
use crate::{
    say,
    text::markdown::{is_invisible, shorten},
};

/// In characters. Slack takes 150 in a header and 3,000 in a section, and its escaping makes up to five of one.
const LONGEST_TITLE: usize = 150;
const LONGEST_LINE: usize = 600;
/// Slack takes 50 blocks.
const MOST_LINES: usize = 48;
/// Teams takes 28 KB, with what its workflow adds. The other channels get no more.
const LARGEST_BODY: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Teams,
    Slack,
    Webhook,
    AlertNotification,
}

/// JSON, with as many lines as fit.
pub fn body(kind: Kind, notice: &Notice) -> String {
    let clean = |text: &str, limit: usize| {
        let visible = text.replace(is_invisible, " ");
        shorten(&if kind == Kind::Webhook { visible } else { inert(&visible) }, limit).into_owned()
    };
    let with_lines = |count: usize| {
        let kept = notice.lines[..count].iter().map(|line| Line { text: clean(&line.text, LONGEST_LINE), ..*line });
        let rest = (count < notice.lines.len()).then(|| say!(notice.language, "watch-shortened").into());
        let notice =
            Notice { title: clean(&notice.title, LONGEST_TITLE), lines: kept.chain(rest).collect(), ..notice.clone() };
        let body = match kind {
            Kind::Teams => teams(&notice),
            Kind::Slack => slack(&notice),
            Kind::Webhook => json!(notice),
            Kind::AlertNotification => alert_notification(&notice),
        };
        body.to_string()
    };
    let mut bodies = (0..=notice.lines.len().min(MOST_LINES)).rev().map(with_lines);
    bodies.find(|body| body.len() <= LARGEST_BODY).unwrap_or_else(|| with_lines(0))
}

/// Takes apart what chat and mail programs act on even in plain text: tags and mentions, addresses, Markdown
/// links, and the `{{DATE()}}` of Adaptive Cards. No escape means the same to all of them, and Alert
/// Notification passes its text on to any.
fn inert(text: &str) -> String {
    let mut inert = String::with_capacity(text.len());
    for c in text.chars() {
        let follows_www = inert.get(inert.len().saturating_sub(3)..).is_some_and(|end| end.eq_ignore_ascii_case("www"));
        let last = inert.chars().next_back();
        if matches!((last, c), (Some(':'), '/') | (Some(']'), '(') | (Some('{'), '{') | (Some('@'), _))
            || follows_www && c == '.'
        {
            inert.push(' ');
        }
        inert.push(match c {
            '<' => '‹',
            '>' => '›',
            other => other,
        });
    }
    inert
}

/// An Adaptive Card for a Workflows webhook. A `TextRun`, unlike a `TextBlock`, knows no Markdown.
fn teams(notice: &Notice) -> Value {
    let colour = match notice.event {
        Event::Started | Event::Grew => "attention",
        Event::Blind => "warning",
        Event::Ended | Event::Seeing => "good",
        Event::Briefing => "default",
    };
    let block = |run: Value, spacing| json!({"type": "RichTextBlock", "spacing": spacing, "inlines": [run]});
    let title = json!({"type": "TextRun", "text": notice.title, "weight": "bolder", "size": "medium", "color": colour});
    let lines = notice.lines.iter().map(|Line { text, heading }| match heading {
        true => block(json!({"type": "TextRun", "text": text, "weight": "bolder"}), "medium"),
        false => block(json!({"type": "TextRun", "text": text}), "small"),
    });
    let card = json!({
        "$schema": "http://adaptivecards.io/schemas/adaptive-card.json",
        "type": "AdaptiveCard",
        "version": "1.2",
        "body": once(block(title, "none")).chain(lines).collect_vec(),
    });
    json!({
        "type": "message",
        "attachments": [{"contentType": "application/vnd.microsoft.card.adaptive", "contentUrl": null, "content": card}],
    })
}

/// Block Kit in `plain_text`. Of Slack's three control characters, only `&` is left to escape.
fn slack(notice: &Notice) -> Value {
    let escape = |text: &str| text.replace('&', "&amp;");
    let block = |kind, text: &str| json!({"type": kind, "text": {"type": "plain_text", "text": text, "emoji": false}});
    let header = block("header", &shorten(&escape(&notice.title), LONGEST_TITLE));
    let sections = notice.lines.iter().map(|line| block("section", &escape(&line.text)));
    json!({
        "text": escape(&notice.title),
        "mrkdwn": false,
        "unfurl_links": false,
        "blocks": once(header).chain(sections).collect_vec(),
    })
}

/// A resource event of the Producer API.
fn alert_notification(notice: &Notice) -> Value {
    let (severity, category) = match notice.event {
        Event::Started | Event::Grew => ("ERROR", "ALERT"),
        Event::Blind => ("WARNING", "ALERT"),
        Event::Ended | Event::Seeing => ("INFO", "ALERT"),
        Event::Briefing => ("INFO", "NOTIFICATION"),
    };
    let correlation = notice.incident.as_ref().map_or(&notice.id, |incident| &incident.id);
    json!({
        "eventType": format!("AifWatch{}", <&str>::from(notice.event)),
        "eventTimestamp": notice.time.as_second(),
        "severity": severity,
        "category": category,
        "subject": notice.title,
        "body": notice.lines.iter().map(|line| &line.text).join("\n"),
        "resource": {"resourceName": "aif-agent", "resourceType": "sap-aif"},
        "tags": {"ans:sourceEventId": notice.id, "ans:correlationId": inert(correlation)},
    })
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    const CHATS: [Kind; 3] = [Kind::Teams, Kind::Slack, Kind::AlertNotification];

    fn notice(text: &str, lines: usize) -> Notice {
        let (title, lines) = (text.to_owned(), vec![Line::from(text.to_owned()); lines]);
        let (time, language) = Default::default();
        Notice { id: "1".into(), event: Event::Started, time, language, title, lines, incident: None }
    }

    /// All that a body shows.
    fn texts(value: &Value) -> Vec<&str> {
        match value {
            Value::String(text) => vec![text],
            Value::Array(items) => items.iter().flat_map(texts).collect(),
            Value::Object(members) => {
                members.iter().filter(|(key, _)| *key != "$schema").flat_map(|(_, it)| texts(it)).collect()
            }
            _ => Vec::new(),
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn text_stays_text(text in "(<at>|<!here>|@here|https?:|/|[wW]{3}|\\.|\\]|\\(|\\{|&|lt;|\\n|\u{202e}|ä|[ -~]){1,12}") {
            for kind in CHATS {
                let body: Value = serde_json::from_str(&body(kind, &notice(&text, 1))).unwrap();
                for shown in texts(&body).into_iter().map(str::to_lowercase) {
                    let active = ["<", ">", "://", "www.", "](", "{{", "@h", "\n", "\u{202e}"];
                    prop_assert!(!active.iter().any(|it| shown.contains(it)), "{:?}: {}", kind, shown);
                    prop_assert!(kind != Kind::Slack || !shown.replace("&amp;", "").contains('&'));
                }
            }
            let letters = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
            prop_assert_eq!(letters(&inert(&text)), letters(&text));
        }
    }

    #[test]
    fn ordinary_text_is_left_alone() {
        let text = "Period 012 2026 is not open (F5/201): see /AIF/ERR, AC_DOC 1.5";
        assert_eq!(inert(text), text);
    }

    #[test]
    fn a_long_notice_is_cut_to_the_limits_and_says_so() {
        for (filler, length) in [("&", 700), ("\"", 700), ("𝄞", 700), ("x", 1)] {
            let notice = notice(&filler.repeat(length), 200);
            for kind in CHATS.into_iter().chain([Kind::Webhook]) {
                let body = body(kind, &notice);
                assert!(body.len() <= LARGEST_BODY && body.contains("The rest does not fit"), "{kind:?}");
            }
            let slack: Value = serde_json::from_str(&body(Kind::Slack, &notice)).unwrap();
            let lengths = slack["blocks"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it["text"]["text"].as_str().unwrap().chars().count());
            let lengths = lengths.collect_vec();
            assert!(lengths.len() <= 50 && lengths[0] <= 150 && lengths.iter().all(|length| *length <= 3000));
        }
    }
}
