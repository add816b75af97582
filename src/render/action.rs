//! A proposed restart or cancellation, and what came of it.

use super::{Frame, page::Page};
use crate::{
    analyse::causes::most_frequent,
    domain::{Action, ActionReport, ActionRow, ActionState, Outcome, RestartSafe},
    say,
    text::markdown::shorten,
};

const MESSAGES_LISTED: usize = 25;
const REASONS_LISTED: usize = 6;

pub fn action(frame: &Frame, report: &ActionReport) -> Page {
    let (voice, language) = (frame.voice, frame.voice.language);
    let (action, count) = (<&str>::from(report.action), report.messages.len());
    let accepted = report
        .messages
        .iter()
        .filter(|row| row.receipt.as_ref().is_some_and(|receipt| receipt.outcome == Outcome::Accepted));
    let mut page = frame.open(&match report.state {
        ActionState::Proposed => say!(language, "action-proposed", action = action, count = count),
        ActionState::Done => say!(language, "action-done", action = action, accepted = accepted.count(), count = count),
        ActionState::Declined => say!(language, "action-declined"),
        ActionState::Refused => say!(language, "action-refused", action = action),
    });
    let risky = report
        .messages
        .iter()
        .filter(|row| row.restart_safe.is_some_and(|restart| restart != RestartSafe::Yes))
        .count();
    match (report.state, report.action) {
        (ActionState::Proposed, Action::Restart) if risky > 0 => {
            page.paragraph(&say!(language, "action-risk", count = risky))
        }
        (ActionState::Proposed, Action::Cancel) => page.paragraph(&say!(language, "action-final")),
        (ActionState::Done, Action::Restart) => page.paragraph(&say!(language, "action-scheduled")),
        _ => {}
    }
    let causes = most_frequent(report.messages.iter().filter_map(|row| row.cause.as_ref()), |code| *code);
    if causes.len() > 1 {
        let counted = causes.iter().map(|(code, count)| format!("{code} ({})", voice.number(*count)));
        page.paragraph(&say!(language, "action-causes", names = voice.names(counted, 12)));
    }
    if !report.excluded.is_empty() {
        page.paragraph(&say!(language, "action-left-out", count = report.excluded.len()));
        let reasons = most_frequent(report.excluded.iter(), |exclusion| &exclusion.reason);
        reasons
            .iter()
            .take(REASONS_LISTED)
            .for_each(|(first, count)| page.bullet(&format!("{}: {}", voice.number(*count), first.reason)));
    }
    if count > 0 {
        page.paragraph(&say!(language, "action-messages"));
        let needs_a_look =
            |row: &&ActionRow| row.receipt.as_ref().is_some_and(|receipt| receipt.outcome != Outcome::Accepted);
        let rows =
            report.messages.iter().filter(needs_a_look).chain(report.messages.iter().filter(|row| !needs_a_look(row)));
        let shown = page.as_many_as_fit(rows.take(MESSAGES_LISTED), |page, row| page.bullet(&line(frame, row)));
        if shown < count {
            page.paragraph(&say!(language, "worklist-in-data", count = count - shown));
        }
    }
    if report.state == ActionState::Proposed {
        page.title(&say!(language, "action-ask", minutes = crate::domain::APPROVAL_MINUTES));
        frame.suggest(&mut page, &["next-yes", "next-no"]);
    } else {
        frame.suggest(&mut page, &["next-what-failed"]);
    }
    page
}

fn line(frame: &Frame, row: &ActionRow) -> String {
    let voice = frame.voice;
    let mut parts = vec![format!("{} {}", voice.interface(&row.id.interface), row.id.guid)];
    parts.extend(row.log_message.iter().map(|text| shorten(text, 80).into_owned()));
    parts.extend(row.receipt.iter().map(|receipt| {
        say!(
            voice.language,
            "action-outcome",
            outcome = <&str>::from(receipt.outcome),
            detail = shorten(&receipt.detail, 100)
        )
    }));
    let now = row.status_now.map(|status| say!(voice.language, "action-status-now", status = voice.status(status)));
    [parts.join(": ")].into_iter().chain(now).collect::<Vec<_>>().join(" ")
}
