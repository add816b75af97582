//! A conversation in the terminal. From a pipe, each line is a question.

use std::{
    io::{IsTerminal, stdin},
    path::{Path, PathBuf},
};

use rustyline::{DefaultEditor, error::ReadlineError};

use super::{ask::Session, reply::Verdict, screen};
use crate::{app::StartError, settings::Env};

const GREETING: &str = "Ask in English or German, for example \"what failed overnight?\". Ctrl-D ends the chat.";
const FAREWELLS: [&str; 3] = ["exit", "quit", "ende"];

pub fn history_file(env: &Env) -> Option<PathBuf> {
    let given = ["XDG_STATE_HOME", "LOCALAPPDATA"].iter().find_map(|name| env.text(name)).map(PathBuf::from);
    let state = given.or_else(|| Some(Path::new(env.text("HOME")?).join(".local/state")))?;
    Some(state.join("aif-agent").join("history"))
}

pub async fn run(session: &mut Session, history: Option<PathBuf>) -> Result<Verdict, StartError> {
    if stdin().is_terminal() {
        return converse(session, history).await;
    }
    let mut worst = Verdict::Fine;
    for line in stdin().lines() {
        let line = line?;
        if FAREWELLS.contains(&line.trim()) {
            break;
        }
        if !line.trim().is_empty() {
            worst = worst.max(session.turn(&line).await?);
            screen::print("")?;
        }
    }
    Ok(worst)
}

async fn converse(session: &mut Session, history: Option<PathBuf>) -> Result<Verdict, StartError> {
    let mut editor = DefaultEditor::new()?;
    // A chat works without its history, and the first one has none.
    let history = history.filter(|file| file.parent().is_some_and(|folder| std::fs::create_dir_all(folder).is_ok()));
    _ = history.as_ref().map(|file| editor.load_history(file));
    screen::note(GREETING);
    loop {
        screen::print("")?;
        let line = match editor.readline("> ") {
            Ok(line) if FAREWELLS.contains(&line.trim()) => return Ok(Verdict::Fine),
            Ok(line) if !line.trim().is_empty() => line,
            Ok(_) | Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(Verdict::Fine),
            Err(error) => return Err(error.into()),
        };
        editor.add_history_entry(line.as_str())?;
        _ = history.as_ref().map(|file| editor.append_history(file));
        screen::print("")?;
        tokio::select! {
            turn = session.turn(&line) => turn.err().iter().for_each(screen::error),
            _ = tokio::signal::ctrl_c() => {}
        }
    }
}
