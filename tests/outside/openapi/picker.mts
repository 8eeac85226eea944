// What an agent editor's tool picker does, through a client generated from the OpenAPI document.
import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { paths } from "./countersign.js";

const gate = createClient<paths>({
  baseUrl: process.env.COUNTERSIGN_URL,
  headers: { Authorization: `Bearer ${process.env.EDITOR_KEY}` },
});

const { data: catalogue } = await gate.GET("/tools");
assert(catalogue);
const asksFirst = catalogue.tools.filter((tool) => tool.requiresConfirmation).map((tool) => tool.name);
assert.deepEqual(asksFirst, ["refund_order"]);

const { data: one } = await gate.GET("/tools/{name}", { params: { path: { name: "get_order" } } });
const effect: "read" | "write" | undefined = one?.effect;
assert.equal(effect, "read");

const { data: picked } = await gate.POST("/tools/resolve", { body: { names: ["get_order", "typo"] } });
assert(picked);
assert.deepEqual(picked.unknown, ["typo"]);

const agent = { path: { name: "support" } };
const tools = picked.tools.map((tool) => tool.name);
const { data: published } = await gate.PUT("/agents/{name}", { params: agent, body: { tools } });
assert.deepEqual(published?.tools, ["get_order"]);

const { error } = await gate.PUT("/agents/{name}", { params: agent, body: { tools: ["typo"] } });
assert.equal(error?.code, "unknown_tools");

const { data: forModel } = await gate.GET("/tools", { params: { query: { agent: "support", format: "openai" } } });
assert.equal(forModel?.tools.length, 1);

// @ts-expect-error The document names the formats.
const { response } = await gate.GET("/tools", { params: { query: { format: "klingon" } } });
assert(!response.ok);
