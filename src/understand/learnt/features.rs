//! What the opinion sees of a question. Names, values and periods are reduced to their kind, so it fits any landscape.

use crate::{
    domain::{Conversation, Intent},
    understand::{
        compose::Reading,
        conditions::Said,
        lexicon::{Cue, Sense},
        scope,
        sentence::{Phrase, Sentence, subjects},
    },
};

/// The letters of a word that stand for all its forms.
const STEM: usize = 5;

/// Hashes of the words, the cues, the rules' reading and the last intent.
pub fn features(sentence: &Sentence, said: &Said, reading: &Reading, conversation: &Conversation) -> Vec<u32> {
    let mut features = Vec::with_capacity(160);
    let mut add = |parts: &[&str]| features.push(hash(parts));
    let name = |intent: Intent| <&str>::from(intent);
    let last = conversation.query.as_ref().map_or("none", |query| name(query.intent));
    let doubt = reading.doubt.as_ref().map_or("sure", <&str>::from);
    let (verdict, follows_up) = (name(reading.query.intent), if reading.follows_up { "follows" } else { "new" });
    let is_talking = if conversation.query.is_some() || conversation.draft.is_some() { "talking" } else { "first" };
    let unknown =
        ["0", "1", "2", "3"][sentence.phrases.iter().filter(|it| !it.taken && it.is_unknown()).count().min(3)];
    let length = ["1", "3", "7", "15", "long"][(sentence.phrases.len().max(1).ilog2() as usize).min(4)];
    add(&["bias"]);
    add(&["verdict", verdict, doubt]);
    add(&["verdict", verdict, if reading.is_asked { "asked" } else { "implied" }, follows_up]);
    add(&["doubt", doubt, unknown]);
    add(&["last", last, follows_up]);
    add(&["last", last, verdict]);
    add(&["length", length, is_talking, follows_up]);
    add(&["anchored", if scope::is_anchored(sentence, said) { "yes" } else { "no" }, is_talking, unknown]);
    add(&["draft", if conversation.draft.is_some() { "yes" } else { "no" }]);
    for cue in said.cues(sentence).iter().map(<&str>::from) {
        add(&["cue", cue]);
        add(&["cue", cue, verdict]);
        add(&["cue", cue, is_talking]);
    }
    let mut previous = "start";
    for (at, phrase) in sentence.phrases.iter().enumerate() {
        let place = if sentence.is_aside(at) { "aside" } else { "word" };
        let kind = kind(phrase);
        let words = kind
            .into_iter()
            .chain(sentence.words[phrase.words.clone()].iter().map(|word| &*word.text).filter(|_| kind.is_none()));
        for word in words {
            add(&[place, word]);
            add(&["pair", previous, word]);
            previous = word;
        }
        if let Some(stem) = phrase.word.text.get(..STEM).filter(|_| kind.is_none()) {
            add(&["stem", stem]);
        }
        if phrase.is_unknown() && !phrase.taken {
            add(&["unknown", place, if sentence.clause_has(at, subjects() | Cue::Only) { "asked" } else { "apart" }]);
            let text = &phrase.word.text;
            (1..text.len().saturating_sub(3))
                .filter_map(|start| text.get(start..start + 4))
                .for_each(|gram| add(&["gram", gram]));
        }
    }
    add(&["pair", previous, if sentence.text.trim_end().ends_with('?') { "?" } else { "end" }]);
    features.sort_unstable();
    features.dedup();
    features
}

/// What stands in for a phrase that belongs to one landscape or one day.
fn kind(phrase: &Phrase) -> Option<&'static str> {
    let of = |sense: &Sense| match sense {
        Sense::Guid(_) => Some("<guid>"),
        Sense::Code(_) | Sense::Text(_) => Some("<code>"),
        Sense::Name(_) | Sense::Namespace(_) if phrase.taken => Some("<name>"),
        Sense::Field(_) if phrase.taken && !phrase.is_business() => Some("<field>"),
        Sense::Area(_) | Sense::Thing(_) if phrase.taken => Some("<thing>"),
        Sense::Error(_) | Sense::Category(_) if phrase.taken => Some("<error>"),
        Sense::Weekday(_) | Sense::Month(_) | Sense::DaysAgo(_) | Sense::Unit(_) if phrase.taken => Some("<time>"),
        _ => None,
    };
    let is_name = phrase.is_unknown() && phrase.is_upper_case();
    phrase
        .senses
        .iter()
        .find_map(of)
        .or(phrase.word.has_digit().then_some("<number>"))
        .or(is_name.then_some("<capitals>"))
}

/// FNV-1a, which is the same in every build.
fn hash(parts: &[&str]) -> u32 {
    let bytes = parts.iter().flat_map(|part| part.bytes().chain([0]));
    bytes.fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
