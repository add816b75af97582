// The console's one way to data: a streamed A2A 1.0 message.

/** @import { Answer, FilePart, Part, Progress } from "./answer.d.ts" */
import { credentials } from "./sign-in.js";
import { say } from "./texts.js";
import { createParser } from "./vendor/libraries.js";

/** @typedef {{ answer: Answer, contextId: string, file?: FilePart }} Reply */
/** @typedef {{ contextId?: string, signal?: AbortSignal, onProgress?: (progress: Progress) => void }} Options */

/** The agent no longer takes the token. */
export class SignedOut extends Error {}

/** The agent answered, but not with what was asked for. The message is Markdown. */
export class Unanswered extends Error {}

/**
 * @param {Part} part
 * @param {Options} [options]
 * @returns {Promise<Reply>}
 */
export async function send(part, { contextId, signal, onProgress } = {}) {
  const message = { role: "ROLE_USER", messageId: crypto.randomUUID(), contextId, parts: [part] };
  const response = await fetch(location.pathname, {
    method: "POST",
    headers: { "A2A-Version": "1.0", "Content-Type": "application/json", ...credentials },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "SendStreamingMessage", params: { message } }),
    signal,
  }).catch(() => Promise.reject(new Error(say("agent-unreachable"))));
  if (!response.body || !response.headers.get("Content-Type")?.startsWith("text/event-stream")) {
    throw await refusal(response);
  }

  /** @type {Reply | undefined} */
  let reply;
  const events = createParser({
    onEvent({ data }) {
      const { result, error } = JSON.parse(data);
      if (error) throw new Error(error.message);
      const { status } = result.statusUpdate ?? {};
      if (status?.state === "TASK_STATE_WORKING" && status.message) {
        onProgress?.({ text: status.message.parts[0].text, ...status.message.metadata });
      }
      const parts = (result.artifactUpdate?.artifact ?? result.task?.artifacts?.[0])?.parts;
      const { contextId } = result.artifactUpdate ?? result.task ?? {};
      if (parts) reply = { answer: parts[1].data, file: parts[2], contextId };
    },
  });
  const chunks = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (;;) {
    const chunk = await chunks.read().catch(() => undefined);
    if (!chunk || chunk.done) break;
    events.feed(chunk.value);
  }
  if (!reply) throw new Error(say("agent-broke-off"));
  return reply;
}

/**
 * For a view, which cannot reply: a question back is as much a failure as an error.
 * @type {typeof send}
 */
export async function demand(part, options) {
  const reply = await send(part, options);
  if (["error", "clarification"].includes(reply.answer.intent)) throw new Unanswered(reply.answer.message);
  return reply;
}

/** @param {Response} response */
async function refusal(response) {
  const body = await response.json().catch(() => ({}));
  const reason = body.error_description ?? body.error?.message ?? `HTTP ${response.status}`;
  if (response.status === 401) return new SignedOut(say("signed-out", { reason }));
  return new Error(say(response.status === 403 ? "agent-forbidden" : "agent-refused", { reason }));
}

/** @param {FilePart} file */
export function save({ raw, filename, mediaType }) {
  const bytes = Uint8Array.from(atob(raw), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: mediaType }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
