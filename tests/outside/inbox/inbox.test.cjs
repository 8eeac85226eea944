// One working day in the inbox. The tests run in order, and each builds on the one before.

const assert = require("node:assert/strict");
const { sign } = require("node:crypto");
const { after, afterEach, before, test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const axe = require("axe-core");
const { chromium } = require("playwright-core");
const { accessToken, signingKey, startProvider, startShop } = require("./servers.cjs");

const { ADMIN_KEY, AGENT_KEY, CHROMIUM, COUNTERSIGN_URL, OPERATOR_KEY, SCREENSHOTS } = process.env;
const DESKTOP = { width: 1100, height: 720 };
const PHONE = { width: 360, height: 720 };
const MARKUP = '<img src=x onerror="document.title=1"><b>urgent</b>';

let browser, page, writes;
const complaints = [];

before(async () => {
  [writes] = await Promise.all([startShop(), startProvider()]);
  browser = await chromium.launch({ executablePath: CHROMIUM });
  page = await browser.newPage({ baseURL: COUNTERSIGN_URL, viewport: DESKTOP });
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (line) => line.text().includes("Content Security Policy") && complaints.push(line.text()));
});
afterEach(() => assert.deepEqual(complaints.splice(0), []));
after(() => browser.close());

async function api(key, path, body) {
  const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
  const response = await fetch(COUNTERSIGN_URL + path, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) });
  return { http: response.status, ...(await response.json()) };
}

async function ask(tool, input, more) {
  const call = await api(AGENT_KEY, "/dispatch", { tool, input, user: "alice", run: "support-chat-81", ...more });
  assert.equal(call.status, "pending");
  return call;
}

const press = (name, where = page) => where.getByRole("button", { name }).click();
const follow = (name) => page.getByRole("link", { name }).first().click();
const shows = (text, where = page) => where.locator("main").getByText(text).first().waitFor();

