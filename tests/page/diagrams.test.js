// Renders both exports with the real tools, and reads the labels back from the pictures.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { fixture, read, withPage } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */

/** @type {Record<string, (page: Page, tree: string) => Promise<string>>} */
const renderers = {
  Graphviz: async (_, tree) => execFileSync("dot", ["-Tsvg", fixture(`${tree}.dot`)], { encoding: "utf8", maxBuffer: 1e8 }),
  Mermaid: async (page, tree) => {
    await page.addScriptTag({ path: fileURLToPath(new URL("node_modules/mermaid/dist/mermaid.min.js", import.meta.url)) });
    return page.evaluate(`mermaid.render("chart", ${JSON.stringify(read(`${tree}.mmd`))}).then(({ svg }) => svg)`);
  },
};

/**
 * A diagram breaks lines where it likes, and gives the abort mode a line of its own.
 * @param {string} text
 */
const squeeze = (text) => text.replace(/, abort = (\w+)\)$/, ")abort=$1").replace(/[\s·]/g, "");

/**
 * @param {Page} page
 * @param {string} tree
 */
async function assertSiblingsInOrder(page, tree) {
  const tops = Object.fromEntries(await page.locator(".node").evaluateAll((cards) => cards.map((card) =>
    [(card.querySelector("title")?.textContent ?? card.id).match(/\bn\d+/)?.[0], card.getBoundingClientRect().top])));
  /** @type {Record<string, number>} */
  const lowest = {};
  for (const [, parent, child] of read(`${tree}.mmd`).matchAll(/(n\d+) --- (n\d+)/g)) {
    assert.ok(tops[child] > (lowest[parent] ?? -Infinity), `${child} is below its elder siblings`);
    lowest[parent] = tops[child];
  }
}

for (const [name, render] of Object.entries(renderers)) {
  for (const tree of ["sentry", "hostile", "nested", "large"]) {
    test(`${name} shows every label of the ${tree} tree as text, and siblings in order`, () =>
      withPage(undefined, async (page) => {
        await page.setContent(await render(page, tree));
        const text = squeeze((await page.locator(".node").allTextContents()).join(""));
        /** @type {string[]} */
        const labels = JSON.parse(read(`${tree}.json`));
        labels.forEach((label, priority) => assert.ok(text.includes(priority + squeeze(label)), `${label} in ${text}`));
        assert.equal(await page.locator("svg :is(img, a, script, .katex, .fa)").count(), 0);
        await assertSiblingsInOrder(page, tree);
        if (tree === "sentry") assert.ok(text.includes("pre-empts5–19"));
      }));
  }
}
