//! Calls one tool of an MCP server, over streamable HTTP.

use itertools::Itertools;
use reqwest::{Client, header::HeaderMap};
use rmcp::{
    ClientHandler, RoleClient, ServiceError,
    model::{
        CallToolRequestParams, CallToolResult, ClientCapabilities, ClientConfig, ContentBlock, Implementation,
        JsonObject, ProgressNotificationParam, ProtocolVersion,
    },
    service::{ClientLifecycleMode, ClientServiceExt, NotificationContext},
    transport::{StreamableHttpClientTransport, streamable_http_client::StreamableHttpClientTransportConfig},
};
use url::Url;

use super::MAX_REPLY_BYTES;
use crate::domain::{Fault, FaultKind};

pub struct Tool {
    pub name: String,
    /// The argument that takes the question.
    pub argument: String,
    pub constants: JsonObject,
}

impl Tool {
    /// The faults leave out the library's words, which quote the server's reply.
    pub async fn call(
        &self,
        client: Client,
        url: &Url,
        headers: HeaderMap,
        question: &str,
        on_progress: impl Fn(&str) + Send + Sync + 'static,
    ) -> Result<String, Fault> {
        let config = StreamableHttpClientTransportConfig::with_uri(url.as_str())
            .custom_headers(headers.iter().map(|(name, value)| (name.clone(), value.clone())).collect())
            .max_sse_event_size(MAX_REPLY_BYTES)
            .max_json_response_size(MAX_REPLY_BYTES);
        let lifecycle = ClientLifecycleMode::Auto {
            preferred_versions: vec![ProtocolVersion::LATEST],
            legacy_version: Some(ProtocolVersion::LATEST_WITH_INITIALIZE),
        };
        let transport = StreamableHttpClientTransport::with_client(client, config);
        let session = Listener(on_progress).serve_with_lifecycle(transport, lifecycle).await.map_err(|_| {
            Fault::new(FaultKind::Unavailable, "The MCP server did not connect. Check its URL and the logon.")
        })?;

        let mut arguments = self.constants.clone();
        arguments.insert(self.argument.clone(), question.into());
        let call = CallToolRequestParams::new(self.name.clone()).with_arguments(arguments);
        let detail = match session.peer().call_tool(call).await {
            Ok(result) if result.is_error != Some(true) => return Ok(words(&result)),
            Ok(_) | Err(ServiceError::McpError(_)) => {
                format!("The tool {} answered with an error. Check its name and its arguments.", self.name)
            }
            Err(_) => format!("The tool {} sent no whole reply of at most {MAX_REPLY_BYTES} bytes.", self.name),
        };
        Err(Fault::new(FaultKind::BadReply, detail))
    }
}

fn words(result: &CallToolResult) -> String {
    let text = |block: &ContentBlock| match block {
        ContentBlock::Text(content) => Some(content.text.clone()),
        ContentBlock::Resource(resource) => Some(resource.get_text()),
        _ => None,
    };
    match (result.content.iter().filter_map(text).join("\n"), &result.structured_content) {
        (words, Some(structured)) if words.is_empty() => structured.to_string(),
        (words, _) => words,
    }
}

/// A client that hears progress, and offers the server nothing: no sampling, no roots, no elicitation.
struct Listener<F>(F);

impl<F: Fn(&str) + Send + Sync + 'static> ClientHandler for Listener<F> {
    fn get_info(&self) -> ClientConfig {
        let name = Implementation::new(env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"));
        ClientConfig::new(ClientCapabilities::default(), name)
    }

    async fn on_progress(&self, update: ProgressNotificationParam, _: NotificationContext<RoleClient>) {
        if let Some(text) = update.message {
            self.0(&text);
        }
    }
}
