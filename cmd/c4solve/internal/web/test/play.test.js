// Games against the computer.

import assert from "node:assert/strict";
import { test } from "node:test";
import { mock, onBothHosts, onServer } from "./visitor.js";

onBothHosts((visit) => {
  test("a whole game is played as either side, with the scores hidden", async (t) => {
    const visitor = await visit(t, "?size=5x4");
    await visitor.click("Play");
    await visitor.page.getByLabel("Level").selectOption("perfect");
    for (const [side, firstTurn] of [
      ["yellow", 0],
      ["red", 1],
    ]) {
      await visitor.page.getByLabel("You play").selectOption(side);
      await visitor.click("New game");
      assert.equal(await visitor.headline(), "Your move");
      assert.equal(await visitor.countDiscs(), firstTurn);
      while ((await visitor.headline()) === "Your move") {
        assert.equal((await visitor.results()).join(""), "");
        await visitor.page.locator(".column[aria-disabled=false]").first().click();
      }
      // The 5x4 board is a draw, so the leftmost column can get no more.
      assert.match(await visitor.headline(), /^(The computer won|The game is drawn)$/);
    }
    const discs = await visitor.countDiscs();
    await visitor.click("Take back");
    assert.equal(await visitor.headline(), "Your move");
    assert.equal((await visitor.countDiscs()) % 2, 1);
    await visitor.click("Review");
    await visitor.sees("Yellow: 0 blunders.");
    assert.equal(await visitor.page.locator("#graph button").count(), discs);
  });
});

onServer((visit) => {
  test("a game keeps its sides when You play changes", async (t) => {
    const over = await visit(t, "?mode=play&pos=12121232");
    assert.equal(await over.headline(), "The computer won");
    await over.page.getByLabel("You play").selectOption("red");
    assert.equal(await over.headline(), "The computer won");

    const during = await visit(t, "?mode=play&pos=44");
    await during.page.getByLabel("You play").selectOption("red");
    await during.sees("You change sides with the next new game.");
    assert.equal(await during.headline(), "Your move");
    assert.equal(await during.countDiscs(), 2);
    await during.click("New game");
    await during.sees("You are Red. The computer played");
    assert.equal(await during.countDiscs(), 1);
  });

  test("Perfect says when it guesses", async (t) => {
    const visitor = await visit(t, "?mode=play&level=perfect&size=10x7&side=red");
    await visitor.sees(/The computer guessed column \d/);
    await visitor.sees("Perfect has had to guess");
  });

  test("a slow double click plays once", async (t) => {
    const prepare = async (page) => {
      await page.clock.install({ time: 0 });
      await page.clock.pauseAt(3_600_000);
      await mock("move", () => ({ move: 1 }))(page);
    };
    const visitor = await visit(t, "?mode=play", { prepare });
    const replied = visitor.page.waitForEvent("requestfinished", (request) => request.url().endsWith("/move"));
    await visitor.column(4).click();
    await replied;
    await visitor.page.clock.runFor(600);
    await visitor.column(4).click({ force: true });
    await visitor.page.clock.resume();
    assert.equal(await visitor.headline(), "Your move");
    await visitor.reaches({ pos: "41" });
  });
});
