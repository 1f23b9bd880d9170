// The browser's frames against the golden pictures, which `tests/scenes.rs` holds the native ones to.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { PNG } from "pngjs";

import { launch, project } from "./browser.mjs";

const GOLDEN_FRAME = 100;

test("every built-in scene gives its golden picture", async (context) => {
  const browser = await launch();
  context.after(browser.close);
  const page = await (await browser.user()).newPage();
  await page.goto(`${browser.site}host.js`);
  const digests = await page.evaluate(async (last) => {
    const { default: init, Run, scenes } = await import("./rasterbox.js");
    await init();
    const digests = {};
    for (const scene of scenes()) {
      const run = new Run(...scene.split(" "));
      for (let frame = 0; frame <= last; frame++) run.advance();
      digests[scene.replace(" ", "-")] = [...new Uint8Array(await crypto.subtle.digest("SHA-1", run.rgb()))];
      run.free();
    }
    return digests;
  }, GOLDEN_FRAME);

  const scenes = readdirSync(project("scenes")).filter((name) => name.endsWith(".toml"));
  assert.ok(Object.keys(digests).length >= scenes.length);
  const differs = ([name, digest]) => {
    const rgb = PNG.sync.read(readFileSync(project(`tests/golden/${name}.png`))).data.filter((_, at) => at % 4 < 3);
    return !createHash("sha1").update(rgb).digest().equals(Buffer.from(digest));
  };
  assert.deepEqual(Object.entries(digests).filter(differs).map(([name]) => name), []);
});

test("the download is under 6 MB compressed", () => {
  const files = readdirSync(project("dist/web")).map((name) => readFileSync(project(`dist/web/${name}`)));
  assert.ok(gzipSync(Buffer.concat(files)).length < 6_000_000);
});
