// The browser that all test files share. `npm test` runs them in one process.

import { after } from "node:test";
import { launchBrowser } from "./browser.js";

export const browser = await launchBrowser();
after(() => browser.close());
