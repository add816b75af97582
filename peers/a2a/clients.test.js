// The official JavaScript client, in each version and binding that the card offers. `run` starts the agents.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { describe, test } from "node:test";
import { SendMessageRequest, TaskPushNotificationConfig, TaskState } from "@a2a-js/sdk";
import { AgentCardResolver, ClientFactory, JsonRpcTransportFactory, RestTransportFactory } from "@a2a-js/sdk/client";

/** @import { Task } from "@a2a-js/sdk" */
/** @import { Client } from "@a2a-js/sdk/client" */

const OVERNIGHT = "Which interfaces failed overnight and why?";
const { SAMPLE_AGENT = "", SLOW_AGENT = "" } = process.env;

/** Logs on at the token endpoint that the card names, and takes one of the card's interfaces.
 * @type {(url: string, binding: string, version: string) => Promise<Client>} */
async function connect(url, binding, version) {
  const card = await AgentCardResolver.default.resolve(url);
  // The client leaves the scheme of a card for both versions as it is written.
  const { tokenUrl } = /** @type {any} */ (card.securitySchemes.oauth2).flows.clientCredentials;
  const form = { grant_type: "client_credentials", client_id: "reader", client_secret: "reader-secret", scope: "Ask" };
  const grant = /** @type {any} */ (
    await (await fetch(tokenUrl, { method: "POST", body: new URLSearchParams(form) })).json()
  );

  /** @type {typeof fetch} */
  const fetchImpl = (input, init) => {
    const headers = new Headers(init?.headers);
    headers.set("authorization", `Bearer ${grant.access_token}`);
    return fetch(input, { ...init, headers });
  };
  const options = { fetchImpl, legacyCompat: { enabled: true } };
  const factory = new ClientFactory({
    transports: [new JsonRpcTransportFactory(options), new RestTransportFactory(options)],
  });
  const supportedInterfaces = card.supportedInterfaces.filter(
    (offered) => offered.protocolBinding === binding && offered.protocolVersion === version,
  );
  const client = await factory.createFromAgentCard({ ...card, supportedInterfaces });
  assert.equal(client.protocolVersion, version);
  return client;
}

/** @type {(part: object, more?: { contextId?: string, configuration?: object }) => SendMessageRequest} */
const request = (part, { contextId, configuration } = {}) =>
  SendMessageRequest.fromJSON({
    message: { messageId: randomUUID(), role: "ROLE_USER", contextId, parts: [part] },
    configuration,
  });

/** @type {(client: Client, ...question: Parameters<typeof request>) => Promise<Task>} */
async function send(client, ...question) {
  const task = await client.sendMessage(request(...question));
  assert.ok("status" in task);
  return task;
}

/** @type {(task: Task) => any} */
const answerOf = (task) => task.artifacts[0].parts[1].content?.value;

for (const [binding, version] of [
  ["JSONRPC", "0.3"],
  ["JSONRPC", "1.0"],
  ["HTTP+JSON", "1.0"],
]) {
  describe(`${binding} ${version}`, { timeout: 30_000 }, () => {
    test("a conversation of two turns", async () => {
      const client = await connect(SAMPLE_AGENT, binding, version);
      const first = await send(client, { text: OVERNIGHT });
      const second = await send(
        client,
        { text: "And which of those are payment interfaces?" },
        { contextId: first.contextId },
      );
      assert.equal(second.status?.state, TaskState.TASK_STATE_COMPLETED);
      const [all, payments] = [first, second].map(answerOf);
      assert.equal(payments.scope.from, all.scope.from);
      assert.ok(payments.data.failed > 0 && payments.data.failed < all.data.failed);
      assert.deepEqual((await client.getTask({ tenant: "", id: first.id })).artifacts, first.artifacts);
    });

    test("a typed query with a file", async () => {
      const client = await connect(SAMPLE_AGENT, binding, version);
      const task = await send(client, { data: { intent: "worklist", limit: 2, format: "csv" } });
      assert.equal(answerOf(task).data.messages.length, 2);
      assert.ok(
        String(task.artifacts[0].parts[2].content?.value).includes(answerOf(task).data.messages[0].messageGuid),
      );
    });

    test("a stream", async () => {
      const client = await connect(SAMPLE_AGENT, binding, version);
      const kinds = [];
      for await (const event of client.sendMessageStream(request({ text: OVERNIGHT })))
        kinds.push(event.payload?.$case);
      assert.match(kinds.join(" "), /^task (statusUpdate )+artifactUpdate statusUpdate$/);
    });

    test("a cancel reaches a subscriber and a webhook", async (context) => {
      const receiver = createServer().listen(0, "127.0.0.1");
      context.after(() => receiver.close());
      await once(receiver, "listening");
      const url = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (receiver.address()).port}/`;
      const pushed = once(receiver, "request");

      const client = await connect(SLOW_AGENT, binding, version);
      const { id } = await send(client, { text: OVERNIGHT }, { configuration: { returnImmediately: true } });
      const config = TaskPushNotificationConfig.fromJSON({ taskId: id, id: "hook", url, token: "t-1" });
      await client.createTaskPushNotificationConfig(config);
      assert.equal((await client.getTaskPushNotificationConfig(config)).url, url);

      let last;
      for await (const { payload } of client.resubscribeTask({ tenant: "", id })) {
        if (payload?.$case === "task") await client.cancelTask({ tenant: "", id, metadata: undefined });
        if (payload?.$case === "statusUpdate") last = payload.value.status?.state;
      }
      assert.equal(last, TaskState.TASK_STATE_CANCELED);
      await assert.rejects(client.cancelTask({ tenant: "", id, metadata: undefined }), { name: /TaskNotCancelable/ });

      const [notification, response] = await pushed;
      const body = /** @type {any} */ (await json(notification));
      response.setHeader("connection", "close").end();
      assert.equal(notification.headers["x-a2a-notification-token"], "t-1");
      assert.equal(version === "0.3" ? body.id : body.task.id, id);
      await client.deleteTaskPushNotificationConfig(config);
    });
  });
}
