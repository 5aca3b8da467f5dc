import { HOW_TO_SERVE_ASSETS, inAssetBase } from "../asset-base.js";
import type * as node from "./node.js";
import { requireInBrowser } from "./remedies.js";

export const locateAsset: typeof node.locateAsset = (url) => inAssetBase(url.pathname) ?? url;

export const readAsset: typeof node.readAsset = async (url) => {
  requireInBrowser("fetch");
  const response = await fetch(locateAsset(url));
  if (response.status === 404) throw new Error(`the server answered 404. ${HOW_TO_SERVE_ASSETS}`);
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
