// Games come from strangers: their text stays text, and their scripts cannot freeze the tab.

import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";
import { createProfile, openGame } from "./browser.js";
import { browser } from "./fixture.js";
import { createDirectory, exportPage, formatCorridorMap } from "./tilery.js";

test("names, messages and file names that look like HTML stay text", async (t) => {
  const markup = `</script></title></pre><!--<script><b id="injected">&amp;`;
  const quoted = JSON.stringify(markup);
  const fileName = "<b id=injected>.yaml";
  const directory = createDirectory({
    "pack.yaml": `name: ${quoted}\nauthor: ${quoted}\ntitle_screen: {text: ${quoted}}\nlevels: ["${fileName}", b.yaml]\n`,
    LICENSE: markup,
    [fileName]: formatCorridorMap({ name: markup, length: 2, script: `game.say('said ' .. [[${markup}]])` }),
    "b.yaml": formatCorridorMap({ length: 2, script: `error('failed ' .. [[${markup}]])` }),
  });
  const profile = await createProfile(t, browser);
  const pagePath = await exportPage(directory);
  /** @param {import("./browser.js").GameDriver} game */
  const assertNothingInjected = async (game) => assert.equal(await game.frame.locator("#injected").count(), 0);

  const game = await openGame(profile, pagePath);
  assert.equal(await game.page.title(), markup);
  await game.waitForText(markup);
  await assertNothingInjected(game);
  await game.pressKeys("l");
  await game.findVisible('[data-level="0"]').waitFor();
  await assertNothingInjected(game);
  await game.findVisible('[data-level="0"]').click();
  await game.waitForStatus("playing");
  await game.pressKeys("ArrowRight");
  await game.waitForText(`said ${markup}`);
  await game.frame.locator("#announcer", { hasText: `said ${markup}` }).waitFor({ state: "attached" });
  await assertNothingInjected(game);

  const failingGame = await openGame(profile, pagePath, "#level=b");
  await failingGame.pressKeys("ArrowRight");
  await failingGame.waitForText(`failed ${markup}`);
  await assertNothingInjected(failingGame);
});

test("a runaway script ends with its file and line, and the tab stays responsive", async (t) => {
  const directory = createDirectory({ "loop.yaml": formatCorridorMap({ length: 3, script: "while true do end" }) });
  const game = await openGame(await createProfile(t, browser), await exportPage(path.join(directory, "loop.yaml")));
  await game.pressKeys("ArrowRight");
  await game.page.keyboard.press("ArrowRight");
  const wasBusy = await game.frame.evaluate(() => document.body.dataset.busy);
  assert.equal(wasBusy, "true", "the page answers while the script runs");
  await game.findVisible("#error").filter({ hasText: "loop.yaml:8" }).waitFor();
  await game.saveScreenshot("runaway");
  assert.doesNotMatch(await game.frame.locator("body").innerText(), new RegExp(RegExp.escape(directory)));

  await game.pressKeys("Escape", "ArrowLeft");
  await game.waitForMoveCount(2);
});
