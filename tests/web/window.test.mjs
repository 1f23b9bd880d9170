// The window in Chromium, used as a newcomer would. Run it with `.ci/web test`.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, afterEach, beforeEach, test } from "node:test";

import { PNG } from "pngjs";

import { launch, project, Tab } from "./browser.mjs";

const browser = await launch();
const folder = mkdtempSync(join(tmpdir(), "rasterbox-"));
let user, tabs;

beforeEach(async () => ([user, tabs] = [await browser.user(), []]));
afterEach(async () => {
  await user.close();
  assert.deepEqual(tabs.flatMap((tab) => tab.said).filter((line) => /UNCAUGHT|has a bug/.test(line)), []);
});
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

async function open(place, as = user) {
  const tab = await Tab.open(as, place.startsWith("http") ? place : `${browser.site}#${place}`);
  tabs.push(tab);
  await tab.has_title(" - Rasterbox");
  await tab.settle();
  return tab;
}

function file(name, content) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function downloaded(tab, ask) {
  const [download] = await Promise.all([tab.page.waitForEvent("download", { timeout: 90_000 }), ask()]);
  return [download.suggestedFilename(), readFileSync(await download.path())];
}

const STILL = "scene=raster-bars&view=paused";
const SKY = " dc.w COLOR00,$00f, $8007,$fffe\n dc.w COLOR00,$f00\n dc.w $ffff,$fffe\n";
const paints = (rgb) => `program{ machines = {'vga'} }\nfunction frame() vga.color(0, ${rgb}) end\n`;

test("the first scene plays with sound, and the gallery opens another", async () => {
  await user.addInitScript(() => {
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
      globalThis.loudest = Math.max(globalThis.loudest ?? 0, ...this.buffer.getChannelData(0));
      start.call(this, when);
    };
  });
  const tab = await open("");
  await tab.has_title("Megademo, PC");
  await tab.press("l");
  await tab.until("loud", () => tab.page.evaluate(() => globalThis.loudest > 0.05));
  await tab.press("l", "Space", "l");
  await tab.until("a picture of the fire", async () => (await tab.screenshot()).at(730, 228) >> 16 > 0xc0);
  await tab.keep_picture("gallery");
  await tab.click(730, 180);
  await tab.has_title("Fire (VGA)");
});

test("a copy of the fire is edited, broken, mended, and still there after a reload", async () => {
  const tab = await open("scene=fire");
  await tab.press("n");
  await tab.has_title("my-fire");
  await tab.keep_picture("editor");
  await tab.click(1100, 400);
  await tab.page.evaluate(() => navigator.clipboard.writeText("vga.color(0, 0x00ff00)"));
  await tab.press("Control+End", "Enter");
  await tab.page.keyboard.type("function frame() ");
  await tab.press("Control+v");
  await tab.page.keyboard.type(" end");
  await tab.press("Control+s");
  await tab.has_pixel(200, 300, 0x00ff00);

  await tab.press("Control+Home", "=", "Control+End", "Meta+s");
  await tab.has_said("my-fire.lua:1:");
  await tab.has_title("error");
  await tab.keep_picture("error");
  await tab.press("Delete", "Control+s");
  await tab.has_title("my-fire (VGA) - Rasterbox");
  await tab.press("Control+End");
  await tab.page.keyboard.type(" -- unsaved");
  await tab.until("at its address", () => tab.page.url().endsWith("#scene=my-fire/my-fire.toml"));
  await tab.settle();

  await tab.page.reload();
  await tab.has_pixel(200, 300, 0x00ff00);
  await tab.click(1100, 400);
  await tab.press("Control+s");
  assert.match(await tab.file("my-fire/my-fire.lua"), /^--[^]*0x00ff00\) end -- unsaved$/);
});

test("a copper list is stepped, and says why a pixel is red", async () => {
  const tab = await open(STILL);
  await tab.drop(file("sky.s", SKY));
  await tab.has_pixel(640, 600, 0xff0000);
  await tab.press("d");
  await tab.has_title("debugger");
  const is_drawn = async (y, rgb) => (await tab.screenshot()).at(900, y) === rgb;
  await tab.press("ArrowRight", "ArrowRight", "ArrowRight");
  await tab.until("blue down to the WAIT", async () => (await is_drawn(150, 0xff)) && !(await is_drawn(520, 0xff0000)));
  await tab.click(1000, 520);
  await tab.keep_picture("why");
  // G goes to the pixel that was asked about, so all above it is then drawn.
  await tab.press("g");
  await tab.until("red above that pixel", () => is_drawn(480, 0xff0000));
});

