// Small settings that outlast the page. A browser may forbid them, and the app then does without.

/** In place of the storage that all tabs share. */
export const thisTab = () => sessionStorage;

/** @template T @param {string} name @param {T} fallback @returns {T} */
export function recall(name, fallback, storage = () => localStorage) {
  try {
    return JSON.parse(storage().getItem(`hnefatafl.${name}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} name @param {unknown} value */
export function remember(name, value, storage = () => localStorage) {
  try {
    storage().setItem(`hnefatafl.${name}`, JSON.stringify(value));
  } catch {
    // It is only a convenience.
  }
}
