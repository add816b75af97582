//! A second opinion on the rules, learnt from the turns in `language/examples/` by `examples/train.rs`.
//!
//! The rules read the conditions. The opinion only says which intent they serve, and whether the question follows up.

mod features;
mod weights;

pub use features::features;
pub use weights::{OUTPUTS, SCALE, Weights};

use super::{clarify::Doubt, compose::Reading, lexicon::Cue, scope::Ground, sentence::Sentence};
use crate::domain::Intent;

/// What the outputs stand for. One more follows them: whether the question is a follow-up.
pub const INTENTS: [Intent; 16] = [
    Intent::Diagnosis,
    Intent::Worklist,
    Intent::Statistics,
    Intent::Analysis,
    Intent::Comparison,
    Intent::MessageDetail,
    Intent::Payload,
    Intent::Resolution,
    Intent::BusinessKey,
    Intent::InterfaceList,
    Intent::Investigation,
    Intent::Action,
    Intent::Watch,
    Intent::Help,
    Intent::Clarification,
    Intent::OutOfScope,
];

/// The rules stand, unless another intent is likelier than theirs by this much...
const MARGIN: f32 = 0.15;
/// ...and is at least this likely.
const LIKELY: f32 = 0.3;
/// The rules' intent also stands where it is this likely itself.
const PLAUSIBLE: f32 = 0.4;
/// How sure the opinion must be to overrule whether a question follows up.
const SURE: f32 = 0.85;

/// For each intent, how likely it would satisfy the asker. Several may.
pub struct Opinion([f32; OUTPUTS]);

impl Opinion {
    /// None before anything has been learnt.
    pub fn new(features: &[u32], weights: &Weights) -> Option<Self> {
        Some(Self(weights.sum(features)?.map(|score| 1.0 / (1.0 + (-score).exp()))))
    }

    fn of(&self, intent: Intent) -> f32 {
        INTENTS.iter().position(|it| *it == intent).map_or(0.0, |at| self.0[at])
    }

    pub fn follows_up(&self) -> Option<bool> {
        let likelihood = self.0[OUTPUTS - 1];
        (likelihood.max(1.0 - likelihood) >= SURE).then_some(likelihood > 0.5)
    }

    /// Whether a question back would most likely be unwelcome.
    pub fn expects_answer(&self) -> bool {
        self.of(Intent::Clarification).max(self.of(Intent::OutOfScope)) < 1.0 - SURE
    }

    /// The intent to take in place of the rules' verdict, if any.
    pub fn overrules(&self, reading: &Reading, ground: Ground, sentence: &Sentence) -> Option<Intent> {
        if names_its_intent(reading, sentence) {
            return None;
        }
        let best = INTENTS.into_iter().max_by(|a, b| self.of(*a).total_cmp(&self.of(*b)))?;
        let own = self.of(if reading.doubt.is_some() { Intent::Clarification } else { reading.query.intent });
        let is_answered = reading.doubt.is_none() && answers(reading.query.intent);
        let is_better = self.of(best) >= LIKELY && self.of(best) - own >= MARGIN;
        let is_allowed = match ground {
            _ if !answers(best) => ground != Ground::Certain || best == Intent::Clarification,
            Ground::None => self.of(best) >= SURE && self.expects_answer(),
            // A doubt about a condition is no doubt about the intent.
            _ if matches!(reading.doubt, Some(Doubt::Period(..) | Doubt::Interface { .. } | Doubt::Status(_))) => {
                self.of(reading.query.intent) < PLAUSIBLE
            }
            _ if !is_answered => true,
            // An intent that a follow-up kept rests on the conversation, of which the opinion sees little.
            _ if reading.follows_up && !reading.is_asked => own < 1.0 - SURE && self.of(best) >= SURE,
            _ => own < PLAUSIBLE,
        };
        if is_better && is_allowed {
            return Some(if best != reading.query.intent && changes_things(best, sentence) {
                Intent::Clarification
            } else {
                best
            });
        }
        // A first question with little to go by may well be about something else.
        let likeliest = INTENTS.into_iter().filter(|it| answers(*it)).map(|it| self.of(it)).fold(0.0, f32::max);
        let is_suspect =
            ground == Ground::Thin && (likeliest < PLAUSIBLE || self.of(Intent::OutOfScope) >= likeliest / 3.0);
        (is_answered && is_suspect).then_some(Intent::Clarification)
    }
}

/// "Show the statistics" says what it wants, though in the examples "show" mostly asks for a list.
fn names_its_intent(reading: &Reading, sentence: &Sentence) -> bool {
    let cues = sentence.cues();
    let is_plain = reading.doubt.is_none() && !sentence.phrases.iter().any(|it| !it.taken && it.is_unknown());
    is_plain && reading.query.intent == Intent::Statistics && cues.has(Cue::Show) && cues.has(Cue::Volume)
}

fn answers(intent: Intent) -> bool {
    !matches!(intent, Intent::Help | Intent::Clarification | Intent::OutOfScope)
}

/// An action is never proposed on a guess, and a watch only starts where words look ahead.
fn changes_things(intent: Intent, sentence: &Sentence) -> bool {
    let cues = sentence.cues();
    let looks_ahead =
        cues.has(Cue::If | Cue::When | Cue::TellIf | Cue::Ahead | Cue::Watch) && !cues.has(Cue::Stop | Cue::Not);
    intent == Intent::Action || intent == Intent::Watch && !looks_ahead
}
