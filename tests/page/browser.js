// What the tests share: one Chromium, and the files that `fixtures.rs` wrote.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});
after(() => browser.close());

/** @param {string} name */
export function fixture(name) {
  return resolve(process.env.FIXTURES ?? ".", name);
}

/** @param {string} name */
export function read(name) {
  return readFileSync(fixture(name), "utf8");
}

/**
 * Runs a test on a fixture's page, or on a blank one. It fails if the page reports an error or requests anything.
 * @param {string | undefined} name
 * @param {(page: import("playwright-core").Page) => Promise<void>} body
 */
export async function withPage(name, body) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, offline: true });
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  try {
    if (name) await page.goto(pathToFileURL(fixture(name)).href);
    await body(page);
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
  }
}
