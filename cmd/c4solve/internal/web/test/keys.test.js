// The keyboard and the mouse.

import assert from "node:assert/strict";
import { test } from "node:test";
import { onServer } from "./visitor.js";

onServer((visit) => {
  test("works by keyboard alone", async (t) => {
    const visitor = await visit(t);
    await visitor.headline();
    await visitor.press("Space");
    const focused = () => visitor.page.evaluate(() => document.activeElement.ariaLabel ?? "");
    for (let tabs = 0; tabs < 20 && !(await focused()).startsWith("Column 2"); tabs++) await visitor.press("Tab");
    await visitor.press("Enter", "Space");
    assert.equal(await visitor.address("pos"), "422");
    await visitor.headline();
    assert.match(await focused(), /^Column 2\. \w+.*From the bottom: red, yellow$/);
  });

  test("a menu gives the keyboard back to the board", async (t) => {
    const visitor = await visit(t);
    const size = visitor.page.getByLabel("Board size");
    await size.focus();
    await size.selectOption("9x7");
    await visitor.press("5");
    await visitor.reaches({ pos: "5", size: "9x7" });

    await visitor.click("Play");
    const level = visitor.page.getByLabel("Level");
    await level.focus();
    await visitor.press("r");
    await level.focus();
    await visitor.press("e");
    await visitor.sees("The computer played");
    assert.equal(await level.inputValue(), "medium");
    assert.match(await visitor.address("pos"), /^5\d$/);
  });

  test("a menu that was reached with Tab keeps its arrows", async (t) => {
    const visitor = await visit(t);
    await visitor.press("Tab", "Tab", "Tab", "Tab", "ArrowUp", "ArrowUp");
    await visitor.reaches({ size: "5x4" });
  });

  test("a column's number may have two digits", async (t) => {
    const prepare = async (page) => {
      await page.clock.install({ time: 0 });
      await page.clock.pauseAt(3_600_000);
    };
    const visitor = await visit(t, "?size=12x4", { prepare });
    await visitor.press(..."12", ..."10", ..."15", "1");
    await visitor.page.clock.resume();
    await visitor.reaches({ pos: "ljaea" });
  });

  test("a held key or a double click plays once", async (t) => {
    const visitor = await visit(t);
    const hold = async (key) => {
      for (let repeats = 0; repeats < 3; repeats++) await visitor.page.keyboard.down(key);
      await visitor.page.keyboard.up(key);
    };
    await hold("4");
    await visitor.column(3).dblclick();
    await visitor.column(2).focus();
    await hold("Enter");
    assert.equal(await visitor.address("pos"), "432");
  });

  test("Space plays no disc after the button that it pressed has gone", async (t) => {
    const visitor = await visit(t, "?pos=43&game=44(3)");
    await visitor.headline();
    await visitor.page.getByRole("button", { name: "Make main line" }).focus();
    await visitor.press("Space");
    await visitor.page.waitForFunction(() => document.activeElement === document.body);
    await visitor.press("Space");
    assert.equal(await visitor.countDiscs(), 2);
  });
});
