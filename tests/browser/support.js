// Starts the server and Chromium, and plays the part of a user.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContext, BrowserContextOptions, Page } from "playwright-core" */

const binary = process.env.TRILHA_BINARY ?? assert.fail("TRILHA_BINARY must name the program to test");

/**
 * @param {number} width
 * @param {number} height
 */
export function phone(width, height) {
  return { viewport: { width, height }, hasTouch: true, isMobile: true };
}

export const PHONE = phone(360, 740);

export const TRILHA = "Trilha: 9 men, limit 50";
export const TWELVE = "Twelve: 12 men, diagonals, limit 50";

/** Three moves each, after which White's c4 closes a mill. */
export const BEFORE_A_MILL = ["a7", "d6", "c3", "d2", "c5", "e4"];

export const WIN_IN_THREE = "......B..W...B..B..W..W. w 0 0";

/**
 * @param {string} mode
 * @param {Record<string, string>} fields
 */
export function at(mode, fields) {
  return `#${mode}?${new URLSearchParams(fields)}`;
}

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  return process.env.CHROMIUM ?? onPath ?? assert.fail("Chromium is neither on PATH nor in $CHROMIUM");
}

const NEEDLESS_FEATURES = [
  // Chromium would load two pages of its own for the address bar of every test's window.
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI",
  // The list replaces Playwright's. These of its entries keep Chromium off the network, and input prompt.
  "AimEnabled,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints",
  "PreconnectToSearch,PaintHolding",
];

export const browser = await chromium.launch({
  executablePath: findChromium(),
  args: ["--disable-gpu", "--disable-quic", `--disable-features=${NEEDLESS_FEATURES.join(",")}`],
});
after(() => browser.close());

/** Time enough on a slow machine. */
const PATIENCE = 90_000;

/** @param {string} text */
const words = (text) => text.split(" ").filter(Boolean);

function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "trilha-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  return folder;
}

process.setMaxListeners(100);

/**
 * A server whose own rules are solved. `run` gives all the test files one folder for such tables.
 * @param {string} flags
 */
export function serveSolved(flags) {
  const tables = process.env.TRILHA_SOLVED ?? temporaryFolder();
  execFileSync(binary, [...words(`solve --quiet ${flags}`), "--tables", tables]);
  return serve(flags, tables);
}

/**
 * A server, by default with a table directory of its own, which starts empty.
 * @param {string} flags
 */
export async function serve(flags, tables = temporaryFolder()) {
  const env = { ...process.env, TRILHA_TABLES: tables };

  /** @param {string} port */
  async function startOn(port) {
    const command = words(`serve --port ${port} --quiet ${flags}`);
    const child = spawn(binary, command, { env, stdio: ["ignore", "pipe", "inherit"] });
    const exited = once(child, "exit");
    const [url] = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
    assert.match(`${url}`, /^http:\/\/127\.0\.0\.1:\d+$/);
    return { child, exited, url };
  }

  let running = await startOn("0");
  const { port } = new URL(running.url);
  const stop = async () => {
    running.child.kill("SIGKILL");
    await running.exited;
  };
  after(stop);
  return {
    url: `${running.url}/`,
    tables,
    trilha: (/** @type {string} */ command) => execFileSync(binary, words(`${command} --quiet`), { env }),
    stop,
    startAgain: async () => {
      running = await startOn(port);
    },
  };
}

/**
 * Opens a page. The test fails if a script throws, the security policy is broken, or a request leaves the server.
 * @param {TestContext} test
 * @param {string} url
 * @param {BrowserContextOptions} options
 */
