// What `tilery export` and `tilery play --web` do with the real engine.

import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";
import { createProfile, openGame } from "./browser.js";
import { browser } from "./fixture.js";
import { createDirectory, exportPage, formatCorridorMap, runTilery, startPlaytestServer, writeFiles } from "./tilery.js";

test("an export prints the findings of a check", async () => {
  const directory = createDirectory({ "a.yaml": formatCorridorMap({ script: "game.wim()" }) });
  const { stdout, stderr } = await runTilery("export", path.join(directory, "a.yaml"), "-o", path.join(directory, "a.html"));
  assert.match(stderr, /a\.yaml:8.*wim/);
  assert.match(stdout, /^Wrote .*a\.html/);
});

test("hints use the solutions of an export that has them", async (t) => {
  // No search can find the one sequence of 40 moves that wins.
  const directory = createDirectory({
    "pack.yaml": "levels: [a.yaml]\nrules: lock.lua\n",
    "a.yaml": formatCorridorMap(),
    "lock.lua": `return { on_move = function(dx, dy)
      state.code = (state.code or "") .. dx .. dy
      if state.code == ("0110"):rep(20) then game.win() end
    end }`,
    "a.replay.yaml": `version: 1\nlevel: a.yaml\nseed: 0\nstatus: won\nmoves: ${"down right ".repeat(20)}\n`,
  });
  const game = await openGame(await createProfile(t, browser), await exportPage(directory, "--solutions"));
  await game.pressKeys("ArrowDown");
  await game.findVisible('[data-command="hint"]').click();
  await game.waitForText(/39 more moves.*Try right/);
});

test("a playtest reloads with its moves replayed when a file is saved", async (t) => {
  const directory = createDirectory({ "a.yaml": formatCorridorMap() });
  const game = await openGame(await createProfile(t, browser), await startPlaytestServer(t, path.join(directory, "a.yaml")));
  await game.pressKeys("ArrowRight", "ArrowRight");

  writeFiles(directory, { "a.yaml": "size: broken\n" });
  await game.waitForText(/a\.yaml:1/);
  await game.saveScreenshot("playtest-error");

  writeFiles(directory, { "a.yaml": formatCorridorMap({ length: 3 }) });
  await game.waitForStatus("won");
  await game.waitForMoveCount(2);
});

test("a playtest shows what scripts print, and keeps its moves when a script is stopped", async (t) => {
  const directory = createDirectory({ "a.yaml": formatCorridorMap({ script: 'print("entered") if state.seen then while true do end end state.seen = true' }) });
  const game = await openGame(await createProfile(t, browser), await startPlaytestServer(t, path.join(directory, "a.yaml")));
  await game.pressKeys("ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft");
  await game.waitForText("entered");
  await game.saveScreenshot("playtest-print");

  // The button's handler is called directly, since the step budget may end the loop before the button appears.
  await game.page.keyboard.press("ArrowRight");
  await game.frame.locator("#stop").dispatchEvent("click");
  await game.waitForText("replayed 5 of 5 moves");
  await game.waitForMoveCount(5);
});

test("a playtest takes a built-in level, a seed and params", async (t) => {
  const url = await startPlaytestServer(t, "minesweeper/expert", "--seed", "7", "--param", "mines=20");
  const game = await openGame(await createProfile(t, browser), url);
  await game.pressKeys("Space");
  const replay = await game.downloadReplay();
  assert.match(replay, /^seed: 7$/m);
  assert.match(replay, /mines: "?20/);
});
