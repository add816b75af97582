//! What an answer could not see.

use std::sync::Arc;

use super::{Fault, InterfaceKey, Period, Statuses};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gap {
    /// These interfaces' messages were not read.
    Interfaces(Fault, Vec<InterfaceKey>),
    /// These have never shown a message. SAP hides interfaces that are not assigned to the user.
    Hidden(Vec<InterfaceKey>),
    /// The logs of this many messages were not read.
    Logs(Fault, usize),
    /// What is usual for an interface was not read.
    History(Fault),
    /// There is too little history to say what is usual.
    NoHistory,
    LongTexts(Fault),
    /// A step of an investigation that could not run, by its name in words.
    Step(String),
    /// The export covers only this period.
    ExportPeriod(Period),
    /// The export holds only these statuses.
    ExportStatuses(Statuses),
    /// Rows of the export that could not be read.
    ExportRows(Arc<[String]>),
}

#[derive(Clone, Debug, Default)]
pub struct Gaps(Vec<Gap>);

impl Gaps {
    /// Gaps of one kind and cause become one. Logs may be asked for twice, so their counts are not added.
    pub fn note(&mut self, gap: Gap) {
        for known in &mut self.0 {
            match (known, &gap) {
                (Gap::Interfaces(a, known), Gap::Interfaces(b, new)) if a.kind == b.kind => return extend(known, new),
                (Gap::Hidden(known), Gap::Hidden(new)) => return extend(known, new),
                (Gap::Logs(a, known), Gap::Logs(b, new)) if a.kind == b.kind => return *known = *new.max(known),
                (Gap::History(_), Gap::History(_)) | (Gap::LongTexts(_), Gap::LongTexts(_)) => return,
                (known, new) if known == new => return,
                _ => {}
            }
        }
        self.0.push(gap);
    }

    pub fn all(&self) -> &[Gap] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

fn extend(known: &mut Vec<InterfaceKey>, new: &[InterfaceKey]) {
    for key in new {
        if !known.contains(key) {
            known.push(key.clone());
        }
    }
}
