// Plays each built-in game to the end of its stored replay, by real input.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import test from "node:test";
import { createProfile, devices, openGame } from "./browser.js";
import { browser } from "./fixture.js";
import { getBuiltInPage, listBuiltInGames } from "./tilery.js";

for (const { name, level, seed, moves, finalStatus } of listBuiltInGames()) {
  for (const deviceName of /** @type {const} */ (["desktop", "phone"])) {
    test(`${name} is played to the end on a ${deviceName}`, async (t) => {
      // Each swipe waits for frames, which come sooner when nothing animates.
      const reducedMotion = deviceName === "phone" ? "reduce" : "no-preference";
      const profile = await createProfile(t, browser, { ...devices[deviceName], reducedMotion });
      const game = await openGame(profile, await getBuiltInPage(name), `#level=${level}&seed=${seed}`);
      await game.waitForStatus("playing");
      await game.saveScreenshot(`${name}-${deviceName}-start`);
      await (deviceName === "phone" ? game.playByTouch(moves) : game.playOnDesktop(moves));
      await game.waitForStatus(finalStatus);
      if (finalStatus === "won") { // the ticks of an endless game add moves of their own
        await game.waitForMoveCount(moves.length);
      }
      await game.saveScreenshot(`${name}-${deviceName}-end`);
    });
  }

  test(`the page of ${name} is at most 4 MB`, async () => {
    const { size } = statSync(await getBuiltInPage(name));
    assert.ok(size <= 4_000_000, `the page has ${size} bytes`);
  });
}

for (const deviceName of /** @type {const} */ (["phone", "landscapePhone"])) {
  test(`a level is chosen from the menu and fits a ${deviceName}`, async (t) => {
    const game = await openGame(await createProfile(t, browser, devices[deviceName]), await getBuiltInPage("sokoban"));
    await game.findVisible('[data-command="level_menu"]').tap();
    await game.waitForStatus("menu");
    await game.saveScreenshot(`menu-${deviceName}`);
    await game.findVisible('[data-level="0"]').tap();
    await game.waitForMoveCount(0);
    await game.findVisible('[data-key="down"]').tap();
    await game.waitForMoveCount(1);
    await game.findVisible('[data-command="undo"]').tap();
    await game.waitForMoveCount(0);
    await game.saveScreenshot(`sokoban-${deviceName}`);
    const overflow = await game.frame.evaluate(() => {
      const { scrollWidth, scrollHeight } = document.documentElement;
      return [scrollWidth - innerWidth, scrollHeight - innerHeight];
    });
    assert.deepEqual(overflow, [0, 0]);
  });
}

test("a long press flags a cell", async (t) => {
  const game = await openGame(await createProfile(t, browser, devices.phone), await getBuiltInPage("minesweeper"), "#level=beginner&seed=0");
  await game.playByTouch([{ action: "open", cell: [7, 7], answers: [] }]);
  await game.sendTouch("touchStart", await game.locateCell([0, 0]));
  await game.waitForMoveCount(2);
  await game.sendTouch("touchEnd");
  assert.match(await game.downloadReplay(), /open:7,7 flag:0,0\n/);
});

test("a hint is found in the browser", async (t) => {
  const game = await openGame(await createProfile(t, browser), await getBuiltInPage("sokoban"), "#level=first-day");
  await game.findVisible('[data-command="hint"]').click();
  await game.waitForText(/Try (up|down|left|right)/);
});

test("a pinch zooms the board", async (t) => {
  const game = await openGame(await createProfile(t, browser, devices.phone), await getBuiltInPage("minesweeper"), "#level=expert");
  await game.waitForMoveCount(0);
  const initialCellWidth = Number(await game.frame.locator("#board").getAttribute("data-cell-width"));
  const { x, y } = await game.locateBoardCentre();
  await game.sendTouch("touchStart", { x: x - 30, y }, { x: x + 30, y });
  await game.sendTouch("touchMove", { x: x - 90, y }, { x: x + 90, y });
  await game.sendTouch("touchEnd");
  await game.frame.waitForFunction((width) => Number(document.getElementById("board")?.dataset.cellWidth) > width, initialCellWidth);
  await game.waitUntilIdle();
  await game.waitForMoveCount(0);
});

test("a gamepad moves and undoes", async (t) => {
  const game = await openGame(await createProfile(t, browser), await getBuiltInPage("sokoban"), "#level=first-day");
  // Chromium cannot emulate a gamepad, so this one presses a button for one poll.
  const pressButton = (/** @type {number} */ buttonIndex) => game.frame.evaluate((pressedIndex) => {
    navigator.getGamepads = () => {
      const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === pressedIndex }));
      pressedIndex = -1;
      return /** @type {Gamepad[]} */ (/** @type {unknown} */ ([{ index: 0, connected: true, mapping: "standard", axes: [0, 0], buttons }]));
    };
    dispatchEvent(new Event("gamepadconnected"));
  }, buttonIndex);
  const [buttonB, buttonDown] = [1, 13];
  await pressButton(buttonDown);
  await game.waitForMoveCount(1);
  await pressButton(buttonB);
  await game.waitForMoveCount(0);
});
