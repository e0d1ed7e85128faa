// Drives the recorder's page as a user would.

import assert from "node:assert/strict";
import { test } from "node:test";
import { read, withPage } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */

/** @type {(page: Page) => Promise<number>} */
const step = async (page) => Number(await page.getByRole("slider").getAttribute("aria-valuenow"));
/** @type {(page: Page) => Promise<string[]>} */
const running = (page) => page.locator('.row.active[data-role="leaf"] code').allTextContents();
/** @type {(page: Page, label: string) => import("playwright-core").Locator} */
const row = (page, label) => page.locator(".row", { hasText: label }).first();
/** @type {(page: Page, label: string) => Promise<Box>} */
const box = async (page, label) => (await row(page, label).boundingBox()) ?? assert.fail(`${label} is hidden`);
/** @type {(page: Page, ...keys: string[]) => Promise<void>} */
const press = async (page, ...keys) => {
  for (const key of keys) await page.keyboard.press(key);
};

/**
 * @param {Page} page
 * @param {string} selector
 */
async function assertInView(page, selector) {
  const [view, inner] = [await page.locator("#viewport").boundingBox(), await page.locator(selector).boundingBox()];
  assert.ok(view && inner && inner.height > 15, "it is large enough to read");
  assert.ok(inner.x >= view.x && inner.x + inner.width <= view.x + view.width);
  assert.ok(inner.y >= view.y && inner.y + inner.height <= view.y + view.height);
}

test("steps by keyboard, by button and by scrubbing", () =>
  withPage("sentry.html", async (page) => {
    assert.deepEqual(await running(page), ["move_to(20, body)"]);
    await press(page, "ArrowLeft", "ArrowRight", "ArrowRight", "ArrowLeft");
    assert.equal(await step(page), 2);
    await page.getByLabel("Step forward").click();
    assert.equal(await step(page), 3);
    await press(page, "Shift+ArrowRight");
    assert.deepEqual(await running(page), ["wait(1s)"]);
    await press(page, "End");
    assert.deepEqual(await running(page), ["flee(body)"]);

    const { x, y, width } = (await page.getByRole("slider").boundingBox()) ?? assert.fail();
    await page.mouse.move(x + width * 0.9, y + 20);
    await page.mouse.down();
    await page.mouse.move(x + width * 0.33, y + 20);
    assert.deepEqual(await running(page), ["chase(enemy, body, level)"]);
  }));

test("runs to a key's change, marks it, and says why a branch was aborted or refused", () =>
  withPage("sentry.html", async (page) => {
    assert.match(await page.locator("#events .refused").first().innerText(), /bb\.health < 20[^]*it does not hold/);
    await page.getByTitle("Next change of bb.health").click();
    assert.match(await page.locator("#position").innerText(), /^tick 171 /);
    assert.deepEqual(await page.locator("tr.changed :is(th, .value, del)").allTextContents(), ["bb.health", "15", "100"]);
    const why = /^by when\(bb\.health < 20, abort = both\) at sentry\.rs:\d+: its branch has higher priority/;
    assert.match(await page.locator("#events .why").first().innerText(), why);

    await press(page, "ArrowLeft");
    assert.equal(await page.locator("tr", { hasText: "bb.health" }).locator(".value").innerText(), "100");
    await press(page, "End");
    await row(page, "Patrol(body)").click();
    assert.match(await page.locator("#details .why").innerText(), why);
    await page.getByTitle("Next change of bb.health").click();
    assert.equal(await page.getByRole("status").innerText(), "No later change of bb.health");
  }));

test("runs to a node's entry, and to breakpoints in both directions", () =>
  withPage("sentry.html", async (page) => {
    await row(page, "wait(3s)").click();
    await press(page, "n");
    assert.deepEqual(await running(page), ["wait(3s)"]);
    const entry = await step(page);
    await page.getByTitle("Break when bb.enemy changes").click();
    await press(page, "b", "Home", "c");
    assert.equal(await page.getByRole("status").innerText(), "bb.enemy changed");
    await press(page, "End", "Shift+C");
    assert.equal(await step(page), entry);
  }));

