//! Reads what lies behind a message: its log, SAP's long texts and its payload.

use std::sync::Arc;

use foldhash::HashSet;
use itertools::Itertools;
use serde::Deserialize;

use super::{
    metadata::{Dialect, LOGS},
    reader::{LARGEST_BATCH, Reader},
    reply::{self, Number, Text},
    request::{self, Read},
};
use crate::domain::{Code, Fault, FaultKind, Log, LogLine, MessageId, PayloadField};

const LONG_TEXTS: &str = "MessageTextSet";
const PAYLOADS: &str = "PayloadFieldvalueSet";

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct LogRow {
    message_guid: String,
    msg_type: Text,
    #[serde(default)]
    msg_id: Text,
    #[serde(default)]
    msg_no: Text,
    text: Text,
    msg_v1: Option<Text>,
    msg_v2: Option<Text>,
    msg_v3: Option<Text>,
    msg_v4: Option<Text>,
    #[serde(default)]
    has_long_text: Text,
}

impl Reader<'_> {
    pub async fn logs(&self, messages: &[MessageId]) -> Vec<Result<Log, Fault>> {
        let mut groups = self.readable_together(messages);
        let wanted = "MessageGuid MsgType MsgId MsgNo Text MsgV1 MsgV2 MsgV3 MsgV4 HasLongText";
        let select = self.service.select(LOGS, wanted);
        let target = |group: &Vec<usize>| {
            let read = Read::of(LOGS).any_of("MessageGuid", group.iter().map(|at| &messages[*at].guid));
            let read = read.interface(&messages[group[0]].interface).option("select", &select);
            // Many logs in one read may be more than the service puts on a page.
            if self.service.dialect == Dialect::AifSrv { read.option("count", true) } else { read }.target()
        };

        let mut logs = vec![Ok(Log::new()); messages.len()];
        let mut lines: HashSet<Arc<LogLine>> = HashSet::default();
        while !groups.is_empty() {
            let targets = groups.iter().map(target).collect();
            let results = self.rows::<LogRow>(targets).await;
            for (group, rows) in std::mem::take(&mut groups).into_iter().zip(results) {
                if group.len() > 1 && rows.as_ref().is_err_and(|fault| *fault == reply::cut_short()) {
                    groups.extend(group.chunks(group.len().div_ceil(2)).map(<[usize]>::to_vec));
                    continue;
                }
                let shared = |row: LogRow| {
                    let (guid, line) = log_line(row);
                    let line = lines.get(&line).cloned().unwrap_or_else(|| Arc::new(line));
                    lines.insert(line.clone());
                    (guid, line)
                };
                let by_guid = rows.map(|rows| rows.into_iter().map(shared).into_group_map());
                for at in group {
                    let log =
                        by_guid.as_ref().map(|by_guid| by_guid.get(&*messages[at].guid).cloned().unwrap_or_default());
                    logs[at] = log.map_err(Fault::clone);
                }
            }
        }
        logs
    }

    /// Positions of messages whose logs one read can bring. SAP's own service reads one at a time.
    fn readable_together(&self, messages: &[MessageId]) -> Vec<Vec<usize>> {
        if self.service.dialect == Dialect::Sap {
            return (0..messages.len()).map(|at| vec![at]).collect();
        }
        let by_interface = (0..messages.len()).into_group_map_by(|at| &messages[*at].interface);
        let mut groups = Vec::new();
        for positions in by_interface.into_values() {
            let guids = positions.into_iter().map(|at| (at, &*messages[at].guid)).collect_vec();
            let runs = request::by_guid_filter(&guids, |(_, guid)| guid);
            groups.extend(runs.map(|run| run.iter().map(|(at, _)| *at).collect()));
        }
        groups
    }

    pub async fn long_texts(&self, lines: &[Arc<LogLine>]) -> Vec<Result<Option<String>, Fault>> {
        #[derive(Deserialize)]
        #[serde(rename_all = "PascalCase")]
        struct Row {
            long_text: Text,
        }
        let has_one = |line: &LogLine| line.has_long_text && self.service.has(LONG_TEXTS);
        let targets: Vec<_> = lines.iter().filter(|line| has_one(line)).map(|line| self.long_text_of(line)).collect();
        let mut rows = self.read::<Row>(&targets, LARGEST_BATCH).await.into_iter();
        let text = |line: &Arc<LogLine>| match has_one(line).then(|| rows.next()).flatten() {
            None | Some(Err(Fault { kind: FaultKind::Unsupported, .. })) => Ok(None),
            Some(row) => Ok(Some(plain_text(&row?.long_text.0)).filter(|text| !text.is_empty())),
        };
        lines.iter().map(text).collect()
    }

    fn long_text_of(&self, line: &LogLine) -> String {
        let values = line.variables.iter().map(String::as_str).chain(std::iter::repeat(""));
        let variables = ["MsgV1", "MsgV2", "MsgV3", "MsgV4"].into_iter().zip(values);
        let key = [("MsgId", &*line.code.class), ("MsgNo", &*line.code.number)].into_iter().chain(variables);
        request::entity(LONG_TEXTS, key.filter(|(name, _)| self.service.has_property(LONG_TEXTS, name)))
    }

    pub async fn payload(&self, message: &MessageId) -> Result<Option<Vec<PayloadField>>, Fault> {
        #[derive(Deserialize)]
        #[serde(rename_all = "PascalCase")]
        struct Row {
            path: Text,
            fieldvalue: Text,
            global_row_number: Option<Number>,
        }
        if !self.service.has(PAYLOADS) {
            return Ok(None);
        }
        let read = Read::of(PAYLOADS).any_of("MessageGuid", [&message.guid]).interface(&message.interface);
        let target = read.option("select", self.service.select(PAYLOADS, "Path Fieldvalue GlobalRowNumber")).target();
        let mut rows: Vec<Row> = match self.rows_of(target).await {
            Err(Fault { kind: FaultKind::Unsupported, .. }) => return Ok(None),
            rows => rows?,
        };
        rows.sort_by_key(|row| row.global_row_number.unwrap_or_default().0);
        Ok(Some(rows.into_iter().map(|row| PayloadField { path: row.path.0, value: row.fieldvalue.0 }).collect()))
    }
}

