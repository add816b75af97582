//! One message: its log, or what it carried.

use super::{
    Frame,
    page::{Column, Page},
    worklist,
};
use crate::{
    domain::{MessageDetail, Payload, Statuses},
    say,
};

const PAGE: usize = 40;

pub fn detail(frame: &Frame, MessageDetail { message, log_entries, .. }: &MessageDetail) -> Page {
    let (voice, language) = (frame.voice, frame.voice.language);
    let (name, status) = (voice.interface(&message.id.interface), voice.status(message.status));
    let lead = if message.log_message.is_empty() { "detail-lead" } else { "detail-lead-with-cause" };
    let mut page =
        frame.open(&say!(language, lead, name = name, status = status, cause = message.log_message.as_str()));
    page.bullet(&say!(
        language,
        "detail-message",
        guid = &*message.id.guid,
        time = voice.time(message.process_date.instant)
    ));
    let keys = worklist::keys(voice, message, 12);
    if !keys.is_empty() {
        page.bullet(&keys);
    }
    if let Some(owner) = voice.catalogue.get(&message.id.interface).and_then(|interface| interface.owner.as_deref()) {
        page.bullet(&say!(language, "owners", names = owner));
    }
    if !log_entries.is_empty() {
        page.table(&["column-type", "column-code", "column-text"].map(|id| Column::Text(say!(language, id))));
        frame.paged(&mut page, log_entries, PAGE, |page, (_, line)| {
            let code = if line.msg_id.is_empty() { String::new() } else { format!("{}/{}", line.msg_id, line.msg_no) };
            page.row(&[&line.msg_type.to_string(), &code, &line.text]);
        });
    } else if frame.gaps.is_empty() {
        page.paragraph(&say!(language, "detail-empty-log", status = message.status.letter()));
    }
    if Statuses::OPEN.contains(message.status) {
        frame.suggest(&mut page, &["next-fix-it"]);
    }
    frame.suggest(&mut page, &["next-payload"]);
    page
}

pub fn payload(frame: &Frame, Payload { id, fields, key_fields_only }: &Payload) -> Page {
    let (voice, language) = (frame.voice, frame.voice.language);
    let lead = if *key_fields_only { "payload-lead-keys" } else { "payload-lead" };
    let mut page = frame.open(&say!(
        language,
        lead,
        guid = &*id.guid,
        name = voice.interface(&id.interface),
        count = fields.len()
    ));
    if *key_fields_only {
        page.paragraph(&say!(language, "payload-not-shown"));
    }
    if !fields.is_empty() {
        page.table(&["column-field", "column-value"].map(|id| Column::Text(say!(language, id))));
        frame.paged(&mut page, fields, PAGE, |page, (_, field)| page.row(&[&field.path, &field.value]));
    }
    frame.suggest(&mut page, &["next-log", "next-fix-it"]);
    page
}
