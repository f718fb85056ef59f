// Measures the static site: its compressed size, and the wait for each position in a file.
// A line of the file has the moves and then each column's score, as `analyze --format plain` writes.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { launchBrowser, SITE, startSite } from "./hosts.js";

const MOST_BYTES = 6e6;
const MOST_MILLISECONDS = 1000;
const UNPLAYABLE = -1000;

/** Runs in the page. The wait is from a new address until the page shows its last word. */
async function timeAnalysis(moves) {
  const status = document.querySelector("#status");
  const show = (query) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => status.matches(".thinking") || resolve(observer.disconnect()));
      history.replaceState(null, "", query);
      dispatchEvent(new PopStateEvent("popstate"));
      if (status.matches(".thinking")) observer.observe(status, { attributes: true });
      else resolve();
    });
  // Another size takes the table's memory, so no position gains from the one before.
  const { send } = await import("./js/transport.js");
  await send("analyze", { position: "1234", size: "4x4" }, new AbortController().signal);
  const started = performance.now();
  await show(`?pos=${moves}`);
  const milliseconds = performance.now() - started;

  const [{ columnScores, isExact }, { state }] = await Promise.all([import("./js/proofs.js"), import("./js/store.js")]);
  const scores = columnScores(state.turn.board).map((bounds) => bounds && (isExact(bounds) ? bounds.lower : "open"));
  return { milliseconds, scores };
}

const files = readdirSync(SITE, { recursive: true }).map((name) => join(SITE, name));
const bytes = files
  .filter((file) => statSync(file).isFile())
  .reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
console.log(`site: ${(bytes / 1e6).toFixed(2)} MB with gzip`);

const lines = readFileSync(process.argv[2], "utf8").trim().split("\n");
const [site, browser] = await Promise.all([startSite(), launchBrowser()]);
const page = await browser.newPage({ reducedMotion: "reduce" });
await page.goto(site.url);
await page.locator("#board .best").waitFor();

const waits = [];
let wrong = 0;
for (const [moves, ...expected] of lines.map((line) => line.trim().split(/\s+/))) {
  const { milliseconds, scores } = await page.evaluate(timeAnalysis, moves);
  waits.push(milliseconds);
  const right = String(scores.map((score) => score ?? UNPLAYABLE)) === String(expected);
  if (!right) wrong++;
  if (!right || milliseconds >= MOST_MILLISECONDS) console.log(`${moves}: ${scores} in ${milliseconds.toFixed(0)} ms`);
}
await browser.close();
site.stop();

waits.sort((a, b) => a - b);
const at = (share) => `${waits[Math.ceil(share * waits.length) - 1].toFixed(0)} ms`;
const slow = waits.filter((wait) => wait >= MOST_MILLISECONDS).length;
console.log(`${waits.length} positions: median ${at(0.5)}, 99th percentile ${at(0.99)}, worst ${at(1)}`);
console.log(`${wrong} wrong, ${slow} in a second or more`);
if (wrong > 0 || slow > 0 || bytes > MOST_BYTES) process.exitCode = 1;
