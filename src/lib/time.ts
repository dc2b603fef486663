export const DAY_MS = 86_400_000;

/** Blocks this thread. */
export const sleepSync = (milliseconds: number): void =>
  void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
