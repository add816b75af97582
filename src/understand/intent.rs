//! Chooses the intent by the rules in `language/intents.txt`.

use super::lexicon::{Cue, Cues, entries, parts};
use crate::domain::Intent;

#[derive(Default)]
pub struct Rules(Vec<Rule>);

struct Rule {
    intent: Intent,
    /// One cue of each of these must be there.
    needs: Vec<Cues>,
    forbids: Cues,
}

impl Rules {
    pub fn built_in() -> Self {
        let mut rules = Vec::new();
        for (intent, body) in entries("intents.txt") {
            let intent = serde_json::from_value(intent.into()).expect("language/intents.txt names intents");
            rules.extend(parts(&body).map(|rule| Rule::parse(intent, rule)));
        }
        Self(rules)
    }

    /// None where the words leave the intent to the conversation.
    pub fn choose(&self, cues: Cues) -> Option<Intent> {
        let holds = |rule: &&Rule| !cues.has(rule.forbids) && rule.needs.iter().all(|needed| cues.has(*needed));
        self.0.iter().find(holds).map(|rule| rule.intent)
    }
}

impl Rule {
    fn parse(intent: Intent, text: &str) -> Self {
        let cue = |name: &str| name.parse::<Cue>().unwrap_or_else(|_| panic!("language/intents.txt: no cue {name:?}"));
        let any = |term: &str| term.split('|').map(cue).fold(Cues::default(), |cues, cue| cues | cue);
        let forbidden = text.split_whitespace().filter_map(|term| term.strip_prefix('-'));
        Self {
            intent,
            needs: text.split_whitespace().filter(|term| !term.starts_with('-')).map(any).collect(),
            forbids: forbidden.map(any).fold(Cues::default(), |cues, more| cues | more),
        }
    }
}
