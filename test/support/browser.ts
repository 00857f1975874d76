/** Opens pages in the machine's own Chromium, with no network. */

import { pathToFileURL } from "node:url";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll } from "vitest";
import { CHROMIUM, describeWith, NEEDS } from "./needs.js";

/** Without these, Chromium calls home as it starts. */
const FLAGS = [
  ...["--disable-gpu", "--disable-quic", "--no-first-run"],
  ...["--disable-background-networking", "--disable-component-update", "--disable-sync"],
];

/** `events` gathers whatever else the page loads, logs or opens. */
export type Open = (path: string) => Promise<{ page: Page; events: string[] }>;

export function describeInBrowser(name: string, suite: (open: Open) => void): void {
  describeWith(NEEDS.chromium, name, () => {
    let browser: Browser;
    beforeAll(async () => {
      browser = await chromium.launch({ executablePath: CHROMIUM, args: FLAGS });
    }, 120_000);
    afterAll(() => browser?.close(), 120_000);
    suite(async (path) => {
      const url = pathToFileURL(path).href;
      const page = await browser.newPage({ offline: true, viewport: { width: 1200, height: 900 } });
      const events: string[] = [];
      page.on("request", (request) => request.url() !== url && events.push(request.url()));
      page.on("console", (message) => events.push(message.text()));
      page.on("pageerror", (error) => events.push(error.message));
      await page.goto(url);
      return { page, events };
    });
  });
}