export async function open(test, url, options = {}) {
  const defaults = { locale: "en-GB", viewport: { width: 1280, height: 800 } };
  const context = await browser.newContext({ ...defaults, reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(PATIENCE);
  /** @type {string[]} */
  const faults = [];
  context.on("weberror", (failure) => faults.push(failure.error().message));
  context.on("console", (message) => {
    // The browser logs the API's refusals and a missing strategy, which the pages handle, and the icon of a
    // stopped server.
    const isExpected = /\/api\/|\.strategy$|\/icon\.svg$/.test(message.location().url);
    if (message.type() === "error" && !isExpected) faults.push(message.text());
  });
  context.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return visit(context, url, options.hasTouch ?? false);
}

/**
 * @param {BrowserContext} context
 * @param {string} url
 * @param {boolean} touches
 */
async function visit(context, url, touches) {
  const page = await context.newPage();
  await page.goto(url);
  const user = new User(page, touches);
  await user.settled();
  return user;
}

export class User {
  /**
   * @param {Page} page
   * @param {boolean} touches
   */
  constructor(page, touches) {
    this.page = page;
    /** @type {"tap" | "click"} */
    this.gesture = touches ? "tap" : "click";
  }

  /** Waits until the page has shown all that the last action called for, the bot's reply included, or asks. */
  settled() {
    return this.page.waitForFunction(() => document.querySelector("main[aria-busy=false], dialog[open]"));
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** @param {string} url is opened in another tab of the same browser */
  openTab(url) {
    return visit(this.page.context(), url, this.gesture === "tap");
  }

  /** @param {string} hash another address of the page, which is opened in this tab */
  async follow(hash) {
    await this.page.evaluate(async (hash) => {
      const arrived = new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
      location.hash = hash;
      await arrived;
    }, hash);
    await this.settled();
  }

  /** Presses the browser's Back button. */
  goBack() {
    return this.travel(-1);
  }

  /** @param {-1 | 1} way Back or Forward, unless that would leave the page */
  async travel(way) {
    await this.page.evaluate(async (way) => {
      const { navigation } = /** @type {any} */ (window);
      const target = navigation.entries()[navigation.currentEntry.index + way];
      if (!target) return;
      // The page's own listener is older, so it has run by the time this one does.
      const event = target.url === location.href ? "popstate" : "hashchange";
      const arrived = new Promise((resolve) => addEventListener(event, resolve, { once: true }));
      history.go(way);
      await arrived;
    }, way);
    await this.settled();
  }

  /** @param {string} name of a button, whose download is returned as text */
  async saves(name) {
    const download = this.page.waitForEvent("download");
    await this.press(name);
    return readFileSync(await (await download).path(), "utf8");
  }

  /** Presses Copy link, and gives the link. */
  async copiesLink() {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.press("Copy link");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** @param {number} difficulty of the puzzles tried, solved, and solved at the first try */
  score(difficulty) {
    return this.page.locator(`#progress tr:nth-child(${difficulty}) td`).allTextContents();
  }

  /**
   * Waits for something that no action of this user brings about.
   * @param {string} selector
   * @param {string | RegExp} text
   */
  async sees(selector, text) {
    await this.page.locator(selector).filter({ hasText: text }).waitFor();
    await this.settled();
  }

  /**
   * Keeps some requests from the server, until the function that this gives is called.
   * @param {RegExp} requests
   */
  async holdBack(requests) {
    let release = () => {};
    const released = new Promise((resolve) => (release = () => resolve(null)));
    await this.page.route(requests, (route) => released.then(() => route.fallback()));
    return release;
  }

  /** @param {string} record is pasted and reviewed */
  async paste(record) {
    await this.unfoldRecordForm();
    await this.page.locator("#record-text").fill(record);
    await this.page.locator("#record [type=submit]")[this.gesture]();
    await this.settled();
  }

  /** @param {Buffer} buffer is opened as a file, and reviewed */
  async openFile(buffer) {
    await this.page
      .locator("#record-file")
      .setInputFiles({ name: "games.pgn", mimeType: "text/plain", buffer });
    await this.settled();
  }

  async unfoldRecordForm() {
    if (!(await this.page.locator("#record-text").isVisible()))
      await this.page.locator("#record summary").click();
  }

  /** @param {string} name */
  point(name) {
    return this.page.locator(`#board-handles [data-point=${name}]`);
  }

  /** @param {string} moves made on the board, a point at a time */
  async play(moves) {
    for (const name of moves.match(/[a-g][1-7]/g) ?? []) {
      // The value of a slide may overlap the point, and then takes the click in its place.
      await this.point(name)[this.gesture]({ force: true });
      await this.settled();
    }
  }

  /** @param {string | RegExp} name */
  async press(name) {
    await this.page.getByRole("button", { name, exact: true }).last()[this.gesture]();
    await this.settled();
  }

  /** @param {string} keys separated by spaces */
  async type(keys) {
    for (const key of keys.split(" ")) {
      await this.page.keyboard.press(key);
      await this.settled();
    }
  }

  /**
   * @param {string} name
   * @param {string} label
   */
  async select(name, label) {
    await this.page.getByRole("combobox", { name, exact: true }).selectOption({ label });
    await this.settled();
  }

  /** @param {string} selector */
  async reads(selector) {
    return (await this.page.locator(selector).innerText()).replace(/\s+/g, " ").trim();
  }

  /** @param {"white" | "black"} colour */
  async pieces(colour) {
    const pieces = this.page.locator(`.piece.${colour}[data-at]`);
    return (await pieces.evaluateAll((nodes) => nodes.map((node) => node.dataset.at))).sort().join(" ");
  }

  /** The values drawn on the board, by point or by slide. */
  async values() {
    const entries = await this.page
      .locator("#board-values > g")
      .evaluateAll((nodes) =>
        nodes.map(({ dataset, textContent }) => [
          dataset.on ?? `${dataset.from}-${dataset.point}`,
          textContent,
        ]),
      );
    return Object.fromEntries(entries);
  }

  /** The moves in the list beside the board. */
  history() {
    return this.page.locator("#history [aria-current]").allTextContents();
  }

  /** Fails if the page breaks one of axe's accessibility rules, or is wider than its window. */
  async audit() {
    await this.page.evaluate(axe.source);
    /** @type {axe.AxeResults} */
    const { violations } = await this.page.evaluate("axe.run({ preload: false })");
    assert.deepEqual(
      violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
      [],
    );
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, this.page.viewportSize()?.width);
  }
}
