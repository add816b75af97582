//! `ask`: one question, from the asking to the exit code.

use std::path::Path;

use super::{
    arguments::Ask,
    chat,
    partner::{Partner, Reply},
    save::{self, Target},
    screen::{self, Waiting},
    verdict::Verdict,
};
use crate::{app::StartError, say, settings::Env};

pub struct Session {
    partner: Partner,
    output: Option<Target>,
    pub json: bool,
    exit_code: bool,
}

pub async fn run(arguments: Ask, env: Env) -> Result<Verdict, StartError> {
    let Ask { question, sources, url, key, json, output, exit_code, allow_actions } = arguments;
    if output.as_ref().is_some_and(|output| output.is_one_of(&sources.files)) {
        return Err("--output names an export that is being read; choose another name".into());
    }
    let history = chat::history_file(&env);
    let partner = match url {
        Some(url) => Partner::remote(url, key.as_deref())?,
        None => {
            let _waiting = Waiting::start();
            Partner::local(super::start(env, sources.into()).await?, allow_actions)
        }
    };
    let mut session = Session { partner, output, json, exit_code };
    if question.is_empty() {
        return chat::run(session, history).await;
    }
    Ok(session.turn(&question.join(" ")).await?.1)
}

impl Session {
    /// Asks, shows the answer and saves its file.
    pub async fn turn(&mut self, question: &str) -> Result<(Reply, Verdict), StartError> {
        let reply = self.ask(question).await?;
        let verdict = Verdict::of(&reply.answer);
        if self.json { screen::json(&reply.answer) } else { screen::answer(reply.message(), verdict) }?;
        let saved = match (self.output.take(), &reply.file) {
            _ if reply.is_error() => None,
            (Some(target), Some((name, bytes))) if target.fits(name) => Some(target.write(bytes)?),
            (Some(target), _) => Some(target.write(&self.export(&reply, &target).await?)?),
            (None, Some((name, bytes))) => Some(save::as_new_file(Path::new(""), name, bytes)?),
            (None, None) => None,
        };
        if let Some(path) = saved {
            screen::note(&say!(reply.language(), "cli-saved", path = path.display().to_string()));
        }
        let verdict = if self.exit_code || reply.is_error() { verdict } else { Verdict::Fine };
        Ok((reply, verdict))
    }

    async fn ask(&mut self, question: &str) -> Result<Reply, StartError> {
        let waiting = Waiting::start();
        self.partner.ask(question, waiting.progress()).await
    }

    async fn export(&mut self, answered: &Reply, target: &Target) -> Result<bytes::Bytes, StartError> {
        let nothing = format!("{} was not written", target.path.display());
        // The follow-up would be taken for a reply to the agent's own question.
        if matches!(
            answered.answer["intent"].as_str(),
            Some("clarification" | "out_of_scope" | "help" | "action" | "watch")
        ) {
            return Err(format!("{nothing}, as this answer has no rows").into());
        }
        let reply = self.ask(&say!(answered.language(), "cli-export", format = target.format)).await?;
        match &reply.file {
            Some((name, bytes)) if target.fits(name) => Ok(bytes.clone()),
            _ => Err(format!("{nothing}: {}", super::markdown::plain(reply.message())).into()),
        }
    }
}