fn log_line(row: LogRow) -> (String, LogLine) {
    let mut variables =
        [row.msg_v1, row.msg_v2, row.msg_v3, row.msg_v4].map(|value| value.unwrap_or_default().0).to_vec();
    while variables.pop_if(|value| value.is_empty()).is_some() {}
    let line = LogLine {
        kind: row.msg_type.0.chars().next().unwrap_or('I'),
        code: if row.msg_id.0.is_empty() { Code::default() } else { Code::new(&row.msg_id.0, &row.msg_no.0) },
        text: row.text.0,
        variables,
        has_long_text: !row.has_long_text.0.is_empty(),
    };
    (row.message_guid, line)
}

/// Long texts come as HTML. Each block becomes a line, and a heading ends with a colon.
fn plain_text(markup: &str) -> String {
    const BLOCKS: [&str; 12] = ["p", "br", "div", "li", "tr", "dt", "dd", "h1", "h2", "h3", "h4", "title"];
    let mut pieces = markup.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_tag = piece.starts_with(|first: char| first.is_ascii_alphabetic() || "/!?".contains(first));
        let Some((tag, after)) = piece.split_once('>').filter(|_| is_tag) else {
            text.extend(["<", piece]);
            continue;
        };
        let name = tag.split([' ', '/']).find(|name| !name.is_empty()).unwrap_or_default().to_ascii_lowercase();
        if BLOCKS.contains(&name.as_str()) {
            if tag.starts_with('/') && name.starts_with('h') && text.ends_with(char::is_alphanumeric) {
                text.push(':');
            }
            text.push('\n');
        }
        if tag.starts_with('/') || !matches!(name.as_str(), "style" | "script") {
            text += after;
        }
    }
    let line = |line: &str| {
        let line = line.replace("&nbsp;", " ").split_whitespace().join(" ");
        quick_xml::escape::unescape(&line).map_or_else(|_| line.clone(), String::from)
    };
    text.lines().map(line).filter(|line| !line.is_empty()).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_texts_become_plain() {
        let check = |markup, expected| assert_eq!(plain_text(markup), expected);
        check(
            "<h3>Diagnosis</h3><P class=x>Period <b>12</b>  is closed.<br/>Use OB52.</P>",
            "Diagnosis:\nPeriod 12 is closed.\nUse OB52.",
        );
        check("<style>p { color: red }</style>R&amp;D&nbsp;f&#252;r &lt;b&gt;", "R&D für <b>");
        check("amount < 5 & rate > 2", "amount < 5 & rate > 2");
    }
}
