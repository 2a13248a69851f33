// Saved games, links and replays.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import test from "node:test";
import { createProfile, openGame } from "./browser.js";
import { browser } from "./fixture.js";
import { createDirectory, exportPage, formatCorridorMap, getBuiltInPage, parseMoves, runTilery, writeFiles } from "./tilery.js";

/** Returns the directory of a new pack whose only level is a corridor. */
function createCorridorPack() {
  return createDirectory({ "pack.yaml": "name: Corridor\nlevels: [a.yaml]\n", "a.yaml": formatCorridorMap() });
}

test("a save survives a reload and a re-export, and belongs to one game", async (t) => {
  const directory = createCorridorPack();
  const profile = await createProfile(t, browser);
  const game = await openGame(profile, await exportPage(directory));
  await game.pressKeys("ArrowRight", "ArrowRight");
  await game.reloadPage();
  await game.waitForMoveCount(2);
  await game.page.close();

  const otherGame = await openGame(profile, await exportPage(createCorridorPack()));
  await otherGame.waitForMoveCount(0);

  writeFiles(directory, { "pack.yaml": "name: Renamed\nlevels: [a.yaml]\n", "a.yaml": formatCorridorMap({ name: "Renamed" }) });
  const editedGame = await openGame(profile, await exportPage(directory));
  await editedGame.waitForMoveCount(2);
  await editedGame.pressKeys("ArrowRight", "ArrowRight");
  await editedGame.waitForStatus("won");
});

test("a save that an edit has invalidated is kept until the player decides", async (t) => {
  const directory = createCorridorPack();
  const profile = await createProfile(t, browser);
  const originalPage = await exportPage(directory);
  const game = await openGame(profile, originalPage);
  await game.pressKeys("ArrowRight", "ArrowRight", "ArrowRight");
  await game.page.close();

  writeFiles(directory, { "a.yaml": formatCorridorMap({ length: 3 }) });
  const editedGame = await openGame(profile, await exportPage(directory));
  await editedGame.waitForText("Your saved game");
  await editedGame.saveScreenshot("incompatible-save");
  await editedGame.page.close();

  await (await openGame(profile, originalPage)).waitForMoveCount(3);
});

test("two tabs do not corrupt a save", async (t) => {
  const pagePath = await exportPage(createCorridorPack());
  const profile = await createProfile(t, browser);
  const firstTab = await openGame(profile, pagePath);
  await firstTab.pressKeys("ArrowRight");
  const secondTab = await openGame(profile, pagePath);
  await secondTab.pressKeys("ArrowRight", "ArrowLeft", "ArrowRight", "ArrowLeft");
  await firstTab.pressKeys("ArrowRight", "ArrowRight");
  await secondTab.page.close();

  await firstTab.reloadPage();
  await firstTab.waitForMoveCount(3);
  await firstTab.pressKeys("ArrowRight");
  await firstTab.waitForStatus("won");
});

test("a game plays when storage is full, and says that it is not saved", async (t) => {
  const profile = await createProfile(t, browser);
  await profile.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("The quota is exceeded", "QuotaExceededError");
    };
  });
  const game = await openGame(profile, await exportPage(createCorridorPack()));
  await game.playOnDesktop(parseMoves("right*4"));
  await game.waitForStatus("won");
  await game.findVisible("#storage-warning").waitFor();
});

test("a link selects a level and a seed", async (t) => {
  const profile = await createProfile(t, browser);
  const game = await openGame(profile, await getBuiltInPage("minesweeper"), "#level=heart&seed=123");
  await game.pressKeys("Space");
  assert.match(await game.downloadReplay(), /^level: minesweeper\/heart\nseed: 123$/m);

  const wrongLink = await openGame(profile, await getBuiltInPage("minesweeper"), "#level=hart");
  await wrongLink.waitForText(/did you mean "heart"/);
});

test("a finished game's link replays it, and tilery test accepts its download", async (t) => {
  const directory = createCorridorPack();
  const game = await openGame(await createProfile(t, browser), await exportPage(directory));
  await game.playOnDesktop(parseMoves("right left right*4"));
  await game.waitForStatus("won");

  const replayPath = path.join(directory, "a.replay.yaml");
  writeFileSync(replayPath, await game.downloadReplay());
  const { stdout } = await runTilery("test", replayPath);
  assert.match(stdout, /ok, won after 6 moves/);

  const viewer = await openGame(await createProfile(t, browser), await game.findVisible('input[name="replay"]').inputValue());
  await viewer.waitForMoveCount(6);
  await viewer.waitForStatus("won");
});
