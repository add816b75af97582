//! Periods, at any instant: whatever is understood runs forward, and has begun.
#![no_main]

use std::sync::LazyLock;

use aif_agent::{
    domain::{Catalogue, Conversation, Night},
    evidence::Lexicon,
    understand::{Meaning, Situation, understand},
};

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| Lexicon::new(Catalogue::default()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((seconds, words)) = bytes.split_first_chunk::<3>() else { return };
    let seconds = i64::from(u32::from_le_bytes([0, seconds[0], seconds[1], seconds[2]]));
    let now = jiff::Timestamp::from_second(1_000_000_000 + seconds).unwrap().in_tz("Europe/Berlin").unwrap();
    let (vocabulary, conversation) = (&LEXICON.vocabulary, &Conversation::default());
    let situation = Situation { now: &now, night: Night::default(), vocabulary, conversation };
    if let Meaning::Query(query) = understand(&format!("errors {}", String::from_utf8_lossy(words)), &situation) {
        assert!(query.period.is_none_or(|period| period.start() <= period.end() && period.start() <= now.timestamp()));
    }
});
