//! Finds a message's cause, and what is known about fixing it. Does no I/O.

mod cause;
mod knowledge;
mod runbook;
mod variables;

pub use cause::{cause_of, problems};
pub use knowledge::{Entry, EntryText, Knowledge, Term, TermText};
pub use runbook::Runbook;
pub use variables::variables;

use crate::{
    domain::{Advice, Code, Interface, Language, LogLine, RestartSafe},
    say,
};

/// The customer's runbooks come first, then the built-in entries, then SAP's long text.
#[derive(Default)]
pub struct Advisor {
    pub runbooks: Vec<Runbook>,
}

impl Advisor {
    pub fn runbook(&self, code: &Code, interface: Option<&Interface>, language: Language) -> Option<&Runbook> {
        let fitting =
            self.runbooks.iter().filter_map(|runbook| Some((runbook.fit(code, interface, language)?, runbook)));
        fitting.max_by(|(a, _), (b, _)| a.cmp(b)).map(|(_, runbook)| runbook)
    }

    /// Advice for one line of one message.
    pub fn advise(&self, line: &LogLine, interface: Option<&Interface>, language: Language) -> Advice {
        advise(line, &[variables(line)], self.runbook(&line.code, interface, language), language)
    }

    pub fn restart_safety(&self, code: &Code, interface: &Interface, language: Language) -> RestartSafe {
        restart_safety(self.runbook(code, Some(interface), language), Knowledge::built_in().errors.get(code))
    }
}

/// Advice for `line`, filled with `values`: the variables of each message that it is for.
pub fn advise(line: &LogLine, values: &[Vec<&str>], runbook: Option<&Runbook>, language: Language) -> Advice {
    let mut advice = Advice {
        msg_id: line.code.class.clone(),
        msg_no: line.code.number.clone(),
        message_text: line.text.clone(),
        ..Advice::default()
    };
    let entry = Knowledge::built_in().errors.get(&line.code);
    let names = entry.map_or(&[][..], |entry| &entry.in_language(language).variables);
    let values = variables::merged(values);
    let fill = |template: &String| variables::fill(template, &values, names);
    if let Some(entry) = entry {
        let text = entry.in_language(language);
        if line.text.is_empty() {
            advice.message_text = fill(&text.text);
        }
        advice.category = entry.category;
        advice.root_cause = fill(&text.cause);
        advice.resolution_steps = text.steps.iter().map(fill).collect();
        advice.transactions.clone_from(&entry.transactions);
        advice.source_text = say!(language, "source-entry", code = line.code.to_string());
    }
    if let Some(runbook) = runbook {
        advice.root_cause = runbook.content.cause.as_ref().map_or(advice.root_cause, fill);
        advice.resolution_steps = runbook.content.steps.iter().map(fill).collect();
        advice.transactions.clone_from(&runbook.content.transactions);
        advice.source_text = say!(language, "source-runbook", name = runbook.name.as_str());
    }
    advice.grounded = entry.is_some() || runbook.is_some();
    advice.restart_safe = restart_safety(runbook, entry);
    advice
}

fn restart_safety(runbook: Option<&Runbook>, entry: Option<&Entry>) -> RestartSafe {
    // A runbook with no verdict may warn in its own words, so it never inherits a yes.
    let built_in = entry.map(|entry| entry.restart).filter(|restart| runbook.is_none() || *restart != RestartSafe::Yes);
    runbook.and_then(|runbook| runbook.content.restart).or(built_in).unwrap_or_default()
}

/// Lets advice rest on somebody else's words, which say nothing sure about a restart.
pub fn quote(advice: &mut Advice, words: &str, source: String) {
    advice.resolution_steps = vec![words.to_owned()];
    advice.source_text = source;
    advice.grounded = true;
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::domain::InterfaceKey;

    #[test]
    fn the_closest_runbook_beats_the_built_in_entry() {
        let runbook = |path, text| Runbook::parse(Path::new(path), text).unwrap();
        let runbooks = vec![
            runbook("orders/F5-201.md", "Ask sales about &1."),
            runbook("F5-201.md", "Ask finance."),
            runbook("F5-201.de.md", "Frag FI."),
        ];
        let advisor = Advisor { runbooks };
        let line = LogLine {
            code: "F5/201".parse().unwrap(),
            text: "Posting period 012 2026 is not open".to_owned(),
            ..LogLine::default()
        };
        let fix = |name, language| {
            let interface = Interface { key: InterfaceKey::new("Z", name, "1"), ..Interface::default() };
            let advice = advisor.advise(&line, Some(&interface), language);
            assert_eq!((advice.grounded, advice.restart_safe), (true, RestartSafe::AfterFix));
            advice.resolution_steps.concat()
        };
        assert_eq!(fix("ORDERS", Language::En), "Ask sales about 012.");
        assert_eq!(fix("OTHER", Language::En), "Ask finance.");
        assert_eq!(fix("OTHER", Language::De), "Frag FI.");
    }

    #[test]
    fn an_undocumented_error_gets_no_fix() {
        let advice =
            advise(&LogLine { code: "ZZ/001".parse().unwrap(), ..LogLine::default() }, &[], None, Language::En);
        assert_eq!(
            (advice.grounded, advice.restart_safe, advice.resolution_steps.len()),
            (false, RestartSafe::Unknown, 0)
        );
    }

    #[test]
    fn every_entry_has_a_fix_and_only_locks_are_safe_to_restart() {
        for (code, entry) in &Knowledge::built_in().errors {
            assert!(Language::ALL.iter().all(|language| !entry.in_language(*language).steps.is_empty()), "{code}");
            assert!(entry.restart != RestartSafe::Yes || entry.category == crate::domain::Category::Lock, "{code}");
        }
    }
}
