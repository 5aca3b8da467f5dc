// localStorage, which a browser may forbid or have no room in.
const PREFIX = "attestlab.";

export function readStored(key: string): string | undefined {
  try {
    return localStorage.getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Undefined removes the key. Returns whether the browser took it. */
export function store(key: string, text: string | undefined): boolean {
  try {
    if (text === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}

export function storedKeys(start: string): string[] {
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return own.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
