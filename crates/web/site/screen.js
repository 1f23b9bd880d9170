// The canvas, the address bar, the clipboard, and what the page says by itself.

const pasted = [];

export const canvas = () => document.querySelector("canvas");
export const set_title = (title) => void (document.title = title);
export const link_to = (place) => `${location.href.split("#")[0]}#${place}`;
export const take_pasted = () => pasted.shift();

let address_timer;

/** Browsers refuse an address that changes as often as a slider moves. */
export function set_address(place) {
  clearTimeout(address_timer);
  address_timer = setTimeout(() => history.replaceState(null, "", link_to(place)), 300);
}

export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    prompt("This browser keeps the clipboard to itself. Copy from here:", text);
  }
}

/** Covers the window for good. The first cause stays. */
export function fail(message) {
  console.error(message);
  if (!globalThis.document) return postMessage({ failure: message });
  const bar = document.querySelector("progress");
  if (!bar) return;
  bar.remove();
  document.querySelector("#status").textContent = message;
  document.querySelector("#cover").hidden = false;
}

/** A line at the top, until it is clicked. */
export function notify(message) {
  console.warn(message);
  document.querySelector("#notice")?.remove();
  const notice = Object.assign(document.createElement("p"), { id: "notice", role: "alert" });
  notice.textContent = `${message}  ✕`;
  notice.onclick = () => {
    notice.remove();
    canvas().focus();
  };
  document.body.append(notice);
}

export function listen_for_keys(wake) {
  // winit cancels every key that it sees, so those that are the browser's must not reach it.
  const spare = (event) => {
    const is_chord = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (is_chord && /^[vrl0-9]$/i.test(event.key)) event.stopPropagation();
  };
  addEventListener("keydown", spare, { capture: true });
  addEventListener("paste", ({ clipboardData }) => {
    pasted.push(clipboardData.getData("text"));
    wake();
  });
  addEventListener("hashchange", () => location.reload());
  canvas().addEventListener("webglcontextlost", () =>
    fail("The browser has taken the graphics away. Reload the page: your files are kept."),
  );
  canvas().focus();
}
