// Runs the tilery binary, and creates the files that tests give it.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

export const repositoryRoot = path.resolve(import.meta.dirname, "../..");
export const runProgram = promisify(execFile);

const temporaryRoot = mkdtempSync(path.join(tmpdir(), "tilery-browser-"));
process.on("exit", () => rmSync(temporaryRoot, { recursive: true, force: true }));

/** The binary that TILERY_BINARY names, or else a new build. */
const binaryPath = process.env.TILERY_BINARY ?? path.join(temporaryRoot, "tilery");
if (!process.env.TILERY_BINARY) {
  await runProgram("go", ["build", "-o", binaryPath, "./cmd/tilery"], { cwd: repositoryRoot });
}

/**
 * Runs tilery, and rejects unless its exit status is 0.
 * @param {...string} args
 */
export function runTilery(...args) {
  return runProgram(binaryPath, args, { cwd: temporaryRoot });
}

/**
 * Writes files, whose keys are relative paths, below directory.
 * @param {string} directory
 * @param {Record<string, string>} files
 */
export function writeFiles(directory, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(directory, name)), { recursive: true });
    writeFileSync(path.join(directory, name), content);
  }
}

/**
 * Returns a new temporary directory that contains files.
 * @param {Record<string, string>} files
 */
export function createDirectory(files = {}) {
  const directory = mkdtempSync(path.join(temporaryRoot, "game-"));
  writeFiles(directory, files);
  return directory;
}

/**
 * Exports level, and returns the path of the new page.
 * @param {string} level
 * @param {...string} flags
 */
export async function exportPage(level, ...flags) {
  const pagePath = path.join(createDirectory(), "index.html");
  await runTilery("export", level, "-o", pagePath, ...flags);
  return pagePath;
}

/** @type {Map<string, Promise<string>>} */
const builtInPages = new Map();

/**
 * Returns the path of the page of a built-in game, which is exported once.
 * @param {string} gameName
 */
export function getBuiltInPage(gameName) {
  return builtInPages.getOrInsertComputed(gameName, () => exportPage(gameName));
}

/**
 * Starts `tilery play --web`, which runs until the test ends, and returns its URL.
 * @param {import("node:test").TestContext} t
 * @param {...string} args
 */
export async function startPlaytestServer(t, ...args) {
  const server = spawn(binaryPath, ["play", "--web", ...args], { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill("SIGINT"));
  const [firstLine] = await once(createInterface({ input: server.stdout }), "line");
  return firstLine.replace("Open ", "");
}

/** @typedef {{action: string, cell?: [number, number], answers: string[]}} Move */

/**
 * Parses moves as a replay has them, such as "up*3 right/2 open:3,4".
 * @param {string} text
 * @returns {Move[]}
 */
export function parseMoves(text) {
  return text.trim().split(/\s+/).flatMap((word) => {
    const [move, repeatCount = "1"] = word.split("*");
    const [target, ...answers] = move.split("/");
    const [action, x, y] = target.split(/[:,]/);
    return Array(Number(repeatCount)).fill({ action, cell: x && [Number(x), Number(y)], answers });
  });
}

/** Returns each built-in game with the stored replay of its first level. */
export function listBuiltInGames() {
  const mapsDirectory = path.join(repositoryRoot, "maps");
  const directories = readdirSync(mapsDirectory, { withFileTypes: true }).filter((entry) => entry.isDirectory() && entry.name !== "tilesets");
  return directories.map(({ name }) => {
    const manifest = readFileSync(path.join(mapsDirectory, name, "pack.yaml"), "utf8");
    const level = findGroup(manifest, /^levels:[\s[-]*([\w-]+)\.yaml/m);
    const replay = readFileSync(path.join(mapsDirectory, name, `${level}.replay.yaml`), "utf8");
    return {
      name,
      level,
      seed: findGroup(replay, /^seed: (\d+)/m),
      finalStatus: findGroup(replay, /^status: (\w+)/m),
      moves: parseMoves(findGroup(replay, /^moves: \|\n((?: .*\n)+)/m)),
    };
  });
}

/**
 * Returns the first group of pattern in text.
 * @param {string} text
 * @param {RegExp} pattern
 */
function findGroup(text, pattern) {
  const match = pattern.exec(text);
  if (!match) {
    throw new Error(`${pattern} does not match:\n${text}`);
  }
  return match[1];
}

/**
 * Returns a map for the default ruleset: a corridor with the player at its left end.
 * @param {{name?: string, length?: number, script?: string}} options script runs when the player enters the last cell.
 */
export function formatCorridorMap({ name = "Corridor", length = 5, script = "game.win()" } = {}) {
  return `version: 1
name: ${JSON.stringify(name)}
size: [${length}, 1]
tiles:
  last_cell:
    glyph: "x"
    on_enter: |
      ${script}
layers:
  floor:
    legend: {",": floor}
    rows: "${",".repeat(length)}"
  doodad:
    legend: {"x": last_cell}
    rows: "${".".repeat(length - 1)}x"
  mob:
    legend: {"@": player}
    rows: "@${".".repeat(length - 1)}"
`;
}
