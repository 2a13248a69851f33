// Opens pages in Chromium, and plays them by real input.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { BrowserContext, BrowserContextOptions, Frame, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */
/** @import { Move } from "./tilery.js" */

/** @type {Record<"desktop" | "phone" | "landscapePhone", BrowserContextOptions>} */
export const devices = {
  desktop: { viewport: { width: 1280, height: 720 } },
  phone: { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true },
  landscapePhone: { viewport: { width: 844, height: 390 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true },
};

/** Launches the browser that CHROMIUM names, or else the chromium on the PATH. */
export function launchBrowser() {
  const candidates = (process.env.PATH ?? "").split(path.delimiter).map((directory) => path.join(directory, "chromium"));
  const executablePath = process.env.CHROMIUM ?? candidates.find((candidate) => existsSync(candidate));
  assert.ok(executablePath, "put chromium on the PATH, or set CHROMIUM to the path of a browser");
  return chromium.launch({ executablePath, args: ["--disable-quic", "--disable-gpu"] });
}

/**
 * Returns a browser profile with empty storage, which is closed when the test ends. The test
 * fails if a page of it throws an exception or violates its Content-Security-Policy.
 * @param {TestContext} t
 * @param {import("playwright-core").Browser} browser
 * @param {BrowserContextOptions} options
 */
export async function createProfile(t, browser, options = devices.desktop) {
  const profile = await browser.newContext(options);
  profile.setDefaultTimeout(60_000);
  /** @type {string[]} */
  const errors = [];
  profile.on("weberror", (error) => errors.push(String(error.error().stack)));
  profile.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) {
      errors.push(message.text());
    }
  });
  t.after(async () => {
    await profile.close();
    assert.deepEqual(errors, []);
  });
  return profile;
}

/**
 * Serves responses, which are HTML by path, on the loopback interface until the test ends.
 * @param {TestContext} t
 * @param {Record<string, string | Buffer>} responses
 * @param {Record<string, string>} headers
 */
