//! What is unusual, and what to do first. `plan` picks the analysers from what is known so far;
//! those of one round run side by side, and one that fails does not stop the rest.

mod blocker;
mod case;
mod consult;
mod history;
mod plan;
mod silent;
mod surge;
mod upstream;
mod usual;
mod wording;

use futures::future::join_all;
use tracing::Instrument;

use super::inquiry::Inquiry;
use crate::{
    domain::{Fault, Gap, Investigation, Statuses, Step},
    render, say,
    text::markdown::escape,
};
use case::{Case, Result};
use plan::{Analyser, Task};

pub async fn investigate(inquiry: &Inquiry<'_>) -> std::result::Result<Investigation, Fault> {
    let (language, mut case, mut steps) = (inquiry.query.language, Case::default(), Vec::new());
    let mut first_fault = None;
    loop {
        let tasks = plan::next(inquiry, &case);
        if tasks.is_empty() {
            break;
        }
        let results = join_all(tasks.iter().map(|task| run(inquiry, &case, task))).await;
        for (Task { analyser, why }, result) in tasks.into_iter().zip(results) {
            let (name, complete) = (<&str>::from(analyser), result.is_ok());
            let outcome = match result {
                Ok(result) => case.absorb(result, language),
                // An outside opinion is a bonus. Anything else that is missing is a gap.
                Err(fault) if matches!(analyser, Analyser::Consult { .. }) => {
                    say!(language, "outcome-no-opinion", detail = fault.detail)
                }
                Err(fault) => {
                    inquiry.reader.note(Gap::Step(say!(language, "analyser-name", analyser = name)));
                    render::fault(&inquiry.voice, first_fault.insert(fault))
                }
            };
            case.done.push(analyser);
            steps.push(Step { analyser: name.to_owned(), why, outcome, complete });
        }
    }
    match first_fault {
        Some(fault) if !steps.iter().any(|step| step.complete) => Err(fault),
        _ => Ok(case.conclude(steps)),
    }
}

async fn run(inquiry: &Inquiry<'_>, case: &Case, task: &Task) -> std::result::Result<Result, Fault> {
    inquiry.progress().say(|| escape(&task.why).into_owned());
    let work = async {
        Ok(match task.analyser {
            Analyser::Failures => {
                let statuses =
                    inquiry.query.statuses.unwrap_or(Statuses::FAILED).without(Statuses::ALL.without(Statuses::FAILED));
                Result::Failures(inquiry.diagnosed(inquiry.period, statuses).await?)
            }
            Analyser::Waiting => Result::Waiting(blocker::waiting(inquiry).await?),
            Analyser::Silent => Result::Leads(silent::silent(inquiry).await?),
            Analyser::Blocker => Result::Leads(blocker::trace(inquiry, &case.waiting).await),
            Analyser::Upstream => Result::Leads(upstream::upstream(inquiry, &case.failures).await?),
            Analyser::Surge => Result::Leads(surge::surges(inquiry, case).await),
            Analyser::Consult { lead, specialist } => consult::consult(inquiry, case, lead, specialist).await?,
        })
    };
    work.instrument(tracing::info_span!("step", analyser = <&str>::from(task.analyser))).await
}
