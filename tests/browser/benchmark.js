// Measures the game page against its targets, and prints a table. Run it with `npm run benchmark` on an idle machine.

import { statSync } from "node:fs";
import path from "node:path";
import { devices, launchBrowser, openGame } from "./browser.js";
import { createDirectory, exportPage, getBuiltInPage, listBuiltInGames, runTilery } from "./tilery.js";

/** @import { GameDriver } from "./browser.js" */

const loadCount = 5;
const keyCount = 60;

/**
 * @param {number[]} values
 * @param {number} fraction 0.5 gives the median.
 */
function findPercentile(values, fraction) {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(fraction * sorted.length))];
}

/** Marks the time at which the board is first drawn. It runs in the page, before the page's scripts. */
function markFirstBoard() {
  const observer = new MutationObserver(() => {
    performance.mark("first-board");
    observer.disconnect();
  });
  observer.observe(document, { subtree: true, attributeFilter: ["data-move-count"] });
}

/**
 * Opens a page in a new profile, and returns the milliseconds from navigation to the first text and to the first board.
 * @param {string} pagePath
 * @param {string} fragment
 */
async function measureLoad(pagePath, fragment) {
  const profile = await browser.newContext(devices.desktop);
  await profile.addInitScript(markFirstBoard);
  const game = await openGame(profile, pagePath, fragment);
  await game.frame.locator("#board[data-move-count]").waitFor();
  const [firstText, firstBoard] = await game.frame.evaluate(() =>
    ["first-contentful-paint", "first-board"].map((name) => performance.getEntriesByName(name)[0].startTime));
  await profile.close();
  return { firstText, firstBoard };
}

/**
 * Presses keys in turn, and returns the frame rate meanwhile and the number of frames that each took to be drawn.
 * @param {GameDriver} game
 * @param {string[]} keys
 */
async function measurePlay(game, keys) {
  const recording = await game.frame.evaluateHandle(() => {
    const state = { startTime: performance.now(), frameCount: 0, latencies: /** @type {number[]} */ ([]) };
    let frameOfKey = 0;
    const countFrame = () => {
      state.frameCount++;
      requestAnimationFrame(countFrame);
    };
    requestAnimationFrame(countFrame); // before the page's callback in each frame, so the frame that draws is counted
    addEventListener("keydown", () => (frameOfKey = state.frameCount), { capture: true });
    const board = /** @type {HTMLElement} */ (document.getElementById("board"));
    let drawnMoveCount = board.dataset.moveCount;
    new MutationObserver(() => {
      if (board.dataset.moveCount !== drawnMoveCount) {
        drawnMoveCount = board.dataset.moveCount;
        state.latencies.push(state.frameCount - frameOfKey);
      }
    }).observe(board, { attributeFilter: ["data-move-count"] });
    return state;
  });
  for (let index = 0; index < keyCount; index++) {
    await game.page.keyboard.press(keys[index % keys.length]);
    await game.frame.waitForFunction(({ state, expectedCount }) => state.latencies.length >= expectedCount, { state: recording, expectedCount: index + 1 });
  }
  return recording.evaluate(({ startTime, frameCount, latencies }) => ({ frameRate: 1000 * frameCount / (performance.now() - startTime), latencies }));
}

/** Returns the page of a walkable map of 1024 × 1024 cells. */
async function exportLargeMap() {
  const mapPath = path.join(createDirectory(), "large.yaml");
  await runTilery("generate", "caves", "--size", "1024x1024", "--param", "rock=35", "--seed", "1", "-o", mapPath);
  return exportPage(mapPath);
}

const browser = await launchBrowser();

const loadRows = [];
for (const { name, level, seed } of listBuiltInGames()) {
  const pagePath = await getBuiltInPage(name);
  const loads = [];
  for (let index = 0; index < loadCount; index++) {
    loads.push(await measureLoad(pagePath, `#level=${level}&seed=${seed}`));
  }
  loadRows.push({
    game: name,
    "MB (≤ 4)": Number((statSync(pagePath).size / 1e6).toFixed(2)),
    "loading screen, ms": Math.round(findPercentile(loads.map((load) => load.firstText), 0.5)),
    "first turn, ms (≤ 1000)": Math.round(findPercentile(loads.map((load) => load.firstBoard), 0.5)),
  });
}
console.table(loadRows);

const playRows = [];
for (const { name, pagePath, fragment, keys } of [
  { name: "sokoban", pagePath: await getBuiltInPage("sokoban"), fragment: "#level=first-day", keys: ["ArrowRight", "ArrowLeft"] },
  { name: "adventure", pagePath: await getBuiltInPage("adventure"), fragment: "#level=village", keys: ["ArrowUp", "ArrowDown"] },
  { name: "1024 × 1024 map", pagePath: await exportLargeMap(), fragment: "", keys: ["ArrowRight", "ArrowLeft"] },
]) {
  const profile = await browser.newContext(devices.desktop);
  const game = await openGame(profile, pagePath, fragment);
  await game.waitForMoveCount(0);
  const { frameRate, latencies } = await measurePlay(game, keys);
  await profile.close();
  playRows.push({
    game: name,
    "frames a second (60)": Math.round(frameRate),
    "frames to draw a key: median (≤ 2)": findPercentile(latencies, 0.5),
    "95th percentile": findPercentile(latencies, 0.95),
  });
}
console.table(playRows);

await browser.close();
