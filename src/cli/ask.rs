//! `ask`: one question, from the asking to the exit code.

use std::path::{Path, PathBuf};

use super::{
    arguments::Ask,
    chat,
    partner::Partner,
    remote::Remote,
    reply::{Reply, Verdict},
    save::{self, Target},
    screen::{self, Waiting},
};
use crate::{app::StartError, say, settings::Env};

pub struct Session {
    partner: Partner,
    output: Option<Target>,
    json: bool,
    exit_code: bool,
}

pub async fn run(arguments: Ask, env: Env) -> Result<Verdict, StartError> {
    let Ask { question, sources, url, key, json, output, exit_code, allow_actions } = arguments;
    if output.as_ref().is_some_and(|output| output.is_one_of(&sources.files)) {
        return Err("--output names an export that is being read; choose another name".into());
    }
    let history = chat::history_file(&env);
    let partner = match url {
        Some(url) => Partner::Remote(Box::new(Remote::new(url, key.as_deref())?)),
        None => {
            let _waiting = Waiting::start();
            Partner::local(super::start(env, sources.into()).await?, allow_actions)
        }
    };
    let mut session = Session { partner, output, json, exit_code };
    let verdict = match &question[..] {
        [] => chat::run(&mut session, history).await,
        words => session.turn(&words.join(" ")).await,
    };
    session.partner.finish().await;
    verdict
}

impl Session {
    /// Asks, shows the answer and saves its file.
    pub async fn turn(&mut self, question: &str) -> Result<Verdict, StartError> {
        let waiting = Waiting::start();
        let reply =
            self.partner.ask(question, self.output.as_ref().map(|target| target.format), waiting.progress()).await?;
        drop(waiting);
        if self.json { screen::json(&reply.answer) } else { screen::answer(&reply) }?;
        if let Some(path) = self.save(&reply)? {
            screen::note(&say!(reply.language(), "cli-saved", path = path.display().to_string()));
        }
        Ok(if self.exit_code || reply.is_error() { reply.verdict() } else { Verdict::Fine })
    }

    fn save(&self, reply: &Reply) -> Result<Option<PathBuf>, String> {
        match (&self.output, &reply.file) {
            (Some(target), Some((name, bytes))) if save::format_of(name) == Some(target.format) => {
                target.write(bytes).map(Some)
            }
            (Some(target), _) => {
                Err(format!("{} was not written, as the answer came with no report", target.path.display()))
            }
            (None, Some((name, bytes))) => save::as_new_file(Path::new(""), name, bytes).map(Some),
            (None, None) => Ok(None),
        }
    }
}
