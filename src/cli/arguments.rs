//! The commands and their options. The comments are the text of `--help`.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueHint};
use url::Url;

use super::save::Target;
use crate::app::Landscape;

const EXAMPLES: &str = "\
Examples:
  aif-agent ask --demo \"which interfaces failed overnight and why?\"
  aif-agent ask --file index.xlsx --file log.txt \"what failed yesterday?\"
  aif-agent demo

Settings are environment variables; `aif-agent doctor` tries them.";

const ASK_EXAMPLES: &str = "\
Examples:
  aif-agent ask --demo \"what is unusual?\"
  aif-agent ask --output night.xlsx \"what failed overnight?\"
  aif-agent ask --url https://agent.example.com --key key.json \"what failed today?\"

Exit codes: 0 answered; 1 messages failed (only with --exit-code); 2 could not look.";

/// Tells you which SAP AIF interfaces failed, and why
#[derive(Parser)]
#[command(name = "aif-agent", version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Answer one question, or chat
    Ask(Ask),
    /// Run the agent on PORT for Joule and other clients, behind OAuth2 tokens
    Serve(Sources),
    /// Run the agent on this machine only, over the built-in sample, with no set-up
    Demo,
    /// Try each configured link, and say what to change where one fails
    Doctor,
    /// Serve one MCP client over standard input and output
    Mcp {
        #[command(flatten)]
        sources: Sources,
        /// Let the client restart and cancel messages, after an approval
        #[arg(long)]
        allow_actions: bool,
    },
    /// Print the completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Sources {
    /// Read the built-in sample instead of SAP
    #[arg(long, conflicts_with = "files")]
    demo: bool,
    /// Read an export (CSV, XLSX or SAP GUI text) instead of SAP; repeat it to join files by GUID
    #[arg(long = "file", short, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub files: Vec<PathBuf>,
}

impl From<Sources> for Landscape {
    fn from(sources: Sources) -> Self {
        match sources {
            Sources { demo: true, .. } => Self::Sample,
            Sources { files, .. } if files.is_empty() => Self::Configured,
            Sources { files, .. } => Self::Files(files),
        }
    }
}

#[derive(Args)]
#[command(after_help = ASK_EXAMPLES)]
pub struct Ask {
    /// In English or German. Without one, a chat starts
    pub question: Vec<String>,
    #[command(flatten)]
    pub sources: Sources,
    /// Ask a deployed agent instead
    #[arg(long, value_hint = ValueHint::Url, conflicts_with_all = ["demo", "files", "allow_actions"])]
    pub url: Option<Url>,
    /// The service key (JSON) that gets a token for --url
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, requires = "url")]
    pub key: Option<PathBuf>,
    /// Print the answer object
    #[arg(long)]
    pub json: bool,
    /// Also write all rows to FILE.xlsx or FILE.csv, or the morning report to FILE.html
    #[arg(long, short, value_name = "FILE", value_hint = ValueHint::FilePath, value_parser = Target::parse, requires = "question")]
    pub output: Option<Target>,
    /// Exit with 1 if messages failed, and with 2 if the answer is incomplete
    #[arg(long)]
    pub exit_code: bool,
    /// Let the chat restart and cancel messages, after your approval
    #[arg(long)]
    pub allow_actions: bool,
}