test("a .COM and an Amiga executable are dropped and run", async () => {
  const tab = await open(STILL);
  // Mode 13h, DAC entry 0 to full red, and a loop.
  await tab.drop(file("RED.COM", Buffer.from("b81300cd10bac803b8003fef42b000eeeeebfe", "hex")));
  await tab.has_title("RED (VGA)");
  await tab.has_pixel(640, 360, 0xff0000);
  await tab.drop(file("bitplanes", readFileSync(project("tests/conformance/amiga-cpu/bitplanes.exe"))));
  await tab.has_title("bitplanes (OCS)");
  await tab.keep_picture("executable");
});

test("a source is dropped with its folder, or gets its include later", async () => {
  const tab = await open(STILL);
  file("lesson/a.s", "INK = $0f0\n");
  file("lesson/parts/end.i", " dc.l -2\n");
  await tab.drop(dirname(file("lesson/main.s", ' include "a.s"\n dc.w COLOR00,INK\n include "parts/end.i"\n')));
  await tab.has_pixel(640, 360, 0x00ff00);

  await tab.drop(file("lone.s", ' include "ink.i"\n dc.w COLOR00,INK, -1,-2\n'));
  await tab.has_said("lone.s:1:");
  await tab.drop(file("ink.i", "INK = $ff0\n"));
  await tab.has_pixel(640, 360, 0xffff00);
  await tab.has_title("lone (OCS) - Rasterbox");
});

test("a link carries settings, frame and source, and spares the files of whoever follows it", async () => {
  const tab = await open("scene=fire&machine=aga&seed=5&frame=30&view=paused");
  await tab.has_title("(AGA) - paused at frame 30");
  await tab.press("u");
  assert.equal(await tab.clipboard(), `${browser.site}#scene=fire&machine=aga&seed=5&frame=30&view=paused`);

  await tab.drop(file("ink.lua", paints(0x00ffff)));
  await tab.has_pixel(300, 360, 0x00ffff);
  await tab.press("Space", "u");
  const [link, title] = [await tab.clipboard(), await tab.page.title()];

  const stranger = await browser.user();
  const own = await open(STILL, stranger);
  await own.drop(file("ink.lua", paints(0xff00ff)));
  await own.has_pixel(300, 360, 0xff00ff);
  const followed = await open(link, stranger);
  await followed.has_title(title);
  await followed.has_pixel(300, 360, 0x00ffff);
  assert.equal(await followed.file("ink.lua"), paints(0xff00ff));
  await (await open(link.slice(0, -9), stranger)).has_said("cut short");
  await stranger.close();
});

test("a drop spares an edited file, and a second tab sees the change", async () => {
  const tab = await open(STILL);
  await tab.drop(file("ink.lua", paints(0x00ffff)));
  await tab.has_pixel(300, 360, 0x00ffff);
  await tab.press("t");
  await tab.click(1100, 400);
  await tab.press("Control+End", ";", "Control+s");
  const second = await open("scene=ink.lua");
  await second.drop(file("ink.lua", paints(0xffffff)));
  await tab.has_pixel(300, 360, 0xffffff);
  assert.equal(await tab.file("ink-mine.lua"), `${paints(0x00ffff)};`);
});

test("screenshots, recordings and exports are downloads", async () => {
  const tab = await open(STILL);
  await tab.drop(file("sky.s", SKY));
  await tab.has_pixel(640, 600, 0xff0000);
  await tab.press("Space");
  const [, png] = await downloaded(tab, () => tab.press("s"));
  const { data, width } = PNG.sync.read(png);
  assert.deepEqual([100, 400].map((y) => data.readUIntBE(4 * (y * width + 300), 3)), [0x0000ff, 0xff0000]);
  const [name, gif] = await downloaded(tab, () => tab.press("v", ".", "v"));
  assert.deepEqual([name, gif.toString("latin1", 0, 6)], ["sky.gif", "GIF89a"]);

  await tab.press("x");
  await tab.keep_picture("export");
  const [, disk] = await downloaded(tab, () => tab.click(992, 222));
  await tab.drop(file("sky.adf", disk));
  await tab.has_title("sky (OCS) - Rasterbox");
  await tab.has_pixel(400, 600, 0xff0000);
});

test("an endless script is stopped by the page's limit", async () => {
  const tab = await open(STILL);
  await tab.drop(file("endless.lua", "\nwhile true do end\n"));
  assert.match(await tab.has_said("endless.lua:2:"), /after 800ms/);
  await tab.drop(file("deep.lua", "local function deep() return (('x'):gsub('x', deep)) end deep()"));
  await tab.has_said("deep.lua:1:");
});

test("the page says what a browser lacks, and works without storage", async () => {
  await user.addInitScript(() => (IDBFactory.prototype.open = () => void JSON.parse("no")));
  const tab = await open(STILL);
  assert.match(await tab.page.innerText("#notice"), /cannot keep your files/);
  await user.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await tab.page.reload();
  await tab.has_said("lacks WebGL 2");
  assert.match(await tab.page.innerText("#status"), /lacks WebGL 2/);
  await tab.keep_picture("lacking");
});
