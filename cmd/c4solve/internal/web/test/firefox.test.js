// A short visit to each mode in Firefox, which is driven over WebDriver BiDi.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "puppeteer-core";
import { onPath, PATIENCE, startServer, startSite } from "./hosts.js";

const executablePath = process.env.FIREFOX || onPath("firefox-esr");
const browser = await launch({ browser: "firefox", executablePath, timeout: PATIENCE, protocolTimeout: PATIENCE });
after(() => browser.close());

for (const [name, start] of Object.entries({ server: startServer, "static site": startSite })) {
  test(`Firefox analyses, explains, plays and solves a puzzle on the ${name}`, async (t) => {
    const [host, page] = await Promise.all([start(), browser.newPage()]);
    t.after(() => page.close().finally(host.stop));
    page.setDefaultTimeout(PATIENCE);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    const sees = (text) =>
      page.waitForFunction((wanted) => document.body.textContent.includes(wanted), { polling: 50 }, text);

    await page.goto(`${host.url}?mode=puzzle&pos=4455`);
    await sees("Yellow to move and win");
    await page.keyboard.press("3");
    await sees("Play on to the win");
    await page.click("#show-answer");
    await sees("Solved");

    await page.click("#modes [value=analyse]");
    await page.focus("#size");
    await page.keyboard.type("44553w");
    await sees("double threat");
    await sees("Yellow wins in 1 move");
    assert.equal(await page.$$eval("#board .threat.yellow", (threats) => threats.length), 2);

    await page.click("#modes [value=play]");
    await page.click(".column[value='3']");
    await sees("The computer played");
    assert.deepEqual(errors, []);
  });
}
