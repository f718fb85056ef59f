// Uses the page as a visitor does, and reads it as a screen reader does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, describe } from "node:test";
import { launchBrowser, PATIENCE, PROGRAM, startServer, startSite } from "./hosts.js";

const browser = await launchBrowser();
after(() => browser.close());

/** Each takes a function that defines tests, and gives it one that opens a query at the host. */
export const onServer = (define) => onHost("on the server", startServer, define);
export const onSite = (define) => onHost("on the static site", startSite, define);

export function onBothHosts(define) {
  onServer(define);
  onSite(define);
}

function onHost(name, start, define) {
  describe(name, () => {
    let host;
    before(async () => {
      host = await start();
    });
    after(() => host.stop());
    define((test, query = "", options = {}) => Visitor.open(test, host.url + query, options));
  });
}

export class Visitor {
  /**
   * Opens a tab that lasts as long as the test, which fails on any error in the page's scripts.
   * The option prepare gets the tab before it loads.
   */
  static async open(test, url, { prepare, ...options } = {}) {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    context.setDefaultTimeout(PATIENCE);
    const page = await context.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security Policy") && errors.push(message.text()));
    test.after(async () => {
      await context.close();
      assert.deepEqual(errors, []);
    });
    await prepare?.(page);
    await page.goto(url);
    return new Visitor(page);
  }

  constructor(page) {
    this.page = page;
  }

  click(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  column(number) {
    return this.page.getByRole("button", { name: `Column ${number}.` });
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async paste(text) {
    await this.click("Paste");
    await this.page.locator("#paste-text").fill(text);
    await this.click("Load");
  }

  /** Waits for the text to show. */
  sees(text) {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** Waits until the engine has said all that it will, and returns the headline. */
  async headline() {
    await this.page.waitForFunction(
      () => !document.querySelector("#status.thinking") && document.querySelector("#detail").textContent !== "",
    );
    return this.page.locator("#headline").textContent();
  }

  /** Returns the words above each column, with a star after the best. */
  async results() {
    await this.headline();
    return this.page
      .locator("#board .result")
      .evaluateAll((all) => all.map((result) => result.textContent.trim() + (result.matches(".best") ? " *" : "")));
  }

  /** Returns the board's rows from the top, as Y, R and a dot. */
  discs() {
    return this.page.locator("#board .well").evaluateAll((wells) => {
      const symbol = (cell) => cell.querySelector(".disc:not(.preview)")?.classList[1][0].toUpperCase() ?? ".";
      const columns = wells.map((well) => [...well.children].map(symbol));
      return columns[0].map((_, row) => columns.map((cells) => cells[row]).join("")).reverse();
    });
  }

  countDiscs() {
    return this.page.locator("#board .disc:not(.preview)").count();
  }

  /** Returns the cells that have a mark of those classes, such as "c2", in order. */
  marked(classes) {
    return this.page.locator(`#board .mark${classes}`).evaluateAll((marks) =>
      marks.map(({ parentElement: cell }) => {
        const row = [...cell.parentElement.children].indexOf(cell) + 1;
        return "abcdefghijklmnop"[cell.closest("button").value] + row;
      }),
    );
  }

  async address(field) {
    return new URLSearchParams(await this.page.evaluate(() => location.search)).get(field);
  }

  /** Waits for the address, which may lag behind many quick changes, to have those fields. Null is for none. */
  async reaches(fields) {
    const matches = (wanted) =>
      Object.entries(wanted).every(([name, value]) => new URLSearchParams(location.search).get(name) === value);
    await this.page.waitForFunction(matches, fields).catch(() => {
      assert.fail(`${this.page.url()} never had ${JSON.stringify(fields)}`);
    });
  }
}

/** Returns the command line's words for each column, in the form of Visitor.results. */
export function resultsOnCommandLine(moves, size = "7x6") {
  const text = execFileSync(PROGRAM, ["analyze", "--format", "text", "--size", size, moves], { encoding: "utf8" });
  const mover = text.match(/(Yellow|Red) \(.\) to move/)[1];
  const rows = text
    .slice(text.search(/column +score/))
    .trim()
    .split("\n")
    .slice(1);
  return rows.map((row) => {
    const [, winner, count] = row.match(/(Yellow|Red) wins in (\d+)/) ?? [];
    const words = winner ? `${winner === mover ? "wins" : "loses"} in ${count}` : row.includes("Draw") ? "draws" : "";
    return words + (row.endsWith("best") ? " *" : "");
  });
}

/** Returns what a command prints as JSON. */
export function commandLine(...args) {
  return JSON.parse(execFileSync(PROGRAM, [...args, "--format", "json"], { encoding: "utf8" }));
}

/** Returns a function for the option prepare, which answers a route of the server in its place. */
export function mock(route, answer) {
  return (page) =>
    page.route(`**/api/${route}`, (call) => call.fulfill({ json: answer(call.request().postDataJSON()) }));
}

/** A game with three blunders, of which move 17 decides. */
export const GAME = "45544454555363334323662277777766";
