//! What an investigation knows so far.

use std::{cmp::Reverse, sync::Arc};

use itertools::Itertools;

use crate::{
    domain::{Cause, Diagnosed, Finding, Investigation, Language, Opinion, RestartSafe, Step},
    say,
};

use super::plan::Analyser;

#[derive(Default)]
pub struct Case {
    pub done: Vec<Analyser>,
    pub failures: Vec<Diagnosed>,
    /// In process for far too long.
    pub waiting: Vec<Diagnosed>,
    pub leads: Vec<Lead>,
    explained: foldhash::HashSet<Arc<str>>,
}

/// A finding, with what later steps need to know of it.
pub struct Lead {
    pub finding: Finding,
    /// The cause to fix, which specialists are asked about.
    pub cause: Option<Cause>,
    /// The GUIDs of the failures that it accounts for.
    pub explains: Vec<Arc<str>>,
}

/// What an analyser gives back.
pub enum Result {
    Failures(Vec<Diagnosed>),
    Waiting(Vec<Diagnosed>),
    Leads(Vec<Lead>),
    Opinion { lead: usize, opinion: Opinion },
}

impl Case {
    /// Takes in a result, and words it for the record of steps.
    pub fn absorb(&mut self, result: Result, language: Language) -> String {
        match result {
            Result::Failures(failures) => {
                self.failures = failures;
                say!(language, "outcome-messages", count = self.failures.len())
            }
            Result::Waiting(waiting) => {
                self.waiting = waiting;
                say!(language, "outcome-messages", count = self.waiting.len())
            }
            Result::Leads(leads) => {
                let outcome = say!(language, "outcome-findings", count = leads.len());
                self.explained.extend(leads.iter().flat_map(|lead| lead.explains.iter().cloned()));
                self.leads.extend(leads);
                outcome
            }
            Result::Opinion { lead, opinion } => {
                self.leads[lead].finding.opinions.push(opinion);
                say!(language, "outcome-opinion")
            }
        }
    }

    /// The failures that no finding accounts for.
    pub fn unexplained(&self) -> impl Iterator<Item = &Diagnosed> {
        self.failures.iter().filter(|each| !self.explained.contains(&each.message.guid))
    }

    /// What may be paid twice comes first, and what needs no fix comes last. Otherwise, the more messages the sooner.
    pub fn conclude(self, steps: Vec<Step>) -> Investigation {
        let usual_failures = self.unexplained().count() as u64;
        let urgency = |lead: &Lead| {
            let rank = match lead.cause.as_ref().map(|cause| cause.advice.restart_safe) {
                Some(RestartSafe::CheckFirst) => 0,
                Some(RestartSafe::Yes | RestartSafe::No) if lead.finding.kind == crate::domain::FindingKind::Surge => 2,
                _ => 1,
            };
            (rank, Reverse(lead.finding.evidence.count))
        };
        Investigation {
            findings: self.leads.into_iter().sorted_by_key(urgency).map(|lead| lead.finding).collect(),
            steps,
            usual_failures,
        }
    }
}
