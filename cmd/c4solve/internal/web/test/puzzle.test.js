// Training: puzzles, and the mistakes of a review.

import assert from "node:assert/strict";
import { test } from "node:test";
import { commandLine, GAME, onBothHosts, onServer } from "./visitor.js";

/** Plays the best moves until the puzzle is solved, and holds each defence to be a best one. */
async function solve(visitor) {
  while ((await visitor.headline()) !== "Solved") {
    const before = await visitor.address("pos");
    const [best] = commandLine("analyze", before).best;
    await visitor.column(best).click();
    if ((await visitor.headline()) === "Solved") break;
    const defence = Number((await visitor.address("pos"))[before.length + 1]);
    assert.ok(commandLine("analyze", before + best).best.includes(defence), `${before}${best} ${defence}`);
  }
}

onBothHosts((visit) => {
  test("a puzzle refutes a wrong try, and is played to its win", async (t) => {
    const visitor = await visit(t, "?mode=puzzle&difficulty=easy");
    await visitor.sees("to move and win");
    const moves = await visitor.address("pos");
    await visitor.page.reload();
    assert.equal((await visitor.results()).join(""), "");
    const { scores } = commandLine("analyze", moves);
    assert.equal(scores.filter((score) => score > 0).length, 1);

    const wrong = scores.findIndex((score) => score !== null && score <= 0) + 1;
    const refutation = commandLine("explain", moves + wrong);
    await visitor.column(wrong).click();
    assert.equal(await visitor.headline(), `Not column ${wrong}`);
    await visitor.sees(refutation.text);
    assert.doesNotMatch(await visitor.page.locator("#explanation-text").textContent(), /would have/);
    await visitor.press("End");
    assert.equal(await visitor.countDiscs(), moves.length + 1 + refutation.line.length);
    await visitor.click("Try again");
    assert.match((await visitor.results())[wrong - 1], /^(loses|draws)/);

    await solve(visitor);
    assert.ok((await visitor.page.locator(".four").count()) >= 4);
    assert.ok([3, 5].includes((await visitor.countDiscs()) - moves.length), "an easy puzzle is won in 2 or 3");
    await visitor.click("Next puzzle");
    await visitor.sees("to move and win");
    assert.notEqual(await visitor.address("pos"), moves);
  });
});

onServer((visit) => {
  test("an opening has few discs, and Show the answer plays its move", async (t) => {
    const visitor = await visit(t, "?mode=puzzle&pos=4455");
    await visitor.page.getByLabel("Difficulty").selectOption("opening");
    await visitor.sees("to move and win");
    const moves = await visitor.address("pos");
    assert.ok(moves !== "4455" && moves.length <= 12, moves);
    await visitor.click("Show the answer");
    await visitor.sees("Play on to the win");
    assert.deepEqual([Number((await visitor.address("pos"))[moves.length])], commandLine("analyze", moves).best);
  });

  test("a lost position is no puzzle", async (t) => {
    const visitor = await visit(t, "?mode=puzzle&pos=44553");
    assert.equal(await visitor.headline(), "This is no puzzle");
  });

  test("a review's mistakes are retried one by one", async (t) => {
    const visitor = await visit(t, `?pos=${GAME}&review=on`);
    await visitor.sees("Yellow: 2 blunders.");
    await visitor.click("Retry my mistakes as Yellow");
    await visitor.sees("Mistake 1 of 2");
    assert.equal(await visitor.countDiscs(), 2);
    await visitor.click("Next mistake");
    await visitor.page.reload();
    await visitor.sees("Mistake 2 of 2");
    assert.equal(await visitor.headline(), "Yellow to move and win");
    await visitor.press(GAME[16]);
    assert.equal(await visitor.headline(), "Not column 4");

    await visitor.click("Analyse");
    await visitor.click("Retry my mistakes as Red");
    assert.equal(await visitor.headline(), "Red to move and draw");
    await solve(visitor);
    await visitor.sees("holds the draw");
  });
});
