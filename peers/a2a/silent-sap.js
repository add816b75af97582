// Takes connections and never answers, so that a question stays in work until it is cancelled.

import { createServer } from "node:http";

const server = createServer().listen(0, "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`);
});
