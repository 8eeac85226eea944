// A Restate service whose one durable step calls the upstream. usage: restate.cjs UPSTREAM PORT

const http = require("node:http");
const { text } = require("node:stream/consumers");
const restate = require("@restatedev/restate-sdk");

const [upstream, port] = process.argv.slice(2);

/** @param {string} order */
const callTool = (order) =>
  new Promise((resolve, reject) => {
    http.get(`${upstream}/orders/${order}`, (answer) => resolve(text(answer))).on("error", reject);
  });

const shop = restate.service({
  name: "shop",
  handlers: {
    /**
     * @param {import("@restatedev/restate-sdk").Context} context
     * @param {string} order
     */
    read: (context, order) => context.run("get_order", () => callTool(order)),
  },
});

restate.serve({ services: [shop], port: Number(port) });
