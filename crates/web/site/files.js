// The user's files. They are held in memory, kept in IndexedDB and shared with other tabs.

import { notify } from "./screen.js";

const MOST_DROPPED_FILES = 2000;
const MOST_DROPPED_MIB = 64;

/** By path: `{ bytes, is_edited }`. An edited file has no other copy, so a drop must spare it. */
export const files = new Map();
const changed = [];
const dropped = [];
let database, tabs, wake;
let is_over = false;

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const cannot_keep = (error) =>
  notify(`This browser cannot keep your files, so download them before you leave: ${error.message}`);

export async function load_files() {
  try {
    const opening = indexedDB.open("rasterbox", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "path" });
    database = await settled(opening);
    const kept = await settled(database.transaction("files").objectStore("files").getAll());
    for (const file of kept) files.set(file.path, file);
  } catch (error) {
    cannot_keep(error);
  }
}

function remember(file) {
  files.set(file.path, file);
  changed.push(file.path);
}

function keep(file) {
  remember(file);
  tabs?.postMessage(file);
  if (!database) return;
  const transaction = database.transaction("files", "readwrite");
  transaction.onabort = () => cannot_keep(transaction.error);
  transaction.objectStore("files").put(file);
  transaction.commit();
}

export const file_names = () => [...files.keys()];
export const read_file = (path) => files.get(path)?.bytes;
// The bytes are a view of the program's memory.
export const write_file = (path, bytes) => keep({ path, bytes: bytes.slice(), is_edited: true });
export const take_changed_files = () => changed.splice(0);
export const take_dropped_files = () => dropped.splice(0);
export const is_dragging = () => is_over;

export function download(name, bytes) {
  if (!globalThis.document) return postMessage({ download: [name, bytes.slice()] });
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function ask_for_files() {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => take_in([...input.files].map((file) => [file.name, file]));
  input.click();
}

/** Yields the path and the file of each thing in a drop. Hidden folders, such as .git, stay out. */
async function* walk(entries) {
  for (const entry of entries) {
    if (entry instanceof File) {
      yield [entry.name, entry];
    } else if (entry.isFile) {
      yield [entry.fullPath.slice(1), await new Promise(entry.file.bind(entry))];
    } else if (!entry.name.startsWith(".")) {
      const reader = entry.createReader();
      for (let some; (some = await new Promise(reader.readEntries.bind(reader))).length; ) {
        yield* walk(some);
      }
    }
  }
}

/** Takes all of the files or none. */
async function take_in(offered) {
  try {
    const all = [];
    let total = 0;
    for await (const [path, file] of offered) {
      total += file.size;
      if (all.length === MOST_DROPPED_FILES || total > MOST_DROPPED_MIB << 20) {
        throw new Error(`the limit is ${MOST_DROPPED_FILES} files and ${MOST_DROPPED_MIB} MiB at a time`);
      }
      all.push({ path, bytes: new Uint8Array(await file.arrayBuffer()), is_edited: false });
    }
    for (const file of all) {
      set_aside_for(file);
      keep(file);
      dropped.push(file.path);
    }
  } catch (error) {
    notify(`Cannot take these files: ${error.message}`);
  }
  wake();
}

function set_aside_for({ path, bytes }) {
  const old = files.get(path);
  if (!old?.is_edited || indexedDB.cmp(old.bytes, bytes) === 0) return;
  const renamed = (ending) => path.replace(/(\.[^./]*)?$/, `${ending}$1`);
  let name = renamed("-mine");
  for (let number = 2; files.has(name); number++) name = renamed(`-mine-${number}`);
  keep({ ...old, path: name });
  notify(`Your edited ${path} is now ${name}`);
}

export function listen_for_files(wake_window) {
  wake = wake_window;
  tabs = new BroadcastChannel("rasterbox");
  tabs.onmessage = ({ data }) => {
    remember(data);
    wake();
  };
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      event.preventDefault();
      is_over = type === "dragover";
      wake();
    });
  }
  addEventListener("drop", ({ dataTransfer }) => {
    const items = [...dataTransfer.items].filter((item) => item.kind === "file");
    take_in(walk(items.map((item) => item.webkitGetAsEntry() ?? item.getAsFile())));
  });
}

// Local storage, for short texts that must be written before the page closes.

export function stored(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Returns why not, if it cannot. */
export function store(key, text) {
  try {
    localStorage.setItem(key, text);
  } catch (error) {
    return error.message;
  }
}
