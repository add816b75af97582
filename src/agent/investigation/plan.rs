//! Picks the next analysers from the question and from what has been found.

use super::case::Case;
use crate::{agent::inquiry::Inquiry, analyse::links::may_follow, domain::Statuses, say};

/// Specialists are asked this many questions in one investigation.
const MOST_CONSULTATIONS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Analyser {
    Failures,
    Waiting,
    Silent,
    Blocker,
    Upstream,
    Surge,
    Consult { lead: usize, specialist: usize },
}

pub struct Task {
    pub analyser: Analyser,
    pub why: String,
}

/// The first round that still has work. A later round builds on what the earlier ones found.
pub fn next(inquiry: &Inquiry, case: &Case) -> Vec<Task> {
    let rounds: [fn(&Inquiry, &Case) -> Vec<Task>; 4] = [survey, trace, weigh, consult];
    let to_do = |mut tasks: Vec<Task>| {
        tasks.retain(|task| !case.done.contains(&task.analyser));
        (!tasks.is_empty()).then_some(tasks)
    };
    rounds.into_iter().find_map(|round| to_do(round(inquiry, case))).unwrap_or_default()
}

/// What the question calls for. One about a cause or a key is not about missing traffic.
fn survey(inquiry: &Inquiry, _: &Case) -> Vec<Task> {
    let query = inquiry.query;
    let wants = |statuses: Statuses| query.statuses.is_none_or(|wanted| wanted.overlaps(statuses));
    let is_narrow =
        !query.causes.is_empty() || query.text.is_some() || !query.keys.is_empty() || !query.message_guids.is_empty();
    let wanted = [
        (Analyser::Failures, "why-failures", wants(Statuses::FAILED)),
        (Analyser::Waiting, "why-waiting", wants(Statuses::STUCK) || !is_narrow && wants(Statuses::FAILED)),
        (Analyser::Silent, "why-silent", !is_narrow && query.statuses != Some(Statuses::STUCK)),
    ];
    wanted
        .into_iter()
        .filter(|(.., is_wanted)| *is_wanted)
        .map(|(analyser, why, _)| Task { analyser, why: say!(query.language, why) })
        .collect()
}

fn trace(inquiry: &Inquiry, case: &Case) -> Vec<Task> {
    let language = inquiry.query.language;
    let followers = case
        .failures
        .iter()
        .filter(|each| !each.message.keys.is_empty() && each.cause.as_deref().is_some_and(may_follow))
        .count();
    let wanted =
        [(Analyser::Blocker, "why-blocker", case.waiting.len()), (Analyser::Upstream, "why-upstream", followers)];
    wanted
        .into_iter()
        .filter(|(.., count)| *count > 0)
        .map(|(analyser, why, count)| Task { analyser, why: say!(language, why, count = count) })
        .collect()
}

fn weigh(inquiry: &Inquiry, case: &Case) -> Vec<Task> {
    let count = case.unexplained().count();
    Vec::from_iter(
        (count > 0)
            .then(|| Task { analyser: Analyser::Surge, why: say!(inquiry.query.language, "why-surge", count = count) }),
    )
}

fn consult(inquiry: &Inquiry, case: &Case) -> Vec<Task> {
    let causes = case.leads.iter().enumerate().filter_map(|(lead, each)| Some((lead, each.cause.as_ref()?)));
    let questions = causes.flat_map(|(lead, cause)| {
        let knowing = inquiry.agent.specialists.iter().enumerate().filter(|(_, specialist)| specialist.knows(cause));
        knowing.map(move |(specialist, each)| Task {
            analyser: Analyser::Consult { lead, specialist },
            why: say!(
                inquiry.query.language,
                "why-consult",
                name = each.name.as_str(),
                code = cause.advice.code().to_string()
            ),
        })
    });
    questions.take(MOST_CONSULTATIONS).collect()
}
