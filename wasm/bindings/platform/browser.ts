import type * as node from "./node.js";

export const readAsset: typeof node.readAsset = async (url) => {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
};

/** A browser tells its name and little else. */
export const describePlatform: typeof node.describePlatform = () => ({
  runtime: navigator.userAgent,
  system: "browser",
  processor: "unknown",
  cores: navigator.hardwareConcurrency ?? null,
  machine: null,
});
