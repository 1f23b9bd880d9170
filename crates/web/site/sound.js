// Plays each frame's samples as a buffer that starts where the one before it ends.

/** Seconds of sound to have queued: enough to ride out a late frame. */
const TARGET = 0.08;

let context;
let queued_until = 0;

/** Takes pairs of 16-bit samples. Returns how much less is queued than should be, as a part of that. */
export function play(samples, rate) {
  if (!globalThis.AudioContext) return 0;
  context ??= new AudioContext({ sampleRate: rate });
  const queued = queued_until - context.currentTime;
  if (context.state !== "running" || queued > 4 * TARGET) return 0;
  // After running dry, one gap is kinder than many. A start between two samples would click.
  if (queued <= 0) queued_until = Math.ceil((context.currentTime + TARGET) * rate) / rate;

  const buffer = context.createBuffer(2, samples.length / 2, rate);
  for (const side of [0, 1]) {
    const levels = buffer.getChannelData(side);
    for (let at = 0; at < levels.length; at++) levels[at] = samples[2 * at + side] / 32768;
  }
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start(queued_until);
  queued_until += buffer.duration;
  return queued > 0 ? 1 - queued / TARGET : 0;
}

/** Browsers allow no sound before the first click or key. */
export const is_sound_held = () => context?.state === "suspended" && !navigator.userActivation?.hasBeenActive;

export function listen_for_gestures() {
  for (const type of ["pointerup", "keydown"]) {
    addEventListener(type, () => context?.resume(), { capture: true });
  }
}
