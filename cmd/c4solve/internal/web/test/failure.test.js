// What the page says when its engine is lost.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer, startSite } from "./hosts.js";
import { resultsOnCommandLine, Visitor } from "./visitor.js";

test("says when the server is down, keeps its proofs, and recovers", async (t) => {
  let server = await startServer();
  t.after(() => server.stop());
  const visitor = await Visitor.open(t, server.url);
  const results = await visitor.results();
  await server.stop();
  await visitor.press("4", "4", "r", "w");
  await visitor.sees("The server does not answer");
  assert.equal(await visitor.headline(), "No answer");
  assert.equal(await visitor.page.getByText("…").filter({ visible: true }).count(), 0);
  await visitor.press("Home");
  assert.deepEqual(await visitor.results(), results);

  await visitor.press("End");
  await visitor.sees("No answer");
  server = await startServer(new URL(server.url).host);
  await visitor.click("Try again");
  assert.deepEqual(await visitor.results(), resultsOnCommandLine("44"));
  assert.equal(await visitor.page.locator("#failure").isVisible(), false);
});

test("gives up on a server that hangs", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const prepare = (page) => page.route("**/api/*", () => {});
  const visitor = await Visitor.open(t, server.url, { prepare });
  await visitor.sees("The server does not answer");
  assert.equal(await visitor.headline(), "No answer");
});

test("the static site shows its download, takes moves meanwhile, and says if it fails", async (t) => {
  const site = await startSite();
  t.after(() => site.stop());
  const prepare = (page) =>
    page.context().route("**/engine.wasm", (call) => call.fulfill({ status: 404 }), { times: 1 });
  const visitor = await Visitor.open(t, site.url, { prepare });
  await visitor.sees("the host answers 404 for engine.wasm");

  const finishDownload = site.holdHalfOf("engine.wasm");
  await visitor.click("Try again");
  await visitor.sees("Downloading the solver: 50%");
  await visitor.press("4");
  assert.equal(await visitor.column(4).locator(".disc.yellow").count(), 1);
  finishDownload();
  assert.deepEqual(await visitor.results(), resultsOnCommandLine("4"));
  assert.equal(await visitor.page.getByRole("progressbar").isVisible(), false);
});
