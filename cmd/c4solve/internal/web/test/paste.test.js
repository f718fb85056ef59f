// Paste and Copy.

import assert from "node:assert/strict";
import { test } from "node:test";
import { onBothHosts, onServer, resultsOnCommandLine } from "./visitor.js";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const RED_BEGAN = `${"⚪⚪⚪⚪⚪⚪⚪\n".repeat(4)}⚪⚪⚪🟡⚪⚪⚪\n⚪🔴🔴🔴🟡⚪⚪`;

async function copyAndPaste(visitor, form) {
  await visitor.click("Copy");
  await visitor.click(`Copy ${form}`);
  await visitor.sees(`${form} copied.`);
  await visitor.click("Close");
  await visitor.click("Clear board");
  await visitor.press("ControlOrMeta+V");
  await visitor.sees(/^Pasted\.$/);
}

onBothHosts((visit) => {
  test("what is pasted can be copied and pasted again", async (t) => {
    const visitor = await visit(t, "", CLIPBOARD);
    await visitor.paste(`${". . . . . . .\n".repeat(4)}. . . o . . .\n. x x x o . .`);
    await visitor.sees("From a board of 5 discs");
    for (const form of ["Link", "Moves", "Grid", "Kaggle"]) {
      await copyAndPaste(visitor, form);
      assert.deepEqual(await visitor.results(), resultsOnCommandLine("44352"), form);
    }
  });

  test("an error names the dialog's controls, offers to set them, and stays text", async (t) => {
    const visitor = await visit(t);
    for (const [text, remedy, fields] of [
      [`${".....\n".repeat(3)}..x..`, "Size: 5x4", { pos: "3", size: "5x4" }],
      ["2210", "Columns count from 0", { pos: "3321" }],
      [`${".....\n".repeat(3)}R...Y`, "First to play: Red", { pos: "15", first: "red" }],
    ]) {
      await visitor.paste(text);
      await visitor.page.locator("#paste-error", { hasText: `“${remedy}”` }).waitFor();
      assert.doesNotMatch(await visitor.page.locator("#paste-error").textContent(), /"(size|first|zero_based)"/);
      await visitor.click(`Use “${remedy}”`);
      await visitor.reaches(fields);
    }
    await visitor.paste('<img src="x" id="injected">');
    await visitor.page.locator("#paste-error", { hasText: "<" }).waitFor();
    assert.equal(await visitor.page.locator("#injected").count(), 0);
  });
});

onServer((visit) => {
  test("the user's colours stay when Red began: on the board, in the link and in the grid", async (t) => {
    const visitor = await visit(t, "", CLIPBOARD);
    await visitor.paste(RED_BEGAN);
    await visitor.sees("Yellow wins in 18 moves");
    await visitor.page.reload();
    assert.deepEqual((await visitor.discs()).slice(4), ["...Y...", ".RRRY.."]);
    await visitor.press("1"); // With as many discs of each, the grid must say who began.
    for (const form of ["Link", "Grid"]) {
      await copyAndPaste(visitor, form);
      assert.deepEqual((await visitor.discs()).slice(4), ["...Y...", "YRRRY.."], form);
      await visitor.sees("Red to move.");
    }
  });

  test("the grid of an empty or a finished board reads back", async (t) => {
    for (const query of ["?pos=start&game=4", "?pos=1212121&first=red", "?pos=12121232&first=red"]) {
      const visitor = await visit(t, query, CLIPBOARD);
      const discs = await visitor.discs();
      await copyAndPaste(visitor, "Grid");
      assert.deepEqual(await visitor.discs(), discs, query);
    }
  });

  test("only the moves after a pasted board are reviewed", async (t) => {
    const visitor = await visit(t, "?review=on");
    await visitor.paste(RED_BEGAN);
    await visitor.sees("There is no move to review yet. A board does not show the order");
    await visitor.press("7");
    await visitor.page.reload();
    await visitor.sees("Yellow: 1 blunder. Red: 0 blunders.");
    assert.equal(await visitor.page.locator("#graph button").count(), 1);
    await visitor.press("Home");
    assert.equal(await visitor.countDiscs(), 5);
  });

  test("a link from another host keeps its size and variations, and may be the empty board's", async (t) => {
    const visitor = await visit(t);
    await visitor.paste("https://club.example/c4/?pos=33&game=33%284%292&size=5x4");
    await visitor.reaches({ pos: "33", game: "33(4)2", size: "5x4" });
    await visitor.paste("https://club.example/c4/");
    await visitor.reaches({ pos: "start", game: null, size: null });
    await visitor.paste("<https://club.example/c4/?pos=33&size=5x4>");
    await visitor.reaches({ pos: "33", size: "5x4" });
    await visitor.paste("https://games.example/table?game=1234");
    await visitor.page.locator("#paste-error", { hasText: /./ }).waitFor();
  });

  test("First row turns a board", async (t) => {
    const visitor = await visit(t, "?size=4x4");
    await visitor.click("Paste");
    await visitor.page.locator("#paste-text").fill("x...\no...\nx...\no...");
    await visitor.page.getByLabel("First row").selectOption("bottom");
    await visitor.click("Load");
    await visitor.sees("Pasted.");
    assert.deepEqual(await visitor.discs(), ["R...", "Y...", "R...", "Y..."]);
  });
});
