//! A conversation with the whole agent over the sample: each line is a question, or a typed query.
#![no_main]

use std::sync::{Arc, LazyLock};

use aif_agent::{
    agent::{Agent, Input, Turn},
    app::{Landscape, Settings},
    btp::Bindings,
    domain::{Caller, Conversation, Progress},
    settings::Env,
};
use tokio::runtime::{Builder, Runtime};

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Builder::new_current_thread().enable_all().build().unwrap());
static AGENT: LazyLock<Arc<Agent>> = LazyLock::new(|| {
    let mut env = Env::from_iter([("AIF_TIMEZONE", "Europe/Berlin"), ("AIF_NOW", "2027-01-14T08:30:00+01:00")]);
    RUNTIME.block_on(Settings::read(&mut env, &Bindings::default(), Landscape::Sample).start()).unwrap()
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (agent, caller) = (&*AGENT, Arc::new(Caller::local("fuzz", false)));
    RUNTIME.block_on(async {
        agent.store.save_conversation(&caller.owner(), "c", Conversation::default()).await.unwrap();
        for line in text.lines().take(4) {
            let input = serde_json::from_str(line).map_or_else(|_| Input::Words(line.to_owned()), Input::Query);
            let (caller, context_id) = (caller.clone(), Some("c".to_owned()));
            let turn = Turn { caller, context_id, input, progress: Progress::default(), deadline: agent.deadline };
            assert!((1..=6000).contains(&agent.turn(turn).await.message.chars().count()));
        }
    });
});
