//! Starts, lists and ends watches.

use crate::{
    agent::inquiry::{Halt, Inquiry},
    domain::{Answer, Data},
};

pub async fn watch(inquiry: &mut Inquiry<'_>) -> Result<Answer, Halt> {
    inquiry.has_period = false;
    Ok(inquiry.frame(|frame| {
        frame.worded("No channel is set up.", Data::Watches { watches: Vec::new(), file_lines: Vec::new() })
    }))
}
