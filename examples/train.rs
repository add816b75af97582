//! Learns `language/weights.txt` from the turns in `language/examples/`: `cargo run --release --example train`.
//!
//! Every tenth conversation is first held out, to measure the rules alone and with what was learnt.
//! With `--misses`, also lists the held-out turns that are still missed.

use std::{collections::BTreeMap, error::Error, fmt::Write, fs, path::Path};

use aif_agent::{
    advice::Knowledge,
    domain::{Catalogue, Conversation, Intent, List, MessageId, Night, Query},
    source::{Source, sample::Sample},
    understand::{self, INTENTS, Meaning, OUTPUTS, SCALE, Situation, Vocabulary, Weights},
};
use itertools::Itertools;
use jiff::ZonedDateTime;

const GUID: &str = "0123456789ABCDEF0123456789ABCDEF";
const EPOCHS: usize = 12;
const STEP: f32 = 0.3;
/// Each feature is hidden this often, so that no single word or verdict is leant on.
const DROPOUT: f32 = 0.15;
/// Rarer features and smaller weights are left out.
const FEWEST_TURNS: usize = 2;
const SMALLEST_WEIGHT: f32 = 0.2;

struct Turn {
    text: String,
    /// Every intent that would satisfy the asker, the best first.
    intents: Vec<Intent>,
    follows_up: bool,
    /// As it was before this turn.
    conversation: Conversation,
    features: Vec<u32>,
    held_out: bool,
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("language");
    let now: ZonedDateTime = "2027-01-14T20:30[Europe/Berlin]".parse()?;
    let instant = now.timestamp();
    let catalogue = Catalogue::new(Sample::new(now.time_zone().clone(), move || instant).interfaces().await?);
    let mut vocabulary = Vocabulary::new(&catalogue, Knowledge::built_in());
    vocabulary.weights = Weights::default();
    let mut turns = Vec::new();
    for path in fs::read_dir(folder.join("examples"))?
        .map_ok(|entry| entry.path())
        .try_collect::<_, Vec<_>, _>()?
        .iter()
        .sorted()
    {
        for (index, line) in
            fs::read_to_string(path)?.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).enumerate()
        {
            let read = read(line, index % 10 == 0, &now, &vocabulary, &catalogue);
            turns.extend(read.ok_or_else(|| format!("{}: cannot read {line:?}", path.display()))?);
        }
    }
    let (held_out, seen): (Vec<&Turn>, Vec<&Turn>) = turns.iter().partition(|turn| turn.held_out);
    println!("{} turns, {} of them held out", turns.len(), held_out.len());
    measure("rules alone", &held_out, &now, &vocabulary, false);
    vocabulary.weights = Weights::parse(&train(&seen)).ok_or("the weights cannot be read back")?;
    measure("with weights", &held_out, &now, &vocabulary, std::env::args().any(|argument| argument == "--misses"));
    Ok(fs::write(folder.join("weights.txt"), train(&turns.iter().collect_vec()))?)
}

fn situation<'a>(now: &'a ZonedDateTime, vocabulary: &'a Vocabulary, conversation: &'a Conversation) -> Situation<'a> {
    Situation { now, night: Night::default(), vocabulary, conversation }
}

/// One conversation: `diagnosis|worklist: errors today // +resolution: how do I fix the first?`
fn read(
    line: &str,
    held_out: bool,
    now: &ZonedDateTime,
    vocabulary: &Vocabulary,
    catalogue: &Catalogue,
) -> Option<Vec<Turn>> {
    let (mut conversation, mut turns) = (Conversation::default(), Vec::new());
    for turn in line.split(" // ") {
        let (labels, text) = turn.split_once(':')?;
        let intent = |label: &str| serde_json::from_value(label.trim().into()).ok();
        let intents: Vec<Intent> = labels.trim_start_matches('+').split('|').map(intent).collect::<Option<_>>()?;
        let (text, before) = (text.trim().replace("{guid}", GUID), conversation.clone());
        let situation = situation(now, vocabulary, &before);
        let features = understand::features(&text, &situation);
        answer(&mut conversation, understand::understand(&text, &situation), &intents, catalogue);
        turns.push(Turn {
            text,
            intents,
            follows_up: labels.starts_with('+'),
            conversation: before,
            features,
            held_out,
        });
    }
    Some(turns)
}

