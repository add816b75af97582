//! The tools on offer. Most are one intent with the fields of [`Query`] that apply to it.

use std::sync::{Arc, LazyLock};

use rmcp::model::{JsonObject, Tool, ToolAnnotations};
use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::{Value, json};

use super::call::{Decision, Words};
use crate::domain::{Intent, Query};

pub struct Offer {
    pub kind: Kind,
    pub tool: Tool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Query(Intent),
    Words,
    Decision,
}

impl Offer {
    pub fn named(name: &str) -> Option<&'static Self> {
        OFFERS.iter().find(|offer| offer.tool.name == name)
    }

    pub fn needs_act(&self) -> bool {
        matches!(self.kind, Kind::Query(Intent::Action) | Kind::Decision)
    }
}

const SCOPE: &[&str] = &["period", "interfaces", "except"];
const FILTERS: &[&str] = &["statuses", "causes", "exceptCauses", "text", "keys"];
const PAGES: &[&str] = &["offset", "limit", "format"];

pub static OFFERS: LazyLock<Vec<Offer>> = LazyLock::new(|| {
    let reads = || ToolAnnotations::new().read_only(true);
    // A watch is the caller's own, and changes nothing in SAP.
    let watches = || ToolAnnotations::new().read_only(false).destructive(false);
    let query = |intent, name, fields: &[&[&str]], required: &[&str], description| {
        let hints = if intent == Intent::Watch { watches() } else { reads() };
        offer(Kind::Query(intent), name, description, query_schema(&fields.concat(), required), hints)
    };
    vec![
        offer(
            Kind::Words,
            "ask",
            "Answers a question about SAP AIF in English or German, such as \"which interfaces failed overnight and \
             why?\". It knows the date and the time zone. It can start and end watches, but cannot restart or \
             cancel messages.",
            schema_of::<Words>(),
            watches(),
        ),
        query(
            Intent::Diagnosis,
            "diagnose_failures",
            &[SCOPE, FILTERS, PAGES, &["byHour"]],
            &[],
            "Counts the failed messages of each interface and groups them by cause, each with its fix and whether a \
             restart is safe.",
        ),
        query(
            Intent::Investigation,
            "investigate",
            &[SCOPE],
            &[],
            "Finds what is unusual and what to do first: surges, failures that follow from another interface, blocked \
             queues and interfaces that fell silent.",
        ),
        query(
            Intent::Worklist,
            "list_messages",
            &[SCOPE, FILTERS, PAGES],
            &[],
            "Lists messages, newest first, with the count of all that match. Failed ones unless statuses are given.",
        ),
        query(
            Intent::BusinessKey,
            "find_by_business_key",
            &[SCOPE, FILTERS, PAGES],
            &["keys"],
            "Finds the messages of a vendor, an order or another business key, in any status. A field with no value \
             finds the interfaces that carry it.",
        ),
        query(
            Intent::MessageDetail,
            "get_message",
            &[&["messageGuids", "interfaces"]],
            &["messageGuids"],
            "Shows one message with its log. Give one GUID.",
        ),
        query(
            Intent::Payload,
            "get_payload",
            &[&["messageGuids", "interfaces"]],
            &["messageGuids"],
            "Shows the fields that one message carried. Give one GUID.",
        ),
        query(
            Intent::Resolution,
            "explain_fix",
            &[SCOPE, &["causes", "messageGuids", "text"]],
            &[],
            "Says how to fix an error code such as F5/201, or the errors of one message, and names the source.",
        ),
        query(
            Intent::Statistics,
            "get_statistics",
            &[SCOPE, PAGES],
            &[],
            "Counts each interface's messages by status, and rates its health.",
        ),
        query(
            Intent::Comparison,
            "compare_periods",
            &[SCOPE, &["previous"]],
            &[],
            "Compares the messages and failures of two periods.",
        ),
        query(
            Intent::Analysis,
            "write_report",
            &[SCOPE, PAGES],
            &[],
            "Gives statistics and causes together, to pass on. With a format, also as a file.",
        ),
        query(
            Intent::InterfaceList,
            "list_interfaces",
            &[&["interfaces", "except"], PAGES],
            &[],
            "Lists the interfaces, each with its purpose, its area and the business keys to search it by.",
        ),
        query(
            Intent::Watch,
            "manage_watches",
            &[&["watch", "interfaces", "except", "causes"]],
            &["watch"],
            "Starts, lists or ends watches, which send notices to a channel that the operator has set up.",
        ),
        query(
            Intent::Action,
            "propose_action",
            &[SCOPE, FILTERS, &["action", "messageGuids", "causeFixed", "limit"]],
            &["action"],
            "Step 1 of 2: proposes the exact messages to restart or cancel, and changes nothing. Show the proposal to \
             the person, then pass their answer to decide_action. By itself it restarts only what is safe. messageGuids \
             and causeFixed lift that rule, so give them only as the person has said them.",
        ),
        offer(
            Kind::Decision,
            "decide_action",
            "Step 2 of 2: carries out or declines a proposal of propose_action. Approve only after a person has seen \
             the proposal and said yes. A proposal can be decided once, within a few minutes.",
            schema_of::<Decision>(),
            ToolAnnotations::new().read_only(false).destructive(true),
        ),
    ]
});

fn offer(kind: Kind, name: &'static str, description: &'static str, input: Value, hints: ToolAnnotations) -> Offer {
    let title = name[..1].to_uppercase() + &name[1..].replace('_', " ");
    let tool = Tool::new(name, description, object(input))
        .with_title(title)
        .with_raw_output_schema(object(answer_schema()))
        .with_annotations(hints.open_world(false));
    Offer { kind, tool }
}

/// With no `$ref`, which many clients cannot follow.
fn schema_of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<T>().into()
}

fn query_schema(fields: &[&str], required: &[&str]) -> Value {
    let query = schema_of::<Query>();
    let property = |name: &&str| ((*name).to_owned(), query["properties"][name].clone());
    let properties: JsonObject = fields.iter().chain(&["language"]).map(property).collect();
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}

/// What every answer has. The shape of `data` goes by the intent.
fn answer_schema() -> Value {
    json!({
        "type": "object",
        "properties": {
            "message": {"type": "string", "description": "The answer in Markdown."},
            "intent": {"type": "string"},
            "data": {"type": "object"},
            "scope": {"type": "object", "description": "The period and filters that were taken."},
            "complete": {"type": "boolean", "description": "False where something could not be read."},
            "asOf": {"type": "string"},
            "nextOffset": {"type": "integer", "description": "The offset of the next page."},
            "contextId": {"type": "string"},
        },
        "required": ["message", "intent", "data", "scope", "complete", "asOf"],
    })
}

fn object(schema: Value) -> Arc<JsonObject> {
    Arc::new(rmcp::model::object(schema))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_argument_has_a_schema_with_no_reference() {
        for Offer { tool, .. } in OFFERS.iter() {
            let properties = tool.input_schema["properties"].as_object().unwrap();
            assert!(properties.values().all(Value::is_object), "{}: {properties:?}", tool.name);
            assert!(!tool.schema_as_json_value().to_string().contains("$ref"), "{}", tool.name);
        }
    }
}
