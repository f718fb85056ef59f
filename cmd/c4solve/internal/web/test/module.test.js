// The JavaScript module of the static site, in Node and in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { SITE, startServer } from "./hosts.js";
import { commandLine, onSite } from "./visitor.js";

const { load, RefusalError } = await import(pathToFileURL(join(SITE, "c4solve.js")));
const manual = readFileSync(new URL("../../../../../docs/javascript.md", import.meta.url), "utf8");

test("the manual's example prints what the manual says, and ends", () => {
  const [, example, output] = manual.match(/```js\n(.*?)```.*?```text\n(.*?)```/s);
  const options = { input: example, cwd: dirname(dirname(SITE)), encoding: "utf8" };
  assert.equal(execFileSync(process.execPath, ["--input-type=module"], options), output);
});

test("engines that start together each answer their own requests", async () => {
  const wasm = readFileSync(join(SITE, "engine.wasm"));
  const engines = await Promise.all([load(), load({ wasm })]);
  const positions = ["4453", "445566"];
  const replies = await Promise.all(engines.map((engine, index) => engine.analyze({ position: positions[index] })));
  assert.deepEqual(
    replies.map(({ scores }) => scores),
    positions.map((moves) => commandLine("analyze", moves).scores),
  );
});

test("a bad request is refused, a search can be stopped, and the engine goes on", async () => {
  const engine = await load();
  await assert.rejects(engine.solve({ position: "4444444" }), new RefusalError({ error: "move 7: column 4 is full" }));
  const hard = engine.solve({ position: "", size: "9x8" }, { signal: AbortSignal.timeout(50) });
  await assert.rejects(hard, { name: "TimeoutError" });
  assert.equal((await engine.solve({ position: [4, 4, 5, 5] })).score, 18);
});

test("the types name every route and field of the server's, and no other", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const served = new Set();
  const { paths } = JSON.parse(await (await fetch(`${server.url}openapi.json`)).text(), (key, value) => {
    if (key === "properties") for (const name of Object.keys(value)) served.add(name);
    return value;
  });
  const routes = Object.keys(paths).flatMap((path) => path.match(/^\/api\/(\w+)$/)?.[1] ?? []);
  assert.deepEqual(Object.keys(await load()).sort(), routes.sort());

  const types = readFileSync(join(SITE, "c4solve.d.ts"), "utf8");
  const typed = new Set(types.match(/(?<=^ +|[{;] )\w+(?=\??: )/gm));
  const moduleOnly = ["wasm", "options", "signal", "request", "reply", "board", "mark", ...routes];
  const serverOnly = ["pos", "status"];
  assert.deepEqual(
    [...typed].filter((name) => !served.has(name) && !moduleOnly.includes(name)),
    [],
  );
  assert.deepEqual(
    [...served].filter((name) => !typed.has(name) && !serverOnly.includes(name)),
    [],
  );
});

onSite((visit) => {
  test("a page of one's own loads the module", async (t) => {
    const prepare = (page) => page.route("**/own.html", (call) => call.fulfill({ contentType: "text/html", body: "" }));
    const { page } = await visit(t, "own.html", { prepare });
    const score = await page.evaluate(async () => {
      const engine = await (await import("./c4solve.js")).load();
      return (await engine.solve({ position: "4455" })).score;
    });
    assert.equal(score, 18);
  });
});