/// Leaves the conversation as a right answer would.
fn answer(conversation: &mut Conversation, meaning: Meaning, intents: &[Intent], catalogue: &Catalogue) {
    conversation.draft = None;
    let query = match meaning {
        Meaning::Unclear(unclear) if intents.contains(&Intent::Clarification) => {
            return conversation.draft = unclear.draft;
        }
        Meaning::Unclear(unclear) => unclear.draft.map(|draft| draft.query).unwrap_or_default(),
        Meaning::Query(query) => query,
        Meaning::Reply { .. } => return,
    };
    let mut query = Query { intent: if intents.contains(&query.intent) { query.intent } else { intents[0] }, ..query };
    (conversation.language, conversation.topic) = (query.language, query.topic.clone());
    let keys = || catalogue.all().iter().map(|interface| interface.key.clone());
    conversation.messages = keys().map(|interface| MessageId { guid: GUID.into(), interface }).collect();
    conversation.causes = Knowledge::built_in().errors.keys().take(10).cloned().collect();
    (conversation.interfaces, conversation.error) = (keys().collect(), conversation.causes.first().cloned());
    let list = match query.intent {
        Intent::Help | Intent::OutOfScope | Intent::Clarification => return,
        Intent::MessageDetail | Intent::Payload => {
            query.message_guids = vec![GUID.into()];
            None
        }
        Intent::Resolution | Intent::Action | Intent::Watch => None,
        Intent::Worklist | Intent::BusinessKey => Some(List::Messages),
        Intent::Diagnosis | Intent::Analysis | Intent::Investigation => Some(List::Causes),
        _ => Some(List::Interfaces),
    };
    if list.is_some() {
        (conversation.latest, conversation.next_offset) = (list, Some(10));
        (conversation.period, conversation.search) = (query.period.or(conversation.period), Some(query.clone()));
    }
    conversation.query = Some(query);
}

/// A logistic regression for each output, by seeded AdaGrad. Returns the text of the weights file.
fn train(turns: &[&Turn]) -> String {
    let counts = turns.iter().flat_map(|turn| &turn.features).counts();
    let kept = counts.into_iter().filter(|(_, count)| *count >= FEWEST_TURNS).map(|(feature, _)| *feature);
    let rows: BTreeMap<u32, usize> = kept.sorted().zip(0..).collect();
    let row = |feature| rows.get(feature).copied();
    let mut order = turns.iter().map(|turn| (turn, turn.features.iter().filter_map(row).collect_vec())).collect_vec();
    let (mut weights, mut squares) = (vec![[0.0_f32; OUTPUTS]; rows.len()], vec![[0.1_f32; OUTPUTS]; rows.len()]);
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..EPOCHS {
        random.shuffle(&mut order);
        for (turn, features) in &order {
            let shown = features.iter().copied().filter(|_| random.f32() >= DROPOUT).collect_vec();
            // A first turn says nothing about following up.
            let outputs = if turn.conversation == Conversation::default() { INTENTS.len() } else { OUTPUTS };
            for output in 0..outputs {
                let wanted = INTENTS.get(output).map_or(turn.follows_up, |intent| turn.intents.contains(intent));
                let score: f32 = shown.iter().map(|row| weights[*row][output]).sum();
                let error = 1.0 / (1.0 + (-score).exp()) - f32::from(u8::from(wanted));
                for row in shown.iter().filter(|_| error.abs() > 0.002) {
                    squares[*row][output] += error * error;
                    weights[*row][output] -= STEP * error / squares[*row][output].sqrt();
                }
            }
        }
    }
    let mut text = "# Written by `cargo run --release --example train`. Do not edit.\n".to_owned();
    for (feature, row) in rows {
        let large = weights[row].iter().enumerate().filter(|(_, weight)| weight.abs() >= SMALLEST_WEIGHT);
        let cells = large
            .map(|(output, weight)| format!("{output}={}", (weight * (1.0 - DROPOUT) * SCALE).round() as i8))
            .join(" ");
        if !cells.is_empty() {
            writeln!(text, "{feature:08x} {cells}").expect("a string takes any text");
        }
    }
    text
}

/// Only the intent is judged, not the conditions.
fn measure(title: &str, turns: &[&Turn], now: &ZonedDateTime, vocabulary: &Vocabulary, list_misses: bool) {
    let (mut right, mut declined) = (0_u32, 0_u32);
    for turn in turns {
        let (intent, question) =
            match understand::understand(&turn.text, &situation(now, vocabulary, &turn.conversation)) {
                Meaning::Query(query) => (query.intent, String::new()),
                Meaning::Unclear(unclear) => (Intent::Clarification, unclear.question),
                Meaning::Reply { .. } => (turn.intents[0], String::new()),
            };
        let is_right = turn.intents.contains(&intent);
        right += u32::from(is_right);
        declined += u32::from(!is_right && matches!(intent, Intent::Clarification | Intent::OutOfScope));
        if list_misses && !is_right {
            println!("{intent:?}, not {:?}: {} | {question}", turn.intents, turn.text);
        }
    }
    let percent = |count: u32| 100.0 * f64::from(count) / turns.len() as f64;
    println!(
        "{title}: {:.1}% right, {:.1}% declined, {:.1}% wrong",
        percent(right),
        percent(declined),
        100.0 - percent(right + declined)
    );
}