export async function startStaticHost(t, responses, headers = {}) {
  /** @type {string[]} */
  const requestedPaths = [];
  const server = createServer((request, response) => {
    const requestedPath = request.url ?? "";
    requestedPaths.push(requestedPath);
    response.writeHead(requestedPath in responses ? 200 : 404, { "Content-Type": "text/html; charset=utf-8", ...headers });
    response.end(responses[requestedPath]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { origin: `http://127.0.0.1:${port}`, requestedPaths };
}

/**
 * Opens location, which is a URL or the path of a page, in a new tab, and waits until the game has loaded.
 * @param {BrowserContext} profile
 * @param {string} location
 * @param {string} fragment
 */
export async function openGame(profile, location, fragment = "") {
  const page = await profile.newPage();
  const url = path.isAbsolute(location) ? pathToFileURL(location).href : location;
  await page.goto(url + fragment);
  const game = new GameDriver(page, page.mainFrame());
  await game.waitUntilLoaded();
  return game;
}

/** The keys of the actions that every ruleset with walking has. */
const arrowKeys = new Map([["up", "ArrowUp"], ["down", "ArrowDown"], ["left", "ArrowLeft"], ["right", "ArrowRight"]]);

/** The finger's travel in a swipe, in CSS pixels. */
const swipeOffsets = new Map([["up", [0, -60]], ["down", [0, 60]], ["left", [-60, 0]], ["right", [60, 0]]]);

/** Plays the game in one frame of a tab. */
export class GameDriver {
  /** @type {Promise<import("playwright-core").CDPSession> | undefined} */
  #devToolsSession;

  /**
   * @param {Page} page
   * @param {Frame} frame
   */
  constructor(page, frame) {
    this.page = page;
    this.frame = frame;
  }

  async waitUntilLoaded() {
    await this.frame.waitForFunction(() => (document.body?.dataset.status ?? "loading") !== "loading");
    await this.waitUntilIdle();
  }

  /** Waits until the engine has answered all input. */
  waitUntilIdle() {
    return this.frame.evaluate(() => new Promise((resolve) => {
      const resolveIfIdle = () => {
        if (document.body.dataset.busy !== "true") {
          observer.disconnect();
          resolve(undefined);
        }
      };
      const observer = new MutationObserver(resolveIfIdle);
      observer.observe(document.body, { attributeFilter: ["data-busy"] });
      resolveIfIdle();
    }));
  }

  /** @param {string} status */
  waitForStatus(status) {
    return this.frame.locator(`body[data-status="${status}"]`).waitFor();
  }

  /**
   * Waits until the board is drawn as it is after moveCount moves.
   * @param {number} moveCount
   */
  waitForMoveCount(moveCount) {
    return this.frame.locator(`#board[data-move-count="${moveCount}"]`).waitFor();
  }

  /**
   * Waits until a visible element contains text.
   * @param {string | RegExp} text
   */
  waitForText(text) {
    return this.frame.getByText(text).filter({ visible: true }).first().waitFor();
  }

  async reloadPage() {
    await this.page.reload();
    await this.waitUntilLoaded();
  }

  /** @param {...string} keys */
  async pressKeys(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
    await this.waitUntilIdle();
  }

  /**
   * Returns the visible elements that match selector.
   * @param {string} selector
   */
  findVisible(selector) {
    return this.frame.locator(selector).filter({ visible: true });
  }

  /**
   * Returns the centre of cell, in the coordinates of the viewport.
   * @param {[number, number]} cell
   */
  locateCell(cell) {
    return this.frame.locator("#board").evaluate(async (board, [x, y]) => {
      await new Promise(requestAnimationFrame); // the geometry is that of the last frame
      const { left, top } = board.getBoundingClientRect();
      const { originX, originY, cellWidth, cellHeight } = board.dataset;
      return { x: left + Number(originX) + (x + 0.5) * Number(cellWidth), y: top + Number(originY) + (y + 0.5) * Number(cellHeight) };
    }, cell);
  }

  /**
   * Sends a touch event whose fingers are at touchPoints.
   * @param {"touchStart" | "touchMove" | "touchEnd"} type
   * @param {...{x: number, y: number}} touchPoints
   */
  async sendTouch(type, ...touchPoints) {
    this.#devToolsSession ??= this.page.context().newCDPSession(this.page);
    const session = await this.#devToolsSession;
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  /** Returns the centre of the board, in the coordinates of the viewport. */
  locateBoardCentre() {
    return this.frame.evaluate(() => {
      const { left, top, width, height } = /** @type {Element} */ (document.getElementById("board")).getBoundingClientRect();
      return { x: left + width / 2, y: top + height / 2 };
    });
  }

  /**
   * Plays moves with the keyboard and the mouse.
   * @param {Move[]} moves
   */
  async playOnDesktop(moves) {
    for (const { action, cell, answers } of moves) {
      const arrowKey = arrowKeys.get(action);
      if (cell) {
        const { x, y } = await this.locateCell(cell);
        await this.page.mouse.click(x, y, { button: action === "flag" ? "right" : "left" });
      } else if (arrowKey) {
        await this.page.keyboard.press(arrowKey);
      } else {
        await this.findVisible(`[data-action="${action}"]`).click();
      }
      for (const answer of answers) {
        await this.#advanceToQuestion(() => this.pressKeys("Enter"));
        await this.pressKeys(answer);
      }
    }
    await this.waitUntilIdle();
  }

  /**
   * Plays moves by swipes and taps.
   * @param {Move[]} moves
   */
  async playByTouch(moves) {
    const centre = await this.locateBoardCentre();
    const tapContinue = () => this.findVisible('[data-command="continue"]').first().tap();
    for (const { action, cell, answers } of moves) {
      const swipeOffset = swipeOffsets.get(action);
      await this.waitUntilIdle();
      while (await this.findVisible('[data-command="continue"]').count() > 0) {
        await tapContinue();
        await this.waitUntilIdle();
      }
      if (cell) {
        const { x, y } = await this.locateCell(cell);
        await this.page.touchscreen.tap(x, y);
      } else if (swipeOffset) {
        await Promise.all([
          this.sendTouch("touchStart", centre),
          this.sendTouch("touchMove", { x: centre.x + swipeOffset[0], y: centre.y + swipeOffset[1] }),
          this.sendTouch("touchEnd"),
        ]);
      } else {
        await this.findVisible(`[data-action="${action}"]`).tap();
      }
      for (const answer of answers) {
        await this.#advanceToQuestion(tapContinue);
        await this.findVisible(`[data-choice="${answer}"]`).tap();
      }
    }
    await this.waitUntilIdle();
  }

  /**
   * Calls showNextPage until the choices of a question are visible.
   * @param {() => Promise<void>} showNextPage
   */
  async #advanceToQuestion(showNextPage) {
    for (;;) {
      await this.waitUntilIdle();
      await this.findVisible('[data-choice], [data-command="continue"]').first().waitFor();
      if (await this.findVisible("[data-choice]").count() > 0) {
        return;
      }
      await showNextPage();
    }
  }

  /** Returns the text of the file that the Share panel downloads. */
  async downloadReplay() {
    await this.pressKeys("L");
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.findVisible("#download-replay").click()]);
    return readFileSync(await download.path(), "utf8");
  }

  /**
   * Saves a screenshot as NAME.png in the directory that TILERY_SCREENSHOTS names, if it is set.
   * @param {string} name
   */
  async saveScreenshot(name) {
    if (process.env.TILERY_SCREENSHOTS) {
      await this.page.screenshot({ animations: "disabled", path: path.join(process.env.TILERY_SCREENSHOTS, `${name}.png`) });
    }
  }
}
