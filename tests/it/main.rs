//! Tests through the public doors. They are one binary, so that they link once.

mod a2a;
mod answers;
mod auth;
mod cli;
mod export;
mod fake_sap;
mod harness;
mod mcp;
mod model;
mod report;
mod sap;
mod server;
mod specialists;
mod store;
mod watch;