/** At both widths and in both themes, the page fits and axe finds nothing. */
async function inspect(name) {
  await page.evaluate(axe.source);
  for (const [size, viewport] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    await page.setViewportSize(viewport);
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      const view = `${name}-${size}-${colorScheme}`;
      if (SCREENSHOTS) await page.screenshot({ path: `${SCREENSHOTS}/${view}.png`, fullPage: true, caret: "initial" });
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
      assert.deepEqual(violations.map(({ id, nodes }) => `${view}: ${id}: ${nodes[0].html}`), []);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${view} is too wide`);
    }
  }
}

test("a person signs in through the provider", async () => {
  await page.goto("/ui");
  await inspect("sign-in");
  await follow("Use single sign-on");
  await page.getByLabel("Name").fill("olga");
  await press("Continue");
  await shows("Nothing is waiting for you.");
  assert.match(await page.getByRole("banner").innerText(), /olga · acme/);
  await inspect("empty-queue");
});

test("requests arrive without a reload, are announced, and leave the focus alone", async () => {
  await page.evaluate(() => (window.sameDocument = true));
  await ask("refund_order", { id: "A-17", amount: 40, note: "One mug arrived broken." }, { case: "ticket-9" });
  await page.getByRole("link", { name: "Refund 40 EUR to Ana Silva" }).focus();
  await ask("refund_order", { id: "B-42", amount: 1240, note: "The parcel never arrived." }, { user: "bruno", run: "chat-82" });
  await ask("close_account", { account: JSON.rawJSON("18446744073709551615"), note: `${MARKUP}\u202e ${"w".repeat(90)}` });
  await page.getByRole("status").getByText("3 requests are waiting").waitFor();
  assert.equal(await page.title(), "(3) Approvals · Countersign");
  assert.match(await page.locator(":focus").innerText(), /Ana Silva/);
  assert.ok(await page.evaluate(() => window.sameDocument));
  await inspect("queue");
});

test("the keyboard alone approves a request", async () => {
  await page.keyboard.press("Enter");
  await shows("Order A-17 was 1240 EUR.");
  await inspect("request");
  for (let presses = 0; (await page.evaluate(() => document.activeElement.id)) !== "approve"; presses++) {
    assert.ok(presses < 15, "Tab never reaches Approve");
    await page.keyboard.press("Tab");
  }
  assert.deepEqual(writes, []);
  await page.keyboard.press("Enter");
  await shows("R-2041");
  assert.deepEqual(writes.splice(0), ["/orders/A-17/refunds"]);
  await inspect("done");
});

test("markup shows as text, a 64-bit id shows exactly, and a denial has its reason", async () => {
  await follow("Back to approvals");
  await follow("Close account 18446744073709551615");
  await shows("Exact input");
  const [account, note] = await page.locator(".fields dd").allInnerTexts();
  assert.equal(account, "18446744073709551615");
  assert.ok(note.includes(MARKUP) && /202e/i.test(note), note);
  assert.equal(await page.locator("main img, main b").count(), 0);
  await page.getByLabel("Reason").fill("The customer did not ask for this.");
  await press("Deny");
  await shows(/^Denied$/);
  const call = await api(AGENT_KEY, `/calls/${page.url().split("/").at(-1)}`);
  assert.match(call.error.message, /The customer did not ask for this/);
  assert.deepEqual(writes, []);
  await inspect("denied");
});

test("a colleague without JavaScript votes, and the open page shows it and keeps what was typed", async () => {
  await page.goto("/ui");
  await follow("Refund 1240 EUR");
  await page.getByLabel("Reason").fill("Agreed.");

  const colleague = await browser.newPage({ javaScriptEnabled: false });
  await colleague.goto(page.url());
  await colleague.getByLabel("API key").fill(OPERATOR_KEY);
  await press("Sign in with a key", colleague);
  await colleague.getByLabel("Reason").fill("The carrier confirms the loss.");
  await press("Approve", colleague);
  await shows("waiting for another operator", colleague);
  await colleague.close();

  await shows("The carrier confirms the loss.");
  assert.equal(await page.getByLabel("Reason").inputValue(), "Agreed.");
  await inspect("quorum");
  assert.deepEqual(writes, []);
  await press("Approve");
  await shows("R-2041");
  assert.deepEqual(writes.splice(0), ["/orders/B-42/refunds"]);
});

test("a write in doubt is reconciled", async () => {
  const call = await ask("refund_order", { id: "LOST", amount: 15 });
  await page.goto(call.confirmation.url);
  await press("Approve");
  await shows("Did this write happen?");
  await follow("In doubt");
  await shows("Writes that may or may not have happened");
  await inspect("in-doubt");
  await follow("Refund 15 EUR");
  await page.getByLabel("It did not happen").check();
  await inspect("reconcile");
  await press("Record the outcome");
  await shows(/^Failed$/);
  assert.equal((await api(AGENT_KEY, `/calls/${call.id}`)).status, "failed");
  assert.deepEqual(writes.splice(0), ["/orders/LOST/refunds"]);
});

test("the halt switch holds a request, which warns that it is a repeat", async () => {
  const repeat = await ask("refund_order", { id: "A-17", amount: 40, note: "One mug arrived broken." });
  await follow("Halts");
  await press("Halt now");
  await shows("All writes are halted");
  await inspect("halts");
  await page.goto("/ui/tools");
  await page.getByText("Input schema").nth(1).click();
  await inspect("tools");
  await page.goto(repeat.confirmation.url);
  await shows(repeat.confirmation.warnings[0]);
  assert.ok(await page.getByRole("button", { name: "Approve" }).isDisabled());
  await inspect("halted");
  await follow("Halts");
  await press("Lift");
  await shows("Nothing is halted.");
});

test("a run's timeline shows what is sealed, and then what is erased", async () => {
  await page.goto("/ui/timeline?run=chat-82");
  await shows("args sealed");
  await inspect("timeline");
  assert.equal((await api(ADMIN_KEY, "/erasures", { user: "bruno", reason: "He asked." })).state, "erased");
  await page.reload();
  await shows("args erased");
  await inspect("timeline-erased");
  await follow("Open the call");
  await shows("has been erased");
  await inspect("erased");
  await page.goto("/ui/nowhere");
  await inspect("not-found");
});

test("the provider's access tokens are credentials, unless unsound", async () => {
  const [sound, brief, foreign] = await Promise.all([accessToken("countersign", 600), accessToken("countersign", 1), accessToken("another", 600)]);
  const me = await api(sound, "/me");
  assert.deepEqual([me.org, me.user, me.roles], ["acme", "probe", ["operator", "auditor"]]);

  const [header, payload] = sound.split(".");
  const unsigned = `${Buffer.from('{"alg":"none"}').toString("base64url")}.${payload}.`;
  const wrongKey = `${header}.${payload}.${sign("sha256", Buffer.from(`${header}.${payload}`), signingKey()).toString("base64url")}`;
  await sleep(1000);
  for (const [token, cause] of [[brief, /expired/], [foreign, /audience/], [unsigned, /public-key/], [wrongKey, /not signed by a key/]]) {
    const refusal = await api(token, "/me");
    assert.equal(refusal.http, 401);
    assert.match(refusal.detail, cause);
  }
});
