// No work is lost: the modes, Undo, and the browser's history.

import assert from "node:assert/strict";
import { test } from "node:test";
import { onServer } from "./visitor.js";

/** Makes the history throw as Safari's does. */
function limitHistory() {
  let calls = [];
  for (const name of ["pushState", "replaceState"]) {
    const real = history[name].bind(history);
    history[name] = (...args) => {
      calls = [...calls.filter((time) => time > performance.now() - 10_000), performance.now()];
      if (calls.length <= 100) return real(...args);
      window.refused = true;
      throw new DOMException("more than 100 times per 10 seconds", "SecurityError");
    };
  }
}

onServer((visit) => {
  test("each mode keeps its own state, also over a reload", async (t) => {
    const visitor = await visit(t, "?pos=44&game=445(33)3");
    await visitor.click("Play");
    await visitor.press("4");
    await visitor.sees("The computer played");
    const game = await visitor.address("pos");
    await visitor.click("Puzzles");
    await visitor.sees("to move and win");
    const puzzle = await visitor.address("pos");
    await visitor.page.reload();
    await visitor.click("Analyse");
    await visitor.reaches({ pos: "44", game: "445(33)3" });
    await visitor.click("Play");
    await visitor.reaches({ pos: game, mode: "play" });
    await visitor.click("Puzzles");
    await visitor.reaches({ pos: puzzle, mode: "puzzle" });
  });

  test("whatever replaces a game can be undone", async (t) => {
    const visitor = await visit(t, "?pos=445&game=445(33)3");
    const undo = () => visitor.page.locator("#notice").getByRole("button", { name: "Undo" }).click();
    for (const [replace, replaced] of [
      [() => visitor.page.getByLabel("Board size").selectOption("5x4"), { size: "5x4" }],
      [() => visitor.paste("12"), { pos: "12" }],
      [() => visitor.click("Clear board"), { pos: "start" }],
      [() => visitor.click("Delete from here"), { game: "4433" }],
    ]) {
      await replace();
      await visitor.reaches(replaced);
      await undo();
      await visitor.reaches({ pos: "445", game: "445(33)3", size: null });
    }
    await visitor.click("Redo");
    await visitor.reaches({ game: "4433" });
  });

  test("Undo reaches back over later moves and pastes, to the mode that was shown", async (t) => {
    const visitor = await visit(t, "?mode=play&pos=44");
    await visitor.click("New game");
    await visitor.paste("12");
    await visitor.reaches({ pos: "12", mode: null });
    await visitor.press("3");
    await visitor.click("Undo");
    await visitor.reaches({ pos: "start", mode: "play" });
    await visitor.press("ControlOrMeta+z");
    await visitor.reaches({ pos: "44", mode: "play" });
  });

  test("the browser's Back keeps variations, also after a reload", async (t) => {
    const visitor = await visit(t);
    await visitor.press(..."445", "ArrowLeft", ..."33");
    await visitor.page.goBack();
    await visitor.reaches({ pos: "443", game: "445(33)" });
    await visitor.page.reload();
    await visitor.page.goBack();
    await visitor.reaches({ pos: "44", game: "445(33)" });
  });

  test("a held arrow key stays within Safari's limit on the history", async (t) => {
    const visitor = await visit(t, "?pos=4453", { prepare: (page) => page.addInitScript(limitHistory) });
    await visitor.page.evaluate(() => {
      for (let presses = 0; presses < 301; presses++) {
        const key = presses % 2 === 0 ? "ArrowLeft" : "ArrowRight";
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, repeat: true, bubbles: true }));
      }
    });
    await visitor.press("1");
    assert.deepEqual((await visitor.discs()).slice(4), ["...R...", "R..YY.."]);
    await visitor.reaches({ pos: "4451" });
    assert.equal(await visitor.page.evaluate(() => window.refused), undefined);
  });
});
