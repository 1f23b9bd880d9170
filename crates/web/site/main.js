// Loads the program with a progress bar, and opens its window.

import * as host from "./host.js";
import init, { open_window } from "./rasterbox.js";

// `.ci/web` puts the number here. A server that compresses does not tell it.
const PROGRAM_BYTES = 0;
// A module with a SIMD instruction, and with a `try` block such as Lua's errors need.
const TEST_MODULE = "AGFzbQEAAAABBAFgAAADAgEACg0BCwBBAP0PGgZAGQsL";

function lacking() {
  const test = Uint8Array.from(atob(TEST_MODULE), (letter) => letter.charCodeAt(0));
  if (!globalThis.WebAssembly) return "WebAssembly";
  if (!WebAssembly.validate(test)) return "SIMD or exceptions in WebAssembly";
  if (!document.createElement("canvas").getContext("webgl2")) return "WebGL 2";
}

async function compile() {
  const response = await fetch("rasterbox_bg.wasm");
  if (!response.ok) throw new Error(`the server answered ${response.status} for the program`);
  const bar = Object.assign(document.querySelector("progress"), { max: PROGRAM_BYTES, value: 0 });
  const count = new TransformStream({
    transform(chunk, stream) {
      bar.value += chunk.length;
      stream.enqueue(chunk);
    },
  });
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(count), { headers }));
}

try {
  const lack = lacking();
  if (lack) throw new Error(`this browser lacks ${lack}, or has it switched off`);
  document.querySelector("#status").textContent = "Loading";
  const [module] = await Promise.all([compile(), host.load_files()]);
  await init({ module_or_path: module });
  document.querySelector("#cover").hidden = true;
  host.listen(module, open_window(location.hash.slice(1)));
} catch (error) {
  host.fail(`Rasterbox cannot start: ${error.message}.`);
}
