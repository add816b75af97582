//! Finds an error in the customer's documents, through AI Core's document grounding.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Passage, ai_core::AiCore, excerpt, guard::Guard, mention::find_code};
use crate::domain::Code;

const MAX_CHUNKS: usize = 5;
const MAX_PASSAGE_CHARS: usize = 600;
const MAX_NAME_CHARS: usize = 80;

pub struct Runbooks {
    pub ai_core: Arc<AiCore>,
    pub repositories: Vec<String>,
    pub guard: Guard,
}

impl Runbooks {
    /// None where the search failed, and `Some(None)` where the documents do not know the error.
    pub async fn search(&self, words: &str, code: &Code) -> Option<Option<Passage>> {
        let filter = json!({
            "id": "runbooks",
            "dataRepositoryType": "vector",
            "dataRepositories": self.repositories,
            "searchConfiguration": {"maxChunkCount": MAX_CHUNKS},
        });
        let body = json!({"query": words, "filters": [filter]});
        let found = self.guard.run(self.ai_core.search(&body, self.guard.timeout)).await?;
        if found["results"][0]["error"].is_object() {
            tracing::warn!("document grounding could not search the repositories of AIF_GROUNDING");
        }
        Some(items(&found["results"][0]["results"]).find_map(|hit| passage(&hit["dataRepository"], code)))
    }
}

/// A vector search always finds something, so only a chunk that names the error counts.
/// It is quoted from the line that does, as the lines before may be about another error.
fn passage(repository: &Value, code: &Code) -> Option<Passage> {
    items(&repository["documents"]).find_map(|document| {
        let mut chunks = items(&document["chunks"]).filter_map(|chunk| chunk["content"].as_str());
        let text = chunks.find_map(|chunk| {
            let line = chunk[..find_code(chunk, code)?].rfind('\n').unwrap_or(0);
            excerpt(&chunk[line..], MAX_PASSAGE_CHARS)
        })?;
        let title = items(&document["metadata"]).find(|pair| pair["key"] == "title").map(|pair| &pair["value"][0]);
        let mut names = title.into_iter().chain([&repository["title"], &document["id"]]);
        Some(Passage { document: names.find_map(|name| excerpt(name.as_str()?, MAX_NAME_CHARS))?, text })
    })
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
