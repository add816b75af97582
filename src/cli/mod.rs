//! The command line.

mod arguments;

use std::{io::Write, process::ExitCode, sync::Arc};

use clap::{CommandFactory, Parser};

use self::arguments::{Arguments, Ask, Command};
use crate::{
    agent::{Agent, Input, Turn},
    app::{self, Landscape, StartError},
    btp::Bindings,
    doctor,
    domain::{Caller, Intent, Progress},
    mcp, server,
    settings::Env,
};

/// A container sees all of its host's cores, and each worker costs memory.
const MOST_WORKERS: usize = 4;

pub fn run() -> ExitCode {
    run_to_end(Arguments::parse().command).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(2)
    })
}

fn run_to_end(command: Command) -> Result<ExitCode, StartError> {
    let workers = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_WORKERS);
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(workers).enable_all().build()?;
    let result = runtime.block_on(dispatch(command, Env::of_process()));
    // A blocked read of standard input would keep an orderly shutdown waiting.
    runtime.shutdown_background();
    result
}

async fn dispatch(command: Command, env: Env) -> Result<ExitCode, StartError> {
    match command {
        Command::Ask(arguments) => return ask(arguments, env).await,
        Command::Doctor => return Ok(examine(env).await),
        Command::Serve(sources) => server::serve(env, sources.into()).await?,
        Command::Demo => server::demo(env).await?,
        Command::Mcp { sources, allow_actions } => {
            mcp::serve_stdio(start(env, sources.into()).await?, allow_actions).await?;
        }
        Command::Completions { shell } => {
            clap_complete::generate(shell, &mut Arguments::command(), "aif-agent", &mut std::io::stdout());
        }
    }
    Ok(ExitCode::SUCCESS)
}

async fn start(mut env: Env, landscape: Landscape) -> Result<Arc<Agent>, StartError> {
    let bindings = Bindings::read(&mut env);
    let settings = app::Settings::read(&mut env, &bindings, landscape);
    env.finish()?;
    settings.start().await
}

async fn ask(arguments: Ask, env: Env) -> Result<ExitCode, StartError> {
    let agent = start(env, arguments.sources.into()).await?;
    let turn = Turn {
        caller: Arc::new(Caller::local("terminal", false)),
        context_id: None,
        input: Input::Words(arguments.question.join(" ")),
        progress: Progress::default(),
        deadline: agent.deadline,
    };
    let answer = agent.turn(turn).await;
    let text = if arguments.json { serde_json::to_string_pretty(&answer)? } else { answer.message };
    writeln!(std::io::stdout(), "{text}")?;
    Ok(ExitCode::from(if answer.intent == Intent::Error { 2 } else { 0 }))
}

async fn examine(env: Env) -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    doctor::examine(env, |check| match check.result {
        Ok(found) => println!("ok      {}: {found}", check.link),
        Err(change) => {
            status = ExitCode::FAILURE;
            println!("FAILED  {}: {change}", check.link);
        }
    })
    .await;
    status
}
