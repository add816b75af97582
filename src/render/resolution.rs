//! How to fix an error, step by step.

use super::{Frame, Voice, diagnosis::headline, page::Page};
use crate::{
    domain::{Advice, Resolution, RestartSafe},
    say,
};

const PAGE: usize = 5;
const MOST_STEPS: usize = 12;

pub fn resolution(frame: &Frame, Resolution { errors, undiagnosed, message, owners }: &Resolution) -> Page {
    let (voice, language) = (frame.voice, frame.voice.language);
    let mut page = match (errors.as_slice(), message) {
        ([], None) if *undiagnosed == 0 => return frame.open_with_nothing(),
        ([], None) => frame.open(&say!(language, "resolution-no-cause", count = *undiagnosed)),
        ([], Some(message)) => frame.open(&message.summary),
        ([only], _) => frame.open(&headline(only)),
        (_, None) if frame.period.is_none() => {
            frame.open(&say!(language, "resolution-lead-general", count = errors.len()))
        }
        _ => frame.open(&say!(language, "resolution-lead", count = errors.len())),
    };
    if let Some(message) = message {
        page.paragraph(&say!(
            language,
            "resolution-message",
            guid = &*message.message_guid,
            name = voice.interface(&message.interface)
        ));
    }
    frame.paged(&mut page, errors, PAGE, |page, (number, each)| {
        if errors.len() > 1 {
            page.numbered_title(number, &headline(each));
        }
        advice(voice, page, each);
    });
    if !owners.is_empty() {
        page.paragraph(&say!(language, "owners", names = voice.names(owners, 5)));
    }
    let Some(first) = errors.first() else { return page };
    if !first.msg_id.is_empty() {
        page.suggestions.push(say!(language, "next-list-cause", code = first.code().to_string()));
    }
    match (first.restart_safe, message) {
        (RestartSafe::Yes, Some(_)) => frame.suggest(&mut page, &["next-restart-this"]),
        (RestartSafe::Yes, None) => {
            page.suggestions.push(say!(language, "next-restart-cause", code = first.code().to_string()))
        }
        (_, Some(_)) => frame.suggest(&mut page, &["next-payload"]),
        (_, None) => frame.suggest(&mut page, &["next-unusual"]),
    }
    page
}

fn advice(voice: &Voice, page: &mut Page, advice: &Advice) {
    let language = voice.language;
    if !advice.grounded {
        page.paragraph(&say!(language, "advice-unknown"));
    } else if !advice.root_cause.is_empty() {
        page.paragraph(&advice.root_cause);
    }
    // A long runbook is cut rather than left out.
    let steps = &advice.resolution_steps;
    let shown =
        page.as_many_as_fit((1..).zip(steps.iter().take(MOST_STEPS)), |page, (number, step)| page.step(number, step));
    if shown < steps.len() {
        page.paragraph(&say!(language, "advice-more-steps", count = steps.len() - shown));
    }
    if let Some(guess) = &advice.model_suggestion {
        page.bullet(&say!(language, "advice-guess", guess = guess.as_str()));
    }
    page.bullet(&voice.restart(advice.restart_safe));
    if !advice.transactions.is_empty() {
        page.bullet(&say!(language, "advice-transactions", names = voice.names(&advice.transactions, 6)));
    }
    if advice.grounded {
        page.bullet(&say!(language, "advice-source", source = advice.source_text.as_str()));
    }
}
