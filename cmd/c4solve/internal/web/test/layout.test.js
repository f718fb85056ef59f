// The page on screens of three sizes.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { GAME, onServer } from "./visitor.js";

const SCREENS = {
  desktop: { viewport: { width: 1280, height: 800 }, colorScheme: "light" },
  phone: { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true, colorScheme: "dark" },
  "phone on its side": { viewport: { width: 844, height: 340 }, hasTouch: true, isMobile: true, colorScheme: "light" },
};

async function assertInSight(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  const screen = locator.page().viewportSize();
  assert.ok(x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height, `${locator} is cut off`);
}

async function assertAccessible({ page }) {
  await page.evaluate(axe.source);
  // The text on a column or a move is part of a picture, which its label spells out.
  const rules = { "label-content-name-mismatch": { enabled: false } };
  const { violations } = await page.evaluate((options) => window.axe.run(options), { rules });
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    [],
  );
}

onServer((visit) => {
  for (const [name, screen] of Object.entries(SCREENS)) {
    test(`on a ${name}, the board and the steps stay in sight, and axe finds no fault`, async (t) => {
      const visitor = await visit(t, `?pos=${GAME}&review=on`, screen);
      const { page } = visitor;
      const board = page.locator("#board");
      assert.ok((await page.locator("header").boundingBox()).height < 80, "the header is one row");
      await visitor.sees("Turning point");
      await assertInSight(page.locator(".turning-point"));
      await visitor.click("Move 17: Yellow’s 4 loses");
      await page.locator("#line button").last().click();
      await page.locator("#moves").scrollIntoViewIfNeeded();
      await assertInSight(board);
      await assertInSight(page.getByRole("button", { name: "Back", exact: true }));
      await assertAccessible(visitor);

      for (const size of ["7x6", "16x7", "4x16"]) {
        await page.goto(new URL(`?mode=play&pos=44&size=${size}`, page.url()).href);
        await assertInSight(board);
        await assertInSight(page.getByText("Take back"));
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), screen.viewport.width);
      }
      await assertAccessible(visitor);
    });
  }

  test("a phone has the tools in a menu", async (t) => {
    const visitor = await visit(t, "", SCREENS.phone);
    await visitor.click("Menu");
    await visitor.paste("44");
    await visitor.reaches({ pos: "44" });
    assert.equal(await visitor.page.getByLabel("Board size").isVisible(), false);
  });
});
