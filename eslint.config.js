import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";

export default defineConfig([
  js.configs.recommended,
  {
    rules: {
      curly: "error",
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["player/**/*.js"],
    languageOptions: {
      globals: { ...globals.browser, Go: "readonly", loadTileryPayload: "readonly" },
    },
    rules: {
      // Games come from strangers, so their text must never be parsed as HTML or as code.
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: "Use textContent." })),
      ],
    },
  },
  {
    files: ["player/publish/*.js"],
    languageOptions: { sourceType: "script" },
  },
  {
    // Tiled runs these scripts.
    files: ["tilemap/convert/tiled/testdata/*.js"],
    languageOptions: { globals: { tiled: "readonly", TextFile: "readonly", TileMap: "readonly", Tileset: "readonly" } },
  },
  {
    // Tests pass functions to the browser, so they use the globals of both.
    files: ["tests/**/*.js"],
    languageOptions: { globals: { ...globals.nodeBuiltin, ...globals.browser } },
  },
]);
