// The places from which a page must work, and the requests that it must not make.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { createProfile, GameDriver, openGame, startStaticHost } from "./browser.js";
import { browser } from "./fixture.js";
import { getBuiltInPage, parseMoves } from "./tilery.js";

const pagePath = await getBuiltInPage("sokoban");
const pageContent = readFileSync(pagePath);
const firstLevel = "#level=first-day";

/** @param {GameDriver} game */
async function winFirstLevel(game) {
  await game.playOnDesktop(parseMoves("down right up right down left down right right"));
  await game.waitForStatus("won");
}

test("a page makes no request from a file or from a static host", async (t) => {
  const host = await startStaticHost(t, { "/game/": pageContent });
  const profile = await createProfile(t, browser);
  /** @type {string[]} */
  const requestedURLs = [];
  profile.on("request", (request) => requestedURLs.push(request.url()));
  await winFirstLevel(await openGame(profile, pagePath, firstLevel));
  await winFirstLevel(await openGame(profile, `${host.origin}/game/`, firstLevel));
  assert.equal(requestedURLs.filter((url) => !/^(blob|data):/.test(url)).length, 2, requestedURLs.join("\n"));
  assert.deepEqual(host.requestedPaths, ["/game/"]);
});

test("the Content-Security-Policy blocks requests and injected scripts", async (t) => {
  const host = await startStaticHost(t, { "/": pageContent });
  const profile = await browser.newContext(); // createProfile would report the violations
  t.after(() => profile.close());
  const game = await openGame(profile, `${host.origin}/`);
  const results = await game.frame.evaluate(async () => {
    const script = document.createElement("script");
    script.text = "document.title = 'injected'";
    document.body.append(script);
    const image = Object.assign(new Image(), { src: "/image" });
    const requests = await Promise.allSettled([fetch("/fetch"), image.decode()]);
    return [document.title, ...requests.map((request) => request.status)];
  });
  assert.deepEqual(results, ["Sokoban", "rejected", "rejected"]);
  assert.deepEqual(host.requestedPaths, ["/"]);
});

for (const [sandbox, hasStorage] of [["allow-scripts", false], ["allow-scripts allow-same-origin", true]]) {
  test(`a page plays in a cross-origin iframe with sandbox="${sandbox}"`, async (t) => {
    const gameHost = await startStaticHost(t, { "/": pageContent });
    const outerPage = `<link rel="icon" href="data:,"><iframe sandbox="${sandbox}" src="${gameHost.origin}/${firstLevel}" width="800" height="600"></iframe>`;
    const outerHost = await startStaticHost(t, { "/": outerPage });
    const page = await (await createProfile(t, browser)).newPage();
    await page.goto(outerHost.origin);
    const game = new GameDriver(page, page.frames()[1]);
    await game.waitUntilLoaded();
    await game.findVisible("#level-title").click(); // gives the frame the focus
    await winFirstLevel(game);
    assert.equal(await game.findVisible("#storage-warning").count(), hasStorage ? 0 : 1);
    await game.saveScreenshot(hasStorage ? "iframe" : "iframe-without-storage");
  });
}

test("a page plays on a host that forbids workers", async (t) => {
  const host = await startStaticHost(t, { "/": pageContent }, { "Content-Security-Policy": "worker-src 'none'" });
  const profile = await browser.newContext(); // createProfile would report the violation
  t.after(() => profile.close());
  await winFirstLevel(await openGame(profile, `${host.origin}/`, firstLevel));
});
