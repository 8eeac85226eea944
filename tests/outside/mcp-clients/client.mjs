// Both official TypeScript clients, through the gate to the reference filesystem server.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { env } from "node:process";

import * as current from "@modelcontextprotocol/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { UrlElicitationRequiredError } from "@modelcontextprotocol/sdk/types.js";

const older = { Client, StreamableHTTPClientTransport };
const bearer = (key) => ({ headers: { Authorization: `Bearer ${key}` } });
const writing = (path) => ({ name: "write_file", arguments: { path, content: "approved" } });

async function connect(sdk, options) {
  const client = new sdk.Client({ name: "test", version: "1" }, options);
  const url = new URL("/mcp", env.COUNTERSIGN_URL);
  await client.connect(new sdk.StreamableHTTPClientTransport(url, { requestInit: bearer(env.AGENT_KEY) }));
  return client;
}

/** Approves the call `id`, and checks that this is what makes the file appear. */
async function approve(id, path) {
  assert.ok(!existsSync(path));
  await fetch(`${env.COUNTERSIGN_URL}/approvals/${id}/approve`, { method: "POST", ...bearer(env.OPERATOR_KEY) });
  assert.equal(readFileSync(path, "utf8"), "approved");
}

async function listsReadsAndWrites(client, path) {
  const { tools } = await client.listTools();
  assert.equal(tools.find((tool) => tool.name === "write_file").annotations.readOnlyHint, false);
  const read = await client.callTool({ name: "read_text_file", arguments: { path: `${env.FILES}/hello.txt` } });
  assert.deepEqual(read.content, [{ type: "text", text: "hello\n" }]);

  const pending = await client.callTool(writing(path));
  const call = pending._meta["countersign/call"];
  assert.ok(pending.isError && call.status === "pending" && pending.content[0].text.includes(call.url));
  await approve(call.id, path);
  const outcome = await client.callTool(writing(path));
  assert.ok(!outcome.isError && outcome._meta["countersign/call"].id === call.id);
  await client.close();
}

async function isToldToOpenTheLink(path) {
  const client = await connect(older, { capabilities: { elicitation: { url: {} } } });
  const error = await client.callTool(writing(path)).catch((thrown) => thrown);
  assert.ok(error instanceof UrlElicitationRequiredError);
  await approve(error.elicitations[0].url.split("/").pop(), path);
  assert.ok(!(await client.callTool(writing(path))).isError);
  await client.close();
}

async function followsATask(path) {
  const client = await connect(older);
  await client.listTools();
  let last;
  for await (last of client.experimental.tasks.callToolStream(writing(path))) {
    if (last.type === "taskCreated") await approve(last.task.taskId, path);
  }
  assert.ok(last.type === "result" && !last.result.isError, last.error);
  await client.close();
}

const stateless = await connect(current, { versionNegotiation: { mode: "auto" } });
assert.equal(stateless.getNegotiatedProtocolVersion(), "2026-07-28");
await listsReadsAndWrites(stateless, `${env.FILES}/current.txt`);
await listsReadsAndWrites(await connect(older), `${env.FILES}/older.txt`);
await isToldToOpenTheLink(`${env.FILES}/elicited.txt`);
await followsATask(`${env.FILES}/task.txt`);
console.log("The TypeScript clients passed.");
