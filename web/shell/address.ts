// The address holds the page's state, as #/view/more/path?key=value. A fragment needs no help from a server.
import { Store, useStore } from "./store.js";

export interface Address {
  /** The path is the view's name, and whatever that view keeps after it. */
  path: readonly string[];
  params: Readonly<Record<string, string>>;
}

/** Undefined removes a key. */
export type StateChanges = Record<string, string | undefined>;

export const FIRST_VIEW = "flows";

/** Safari refuses more than 100 changes of the address in a few seconds, which a slider can reach. */
const RETRY_MS = 1000;

/** Slashes, commas, pluses and colons stay readable, since target names and their lists are made of them. */
const encode = (text: string): string =>
  new URLSearchParams({ "": text })
    .toString()
    .slice(1)
    .replaceAll("+", "%20")
    .replace(/%(2F|2C|2B|3A)/g, decodeURIComponent);

/** Any text is an address: broken escapes become replacement characters, and a plus stays a plus. */
function parseAddress(hash: string): Address {
  const [path = "", ...query] = hash.replace(/^#/, "").split("?");
  const params = new URLSearchParams(query.join("?").replaceAll("+", "%2B"));
  const [view = FIRST_VIEW, ...rest] = path.split("/").filter(Boolean);
  return { path: [view.toLowerCase(), ...rest], params: Object.fromEntries(params) };
}

export function hrefTo(path: readonly string[], params: StateChanges = {}): string {
  const pairs = Object.entries(params).flatMap(([key, value]) =>
    value === undefined ? [] : [`${encode(key)}=${encode(value)}`],
  );
  return `#/${path.join("/")}${pairs.length > 0 ? "?" : ""}${pairs.join("&")}`;
}

const current = new Store(parseAddress(location.hash));
let retry: number | undefined;
/** The latest address is kept under its view's name, and under its whole path. */
const visited = new Map<string, Address>();

function publish(address: Address): void {
  for (const place of [address.path.slice(0, 1), address.path]) visited.set(place.join("/"), address);
  current.set(address);
}

publish(current.get());
addEventListener("hashchange", () => publish(parseAddress(location.hash)));

function writeAddress(): void {
  clearTimeout(retry);
  try {
    history.replaceState(null, "", hrefTo(current.get().path, current.get().params));
  } catch {
    retry = window.setTimeout(writeAddress, RETRY_MS);
  }
}

/** Changes the address in place, so that Back leaves the view and does not undo each step. */
export function setParams(changes: StateChanges): void {
  publish(parseAddress(hrefTo(current.get().path, { ...current.get().params, ...changes })));
  writeAddress();
}

export function useAddress(): Address {
  return useStore(current);
}

/** Tells where the reader is in a view or in a part of one, or was on leaving it. */
export const lastAddressIn = (...path: string[]): Address | undefined => visited.get(path.join("/"));

/** A view reads and changes its state through this, so that a lesson can keep that state out of the address. */
export interface ViewState {
  get: (key: string) => string | undefined;
  set: (changes: StateChanges) => void;
}

export function useViewState(): ViewState {
  const { params } = useAddress();
  return { get: (key) => params[key], set: setParams };
}

/** Returns undefined unless the text is a whole number in this range. */
export function countWithin(text: string | undefined, least: number, most: number): number | undefined {
  const count = /^\d{1,9}$/.test(text ?? "") ? Number(text) : NaN;
  return count >= least && count <= most ? count : undefined;
}
