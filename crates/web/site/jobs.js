// Slow work, such as an export, runs in a worker of its own with a copy of the files.

import { download, files } from "./files.js";

let module, wake;

export function prepare_jobs(compiled, wake_window) {
  [module, wake] = [compiled, wake_window];
}

export class Job {
  #worker = new Worker("worker.js", { type: "module" });
  #result = {};

  constructor(name, input) {
    this.#worker.onmessage = ({ data }) => (data.download ? download(...data.download) : this.#end(data));
    this.#worker.onerror = ({ message }) => this.#end({ failure: message ?? "a worker did not start" });
    this.#worker.postMessage({ module, files, name, input: input.slice() });
  }

  #end(result) {
    this.#result = result;
    this.stop();
    wake();
  }

  #take(part) {
    const taken = this.#result[part];
    delete this.#result[part];
    return taken;
  }

  take_output() {
    return this.#take("output");
  }

  take_failure() {
    return this.#take("failure");
  }

  stop() {
    this.#worker.terminate();
  }
}
