// Local storage, for `store.py`. A browser may refuse even to read it.

const PREFIX = "grayville/"; // other pages of the same host share the storage

function attempt(action, otherwise) {
  try {
    return action() ?? otherwise;
  } catch {
    return otherwise;
  }
}

export const forGame = {
  stored: (key) => attempt(() => localStorage.getItem(PREFIX + key), ""),

  stored_keys: (start) =>
    attempt(() => Object.keys(localStorage), [])
      .filter((key) => key.startsWith(PREFIX + start))
      .map((key) => key.slice(PREFIX.length)),

  /** An empty value removes the key. Says whether it worked. */
  store: (key, value) =>
    attempt(() => {
      if (value) localStorage.setItem(PREFIX + key, value);
      else localStorage.removeItem(PREFIX + key);
      return true;
    }, false),
};
