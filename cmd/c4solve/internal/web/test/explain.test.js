// Explanations and the review.

import assert from "node:assert/strict";
import { test } from "node:test";
import { commandLine, GAME, mock, onBothHosts, onServer } from "./visitor.js";

const cellName = ({ column, row }) => "abcdefg"[column - 1] + row;
const cellsOf = (cells, player) =>
  cells
    .filter((cell) => cell.player === player)
    .map(cellName)
    .sort();

async function assertThreats(visitor, { threats }) {
  for (const player of ["yellow", "red"]) {
    assert.deepEqual(await visitor.marked(`.threat.${player}`), cellsOf(threats, player));
  }
}

onBothHosts((visit) => {
  test("Why? draws the threats, and steps through the line to its four", async (t) => {
    const moves = GAME.slice(0, 24);
    const truth = commandLine("explain", moves);
    const visitor = await visit(t, `?pos=${moves}`);
    await visitor.click("Why?");
    await visitor.sees(truth.text);
    assert.deepEqual(await visitor.marked(".threat.red"), ["a2", "b5", "f5"]);
    assert.deepEqual(await visitor.page.locator("#board .threat").allTextContents(), ["even", "odd", "odd"]);
    assert.deepEqual(await visitor.marked(".unsafe.yellow"), ["a1", "b4", "f4", "g1"]);
    assert.deepEqual(await visitor.page.locator("#line button").allTextContents(), truth.steps.map(cellName));
    const forced = truth.steps.filter((step) => step.forced).map(cellName);
    assert.deepEqual(await visitor.page.locator("#line .forced").allTextContents(), forced);

    await visitor.click("Step through");
    assert.equal(await visitor.headline(), "Yellow must play g1");
    for (const [index, step] of truth.steps.slice(0, -1).entries()) {
      assert.equal(await visitor.countDiscs(), moves.length + index + 1);
      await assertThreats(visitor, step);
      await visitor.click("Forward");
    }
    assert.equal(await visitor.headline(), "Red makes four at a2");
    assert.equal(await visitor.page.locator(".four").count(), 4);
    await visitor.press("Escape");
    assert.equal(await visitor.countDiscs(), moves.length);
    await visitor.reaches({ pos: moves, game: null });
    await visitor.click("Keep line");
    await visitor.reaches({ pos: moves, game: moves + truth.line.join("") });
  });

  test("review marks the blunders and shows the better move", async (t) => {
    const visitor = await visit(t, "?pos=445566");
    await visitor.page.getByRole("switch", { name: "Review the game" }).click();
    await visitor.sees("Yellow: 1 blunder. Red: 1 blunder.");
    assert.equal(await visitor.page.locator("#graph button").count(), 6);

    await visitor.page
      .locator("#graph")
      .getByRole("button", { name: /^Move 4: Red, column 5, a blunder/ })
      .click();
    assert.equal(await visitor.address("pos"), "4455");
    assert.equal(await visitor.column(3).locator(".better").count(), 1);
    await visitor.page.getByRole("listitem").filter({ hasText: "Move 4" }).getByText("3 was better").click();
    assert.equal(await visitor.address("game"), "4455(3)66");
  });

  test("a review's turning point is explained", async (t) => {
    const visitor = await visit(t, `?pos=${GAME}&review=on`);
    const truth = commandLine("explain", GAME.slice(0, 16), "--move", GAME[16]);
    await visitor.sees("Yellow: 2 blunders. Red: 1 blunder.");
    await visitor.page.locator(".turning-point").getByText("Move 17: Yellow’s 4 loses").click();
    await visitor.sees(truth.text);
    await assertThreats(visitor, truth.steps[0]);
    assert.deepEqual(await visitor.marked(".better"), ["c5"]);
    assert.deepEqual(await visitor.page.locator("#line button").allTextContents(), truth.steps.slice(1).map(cellName));
  });
});

onServer((visit) => {
  test("an explanation keeps the user's colours when Red began", async (t) => {
    const visitor = await visit(t, `?pos=${GAME.slice(0, 24)}&first=red&explain=on`);
    await visitor.page.locator("#explanation-text", { hasText: /^Yellow wins in 4 moves/ }).waitFor();
    assert.deepEqual(await visitor.marked(".threat.yellow"), ["a2", "b5", "f5"]);
  });

  test("a move made within the line goes on from there", async (t) => {
    const moves = GAME.slice(0, 24);
    const visitor = await visit(t, `?pos=${moves}&explain=on`);
    await visitor.click("Step through");
    await visitor.press("1");
    await visitor.reaches({ pos: `${moves}71` });
  });

  test("the deciding blunder heads a long list, in sight", async (t) => {
    const game = "112233775566"; // Each move from the seventh on misses a four.
    const visitor = await visit(t, `?pos=${game}&review=on`, { viewport: { width: 1280, height: 800 } });
    await visitor.sees(/Yellow: \d+ blunders/);
    const rows = visitor.page.locator("#blunders li");
    assert.ok((await rows.count()) > 6);
    assert.match(await rows.first().textContent(), /^Turning pointMove 12:/);
    assert.ok((await rows.first().boundingBox()).y < 600);
  });

  test("a review that ran out of time goes on", async (t) => {
    const unproven = { score: null, best_score: null, best: [], lower: -9, upper: 9, best_lower: -9, best_upper: 9 };
    const prepare = mock("review", () => ({ moves: Array(6).fill(unproven) }));
    const visitor = await visit(t, "?pos=start&game=445566&review=on", { prepare });
    await visitor.sees(/Time ran out on \d moves/);
    await visitor.page.unrouteAll();
    await visitor.click("Go on with the review");
    await visitor.sees(/^Yellow: 1 blunder. Red: 1 blunder.$/);
  });

  test("a review's marks stay off the board of Play", async (t) => {
    const visitor = await visit(t, "?pos=4455&review=on");
    await visitor.page.locator("#board .better").first().waitFor();
    await visitor.click("Play from here");
    assert.equal(await visitor.headline(), "Your move");
    assert.equal(await visitor.countDiscs(), 4);
    assert.deepEqual(await visitor.marked(""), []);
  });
});
