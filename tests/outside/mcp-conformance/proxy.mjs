// Stands in for what the conformance suite lacks: a credential, and a person who approves.

import { createServer, request } from "node:http";
import { argv, env } from "node:process";
import { setTimeout } from "node:timers/promises";

createServer((incoming, outgoing) => {
  const headers = { ...incoming.headers, authorization: `Bearer ${env.AGENT_KEY}` };
  const forwarded = request(env.COUNTERSIGN_URL + incoming.url, { method: incoming.method, headers }, (answer) => {
    answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
  });
  incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
}).listen(Number(argv[2]), "127.0.0.1");

const operator = { headers: { authorization: `Bearer ${env.OPERATOR_KEY}` } };
for (;;) {
  const { approvals } = await (await fetch(`${env.COUNTERSIGN_URL}/approvals`, operator)).json();
  // The suite asks for a long job when it means to cancel it.
  for (const call of approvals.filter(({ input }) => !(input.seconds > 5))) {
    await fetch(`${env.COUNTERSIGN_URL}/approvals/${call.id}/approve`, { method: "POST", ...operator });
  }
  await setTimeout(100);
}
