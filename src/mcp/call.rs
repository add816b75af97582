//! Turns a tool's arguments into the agent's input, and an answer into the tool's result.

use base64::{Engine, engine::general_purpose::STANDARD};
use itertools::Itertools;
use rmcp::model::{CallToolResult, ContentBlock, JsonObject, ResourceContents};
use schemars::JsonSchema;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};
use uuid::Uuid;

use super::tools::{Kind, Offer};
use crate::{
    agent::Input,
    domain::{ActionState, Answer, Attachment, Data, Intent, Query},
};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Words {
    question: String,
    /// For a follow-up: the contextId of the earlier answer.
    context_id: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Decision {
    /// The contextId that propose_action returned.
    context_id: String,
    /// The data.proposalId that propose_action returned.
    proposal_id: String,
    /// The person's answer: true carries the proposal out, false declines it.
    approved: bool,
}

pub struct Call {
    pub input: Input,
    pub context: Option<Uuid>,
}

impl Call {
    /// The error is worded for the model that made the call.
    pub fn parse(offer: &Offer, mut arguments: JsonObject) -> Result<Self, String> {
        arguments.retain(|_, value| !value.is_null());
        check_names(&offer.tool.input_schema, &arguments)?;
        let context = |id: &str| Uuid::parse_str(id).map_err(|_| "contextId is not one that a tool returned.");
        Ok(match offer.kind {
            Kind::Query(intent) => Self {
                input: Input::Query(Box::new(Query { intent, ..typed(arguments)? })),
                context: (intent == Intent::Action).then(Uuid::new_v4),
            },
            Kind::Words => {
                let Words { question, context_id } = typed(arguments)?;
                let earlier = context_id.as_deref().filter(|id| !id.is_empty()).map(context).transpose()?;
                Self { input: Input::Words(question), context: Some(earlier.unwrap_or_else(Uuid::new_v4)) }
            }
            Kind::Decision => {
                let Decision { context_id, proposal_id, approved } = typed(arguments)?;
                Self { input: Input::Decision { proposal_id, approved }, context: Some(context(&context_id)?) }
            }
        })
    }
}

/// An argument that does not apply is refused, as it would otherwise be dropped unnoticed.
fn check_names(schema: &JsonObject, arguments: &JsonObject) -> Result<(), String> {
    let known = &schema["properties"];
    if let Some(name) = arguments.keys().find(|name| known.get(name).is_none()) {
        let known = known.as_object().into_iter().flat_map(JsonObject::keys).join(", ");
        return Err(format!("This tool has no argument {name:?}. It takes: {known}."));
    }
    let mut required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
    match required.find(|name| arguments.get(*name).is_none_or(|value| *value == json!([]))) {
        Some(name) => Err(format!("The argument {name:?} is needed.")),
        None => Ok(()),
    }
}

fn typed<T: DeserializeOwned>(arguments: JsonObject) -> Result<T, String> {
    serde_json::from_value(arguments.into()).map_err(|error| format!("An argument is not valid: {error}."))
}

pub fn result(answer: Answer, kind: Kind, context: Option<Uuid>) -> CallToolResult {
    let mut structured = json!(answer);
    if let Some(context) = context {
        structured["contextId"] = context.to_string().into();
    }
    let is_error = match &answer.data {
        Data::Action(report) => report.state == ActionState::Refused,
        // A typed call that is asked back about did not do its job.
        Data::Clarification { .. } => kind != Kind::Words,
        _ => answer.intent == Intent::Error,
    };
    let note = context.and_then(|context| next_call(&answer, kind, context));
    let texts = [Some(answer.message), note].into_iter().flatten().map(ContentBlock::text);
    let mut result = CallToolResult::success(texts.chain(answer.attachment.map(embed)).collect());
    result.structured_content = Some(structured);
    result.is_error = Some(is_error);
    result
}

/// Some clients show their model only the text, so the ids to go on with stand there too.
fn next_call(answer: &Answer, kind: Kind, context: Uuid) -> Option<String> {
    match (kind, &answer.data) {
        (Kind::Words, Data::Action(_)) => Some("This tool never acts, with any scope. Use propose_action.".into()),
        (Kind::Words, _) => Some(format!("For a follow-up, pass contextId {context}.")),
        (_, Data::Action(report)) if report.state == ActionState::Proposed => {
            let proposal = report.proposal_id.as_ref()?;
            Some(format!("Ask the person, then call decide_action with contextId {context} and proposalId {proposal}."))
        }
        _ => None,
    }
}

fn embed(file: Attachment) -> ContentBlock {
    let contents = ResourceContents::blob(STANDARD.encode(&file.bytes), format!("aif-agent:///{}", file.name));
    ContentBlock::resource(contents.with_mime_type(file.media_type))
}
