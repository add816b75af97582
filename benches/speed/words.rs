//! Understanding alone.

use std::{hint::black_box, time::Instant};

use aif_agent::{
    domain::{Catalogue, Conversation, Interface, InterfaceKey, Night},
    evidence::Lexicon,
    understand::{Situation, understand},
};

const QUESTIONS: [&str; 8] = [
    "which interfaces failed overnight and why?",
    "list the failed messages of ORDERS between monday 14:00 and yesterday",
    "Welche Schnittstellen hatten letzte Woche technische Fehler, ohne ORDERS?",
    "helth chek for yesturday",
    "how do I fix 'Posting period 012 2026 is not open'?",
    "show message 0123456789ABCDEF0123456789ABCDEF",
    "Could you please tell me whether this week has been any better than last week for FEED_007?",
    "what is the capital of Australia",
];
const ROUNDS: u32 = 1000;

pub fn run() {
    crate::print_heading("Understanding a question", &["Interfaces", "Mean µs", "Slowest question µs"]);
    for count in [25, 500] {
        let interface = |number| Interface {
            key: InterfaceKey::new("Z", &crate::landscape::name(number), "1"),
            ..Interface::default()
        };
        let (lexicon, now) =
            (Lexicon::new(Catalogue::new((0..count).map(interface).collect())), jiff::ZonedDateTime::now());
        let situation = Situation {
            now: &now,
            night: Night::default(),
            vocabulary: &lexicon.vocabulary,
            conversation: &Conversation::default(),
        };
        let times = QUESTIONS.map(|question| {
            understand(question, &situation);
            let started = Instant::now();
            (0..ROUNDS).for_each(|_| drop(black_box(understand(black_box(question), &situation))));
            (started.elapsed() / ROUNDS).as_secs_f64() * 1e6
        });
        println!(
            "| {count} | {:.0} | {:.0} |",
            times.iter().sum::<f64>() / times.len() as f64,
            times.into_iter().fold(0.0, f64::max)
        );
    }
}
