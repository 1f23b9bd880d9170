// What the program imports from the page. `crates/ui/src/platform/browser` is its other half.

import * as files from "./files.js";
import * as jobs from "./jobs.js";
import * as screen from "./screen.js";
import * as sound from "./sound.js";

export * from "./files.js";
export * from "./jobs.js";
export * from "./screen.js";
export * from "./sound.js";

/** From here on, `wake` is called whenever the window has something new to ask for. */
export function listen(module, wake) {
  files.listen_for_files(wake);
  jobs.prepare_jobs(module, wake);
  screen.listen_for_keys(wake);
  sound.listen_for_gestures();
}
