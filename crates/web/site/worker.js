// Does one job.

import { files } from "./files.js";
import init, { work } from "./rasterbox.js";

onmessage = async ({ data }) => {
  try {
    data.files.forEach((file, path) => files.set(path, file));
    await init({ module_or_path: data.module });
    postMessage({ output: work(data.name, data.input) });
  } catch (error) {
    postMessage({ failure: error.message });
  }
};
