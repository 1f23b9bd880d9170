// Serves dist/web on this machine, and opens it in headless Chromium.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const project = (path) => new URL(`../../${path}`, import.meta.url);
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

export async function launch() {
  const server = createServer(async (request, response) => {
    const name = request.url.endsWith("/") ? "index.html" : basename(request.url);
    const body = await readFile(project(`dist/web/${name}`)).catch(() => null);
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/wasm" });
    response.end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
  // In a folder, as on GitHub Pages.
  const site = `http://127.0.0.1:${server.address().port}/rasterbox/`;
  return {
    site,
    /** A user who has never been here. */
    user: () =>
      browser.newContext({
        viewport: { width: 1280, height: 720 },
        permissions: ["clipboard-read", "clipboard-write"],
      }),
    close: () => browser.close().then(() => server.close()),
  };
}

export class Tab {
  said = [];

  static async open(user, address) {
    const tab = Object.assign(new Tab(), { page: await user.newPage() });
    tab.page.on("console", (message) => tab.said.push(message.text()));
    tab.page.on("pageerror", (error) => tab.said.push(`UNCAUGHT ${error.stack}`));
    await tab.page.goto(address);
    return tab;
  }

  /** Returns what `look` gives, once that is true. */
  async until(what, look) {
    for (const deadline = Date.now() + 90_000; Date.now() < deadline; await sleep(100)) {
      const seen = await look();
      if (seen) return seen;
    }
    await this.keep_picture("failed");
    throw new Error(`never ${what}, under "${await this.page.title()}", after:\n${this.said.join("\n")}`);
  }

  has_title = (part) => this.until(`titled ${part}`, async () => (await this.page.title()).includes(part));
  has_said = (part) => this.until(`said ${part}`, () => this.said.find((line) => line.includes(part)));
  has_pixel = (x, y, rgb) =>
    this.until(`${rgb.toString(16)} at ${x},${y}`, async () => (await this.screenshot()).at(x, y) === rgb);

  async screenshot() {
    const { data, width } = PNG.sync.read(await this.page.screenshot());
    return { data, at: (x, y) => data.readUIntBE(4 * (y * width + x), 3) };
  }

  /** For a person to look at, if RASTERBOX_SCREENSHOTS names a folder. */
  async keep_picture(name) {
    const folder = process.env.RASTERBOX_SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: `${folder}/${name}.png` });
  }

  /** Lets the window take what has been done to it. */
  async settle() {
    for (const _ of [1, 2, 3]) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  async click(x, y) {
    await this.page.mouse.move(x, y);
    await this.settle();
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  /** Drags files or folders of this machine onto the page. */
  async drop(...files) {
    const devtools = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await devtools.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
    }
  }

  file = (path) =>
    this.page.evaluate(async (path) => new TextDecoder().decode((await import("./files.js")).read_file(path)), path);

  clipboard = () => this.page.evaluate(() => navigator.clipboard.readText());
}
