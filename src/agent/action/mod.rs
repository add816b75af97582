//! Restarts and cancellations, in two steps: a proposal of exact messages, then a plain yes as the next turn.

mod execute;
mod propose;

use jiff::Timestamp;
pub use propose::propose;
use tracing::Instrument;

use super::turn::Scene;
use crate::{
    domain::{Action, ActionReport, ActionState, Answer, Data, Fault, FaultKind, Intent, Language, Proposal, Query},
    render::Frame,
    say,
};

/// Takes a yes or a no. `proposal` is the conversation's, which this turn alone has spent.
pub async fn decide(scene: &Scene<'_>, proposal: Option<Proposal>, approved: bool, language: Language) -> Answer {
    let Some(proposal) = proposal else { return scene.ask(language, &say!(language, "action-nothing-pending")) };
    let (action, caller) = (proposal.action, &scene.turn.caller);
    let tell = |report, notes: &[String]| {
        scene
            .frame(&Query::new(Intent::Action, language), |frame| Frame { notes, ..frame }.answer(Data::Action(report)))
    };
    let refuse = |id| tell(nothing(action, ActionState::Refused), &[say!(language, id)]);
    let reader = match scene.reader {
        _ if !approved => return tell(nothing(action, ActionState::Declined), &[]),
        _ if !caller.may_act => return refuse("action-needs-scope"),
        _ if proposal.expires < Timestamp::now() => return refuse("action-expired"),
        Err(fault) => return scene.error(language, fault),
        Ok(reader) => reader,
    };
    scene.turn.progress.say(|| say!(language, "progress-acting", count = proposal.messages.len()));
    let interfaces =
        proposal.messages.iter().map(|each| scene.lexicon.catalogue.get(&each.id.interface).cloned()).collect();
    let order = execute::Order {
        agent: scene.agent.clone(),
        source: reader.cache.source.clone(),
        caller: caller.clone(),
        proposal,
        interfaces,
        language,
    };
    // On a task of its own, so that neither a deadline nor a caller who hangs up can cut it short.
    let running = scene.agent.actions.running.spawn(order.execute().in_current_span());
    match tokio::time::timeout_at(scene.deadline, running).await {
        Ok(Ok(Ok((report, None)))) => tell(report, &[]),
        Ok(Ok(Ok((report, Some(note))))) => Answer { complete: false, ..tell(report, &[note]) },
        Ok(Ok(Err(fault))) => {
            scene.error(language, &Fault::new(fault.kind, say!(language, "action-not-sent", detail = fault.detail)))
        }
        Ok(Err(_)) | Err(_) => scene.error(language, &Fault::new(FaultKind::Unfinished, "")),
    }
}

fn nothing(action: Action, state: ActionState) -> ActionReport {
    ActionReport { action, state, proposal_id: None, messages: Vec::new(), excluded: Vec::new() }
}
