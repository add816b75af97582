//! The commands and their options. The comments are the text of `--help`.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueHint};

use crate::app::Landscape;

const EXAMPLES: &str = "\
Examples:
  aif-agent ask --demo \"which interfaces failed overnight and why?\"
  aif-agent ask --file index.xlsx --file log.txt \"what failed yesterday?\"
  aif-agent demo

Settings are environment variables; `aif-agent doctor` tries them.";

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
    files: Vec<PathBuf>,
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
pub struct Ask {
    /// In English or German. Without one, a chat starts
    pub question: Vec<String>,
    #[command(flatten)]
    pub sources: Sources,
    /// Print the answer object
    #[arg(long)]
    pub json: bool,
}
