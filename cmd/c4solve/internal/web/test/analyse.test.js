// The analysis board.

import assert from "node:assert/strict";
import { test } from "node:test";
import { mock, onBothHosts, onServer, resultsOnCommandLine } from "./visitor.js";

/** An open analysis of the empty 4x4 board. */
function openAnalysis(lower, upper, rest = {}) {
  const bounds = { lower: Math.max(...lower), upper: Math.max(...upper), lower_scores: lower, upper_scores: upper };
  return { scores: [null, null, null, null], best: [], estimates: [0.1, 0.2, 0.2, 0.1], ...bounds, ...rest };
}

onBothHosts((visit) => {
  test("analysis says what the command line does", async (t) => {
    const visitor = await visit(t);
    assert.equal(await visitor.headline(), "Yellow wins in 21 moves");
    assert.deepEqual(await visitor.results(), resultsOnCommandLine("start"));
    await visitor.column(4).click();
    await visitor.press(..."44444");
    assert.deepEqual(await visitor.results(), resultsOnCommandLine("444444"));
    await visitor.press("4", "5");
    assert.equal(await visitor.address("pos"), "4444445", "a full column takes no disc");

    await visitor.page.getByLabel("Board size").selectOption("5x5");
    for (const moves of ["3", "33", "332"]) {
      await visitor.column(moves.at(-1)).click();
      assert.deepEqual(await visitor.results(), resultsOnCommandLine(moves, "5x5"));
    }
  });

  test("bounds and estimates are told apart from proofs, and a search gives way to the next", async (t) => {
    const visitor = await visit(t, "?size=9x7&pos=5");
    await visitor.page.getByRole("button", { name: /^Column 5\. estimated/ }).waitFor();
    assert.match(await visitor.page.locator("#board .estimate").first().textContent(), /^≈/);
    assert.equal(await visitor.page.locator("#board .win, #board .loss, #board .draw").count(), 0);
    await visitor.press(..."1515");
    await visitor.page.getByRole("button", { name: /^Column 2\. loses in 1\b/ }).waitFor();
    assert.equal(await visitor.column(2).locator(".result").getAttribute("class"), "result loss");
  });

  test("a variation keeps the game, and survives reload and back", async (t) => {
    const visitor = await visit(t);
    await visitor.press(..."4453", "ArrowLeft", "ArrowLeft", "3", "3");
    assert.equal(await visitor.address("game"), "445(33)3");

    await visitor.page.reload();
    assert.deepEqual(await visitor.results(), resultsOnCommandLine("4433"));
    assert.equal(await visitor.page.getByRole("group", { name: "Variation" }).getByRole("button").count(), 2);
    await visitor.press("ArrowLeft", "ArrowUp", "End");
    assert.equal(await visitor.address("pos"), "4453");

    await visitor.click("Move 3: Yellow, column 3");
    await visitor.click("Make main line");
    assert.equal(await visitor.address("game"), "443(53)3");
    await visitor.press("Delete");
    assert.equal(await visitor.address("game"), "4453");
    await visitor.page.goBack();
    await visitor.reaches({ game: "443(53)3" });
  });
});

onServer((visit) => {
  test("marks every winning four, and nothing else", async (t) => {
    const visitor = await visit(t);
    const games = { 1212121: 4, 1122334: 4, 12233434474: 4, 76655454414: 4, 112244553: 5, 112233: 0 };
    for (const [moves, marked] of Object.entries(games)) {
      await visitor.page.goto(new URL(`?pos=${moves}`, visitor.page.url()).href);
      assert.equal((await visitor.headline()) === "Yellow has won", marked > 0, moves);
      assert.equal(await visitor.page.locator(".four").count(), marked, moves);
    }
  });

  test("names the fault of a bad link, as text", async (t) => {
    const visitor = await visit(t, "?size=<b>1</b>");
    await visitor.sees("there is no board of size <b>1</b>");
    await visitor.page.goto(new URL("?pos=4444444", visitor.page.url()).href);
    await visitor.sees("move 7 cannot be played");
  });

  test("never lets a slow reply overwrite a newer position's", async (t) => {
    // The first reply has arrived, so that no abort can stop it, and is held back.
    const holdFirstReply = () => {
      const realFetch = fetch;
      window.fetch = async (...request) => {
        window.fetch = realFetch;
        const reply = await (await realFetch(...request)).json();
        return { json: () => new Promise((resolve) => Object.assign(window, { release: () => resolve(reply) })) };
      };
    };
    const visitor = await visit(t, "", { prepare: (page) => page.addInitScript(holdFirstReply) });
    await visitor.page.waitForFunction(() => window.release);
    await visitor.press("1");
    await visitor.headline();
    await visitor.page.evaluate(() => window.release());
    assert.deepEqual(await visitor.results(), resultsOnCommandLine("1"));
  });

  test("a proof stays when a later answer proves less", async (t) => {
    const weaker = openAnalysis([-5, -5, -5, -5], [5, 5, 5, 5], { guess: 1 });
    const answers = [openAnalysis([-5, 2, -5, -5], [-1, 5, 5, 5], { best: [2] })];
    const visitor = await visit(t, "?size=4x4", { prepare: mock("analyze", () => answers.shift() ?? weaker) });
    const results = await visitor.results();
    assert.deepEqual(results.slice(0, 2), ["loses in ≤8", "wins in ≤7 *"]);
    assert.equal(await visitor.headline(), "Yellow wins in at most 7 moves");
    await visitor.press("2");
    assert.equal(await visitor.headline(), "Yellow wins in at most 6 moves");
  });

  test("no column is called the best while a tie is open, or on a guess", async (t) => {
    let answer = openAnalysis([-5, 2, -5, -5], [-1, 2, 2, 1], { best: [2] });
    const visitor = await visit(t, "?size=4x4", { prepare: mock("analyze", () => answer) });
    await visitor.sees("Yellow to move. Nothing beats column 2, but column 3 may be as good.");
    answer = openAnalysis([-5, -5, -5, -5], [5, 5, 5, 5], { guess: 3 });
    await visitor.page.reload();
    await visitor.sees("Yellow to move. A guess: column 3.");
  });

  test("mirror columns get the same estimate", async (t) => {
    const visitor = await visit(t, "?size=9x7&pos=5");
    await visitor.page.locator("#board .estimate", { hasText: "≈" }).first().waitFor();
    const words = await visitor.page.locator("#board .result").allTextContents();
    assert.deepEqual(words, words.toReversed());
  });

  test("Space after Think longer thinks longer, and plays no disc", async (t) => {
    let asked = 0;
    const prepare = mock("analyze", () => {
      asked++;
      return openAnalysis([-5, -5, -5, -5], [5, 5, 5, 5], { guess: 3 });
    });
    const visitor = await visit(t, "?size=4x4", { prepare });
    await visitor.headline();
    const before = asked;
    await visitor.click("Think longer");
    await visitor.headline();
    await visitor.press("Space");
    await visitor.headline();
    assert.equal(await visitor.countDiscs(), 0);
    assert.equal(asked, before + 2);
  });
});