test("plays, pauses, and stops at a breakpoint", () =>
  withPage("sentry.html", async (page) => {
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 1e6);
    await row(page, "chase(").click();
    await press(page, "b", " ");
    await page.clock.runFor(500);
    await press(page, " ");
    await page.clock.runFor(500);
    assert.equal(await step(page), 5);
    await page.getByLabel("Play").click();
    await page.clock.runFor(60_000);
    assert.equal(await page.getByRole("status").innerText(), "Entered chase(enemy, body, level)");
  }));

test("shows another agent at the same tick", () =>
  withPage("sentry.html", async (page) => {
    await press(page, "End");
    await page.getByLabel("Agent").selectOption("south gate");
    assert.match(await page.locator("#position").innerText(), /^tick 19\d /);
    assert.equal(await page.locator("tr", { hasText: "bb.health" }).locator(".value").innerText(), "100");
    await press(page, "[");
    assert.deepEqual(await running(page), ["flee(body)"]);
  }));

test("pans, zooms, folds and outlines an observer's reach", () =>
  withPage("sentry.html", async (page) => {
    const before = await box(page, "selector");
    await page.mouse.move(60, 660);
    await page.mouse.down();
    await page.mouse.move(100, 630, { steps: 2 });
    await page.mouse.up();
    const panned = await box(page, "selector");
    assert.deepEqual([Math.round(panned.x - before.x), Math.round(panned.y - before.y)], [40, -30]);
    await page.mouse.wheel(0, 100);
    await page.waitForFunction((width) => (document.querySelector(".card")?.getBoundingClientRect().width ?? 0) < width * 0.9, before.width);

    await row(page, "when(let Some(spot)").click();
    assert.deepEqual(await page.locator(".reached .body code").allTextContents(), ["sequence", "Patrol(body)"]);
    await page.locator(".card", { hasText: "simple_parallel" }).getByRole("button").click();
    assert.equal(await row(page, "shoot(").isVisible(), false);
    await page.getByRole("button", { name: "+2" }).click();
    assert.equal(await row(page, "shoot(").isVisible(), true);
  }));

test("a tree of over 500 nodes follows its task, can be searched, and has no card on another", () =>
  withPage("large.html", async (page) => {
    assert.ok((await page.locator(".row").count()) > 500);
    assert.ok((await page.locator(".card:visible").count()) < 40);
    assert.match(await page.locator("#position").innerText(), /700 earlier steps not kept/);
    for (const key of ["End", "Home", "o", "End", "t"]) {
      await press(page, key);
      await assertInView(page, '.row.active[data-role="leaf"]');
      const overlaps = await page.locator(".card:visible").evaluateAll((cards) => {
        const boxes = cards.map((card) => card.getBoundingClientRect());
        return boxes.filter((a) => boxes.some((b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)).length;
      });
      assert.equal(overlaps, 0);
    }
    await press(page, "o", "/");
    await page.keyboard.type("REST");
    await press(page, "Enter");
    assert.equal(await page.getByRole("status").innerText(), "54 found");
    await assertInView(page, ".row.selected");
  }));

test("labels, values and names stay text", () =>
  withPage("hostile.html", async (page) => {
    await press(page, "]", "End", "ArrowDown", "ArrowDown");
    assert.deepEqual(await page.locator(".row code").allTextContents(), JSON.parse(read("hostile.json")));
    assert.equal(await page.locator("#agent :checked").innerText(), "</option><b>mallory</b>");
    assert.equal(await page.locator("tr.changed .value").innerText(), '"</script><script>window.ran = 1</script><!--"');
    assert.equal(await page.locator("img, b").count(), 0);
    assert.equal(await page.evaluate("window.ran"), undefined);
  }));

test("an empty recording, and one of another format, say so", () =>
  withPage("empty.html", async (page) => {
    assert.match(await page.getByRole("alert").innerText(), /Nothing was recorded/);
    await page.goto("about:blank");
    await page.setContent(read("sentry.html").replace('"format":1', '"format":2'));
    assert.match(await page.getByRole("alert").innerText(), /format 1, but holds one of format 2/);
  }));
