//! The JSON of both versions. One set of types reads either spelling; the writer knows the caller's version.

mod json;
mod message;
mod request;
mod response;

pub use json::Json;
pub use message::Send;
pub use request::{ListTasks, TaskRef, WebhookParams, WebhookRef, params};
pub use response::status_message_id;

use crate::store::tasks::State;

fn state_in_v1(state: State) -> &'static str {
    match state {
        State::Working => "TASK_STATE_WORKING",
        State::InputRequired => "TASK_STATE_INPUT_REQUIRED",
        State::Completed => "TASK_STATE_COMPLETED",
        State::Failed => "TASK_STATE_FAILED",
        State::Canceled => "TASK_STATE_CANCELED",
    }
}
