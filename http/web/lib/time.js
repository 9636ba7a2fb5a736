/** Rejects if the signal aborts first. @param {number} ms @param {AbortSignal} signal @returns {Promise<void>} */
export function pause(ms, signal) {
  return firstOf(AbortSignal.timeout(ms), "abort", signal);
}

/** A hidden tab asks for nothing: a browser has only six connections to a server. @param {AbortSignal} signal */
export async function whenVisible(signal) {
  while (document.hidden) await firstOf(document, "visibilitychange", signal);
}

/**
 * Runs `refresh` now, and again after each pause until it gives false.
 * @param {number} ms @param {AbortSignal} signal @param {() => Promise<boolean | void>} refresh
 */
export async function keepFresh(ms, signal, refresh) {
  for (;;) {
    const began = performance.now();
    if ((await refresh()) === false) return;
    // A slow reply is a costly one, so it is asked for less often.
    await pause(Math.max(ms, Math.min(10 * ms, 10 * Math.round(performance.now() - began))), signal);
    await whenVisible(signal);
  }
}

/** @param {EventTarget} target @param {string} type @param {AbortSignal} signal @returns {Promise<void>} */
function firstOf(target, type, signal) {
  signal.throwIfAborted();
  const done = new AbortController();
  /** @type {Promise<void>} */
  const first = new Promise((resolve, reject) => {
    target.addEventListener(type, () => resolve(), { signal: done.signal });
    signal.addEventListener("abort", () => reject(signal.reason), { signal: done.signal });
  });
  return first.finally(() => done.abort());
}
