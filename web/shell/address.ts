// The address holds the page's state, as #/view/more/path?key=value. A fragment needs no help from a server.
import { Store, useStore } from "./store.js";

export interface Address {
  /** The path is the view's name, and whatever that view keeps after it. */
  path: readonly string[];
  params: Readonly<Record<string, string>>;
}

/** Undefined removes a key. */
export type StateChanges = Record<string, string | undefined>;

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
  return { path: path.split("/").filter(Boolean), params: Object.fromEntries(params) };
}

export function hrefTo(path: readonly string[], params: StateChanges = {}): string {
  const pairs = Object.entries(params).flatMap(([key, value]) =>
    value === undefined ? [] : [`${encode(key)}=${encode(value)}`],
  );
  return `#/${path.join("/")}${pairs.length > 0 ? "?" : ""}${pairs.join("&")}`;
}

const current = new Store(parseAddress(location.hash));
let retry: number | undefined;
const lastOfView = new Map<string, Address>();

function publish(address: Address): void {
  lastOfView.set(current.get().path[0] ?? "", current.get());
  current.set(address);
}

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

/** Leads back to where the reader left a view. */
export function hrefOfView(view: string): string {
  const last = current.get().path[0] === view ? undefined : lastOfView.get(view);
  return last ? hrefTo(last.path, last.params) : hrefTo([view]);
}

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
export function readCount(text: string | undefined, least: number, most: number): number | undefined {
  const count = /^\d{1,9}$/.test(text ?? "") ? Number(text) : NaN;
  return count >= least && count <= most ? count : undefined;
}
