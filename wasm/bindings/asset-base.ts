// Where a browser finds the modules and the workers' scripts, under a bundler that does not carry them along.
import { refuseArgument } from "../../common/errors.js";

export const HOW_TO_SERVE_ASSETS =
  'If your bundler leaves the package\'s files behind, as esbuild does, run "attestlab copy-assets" and call setAssetBase';

let base: URL | undefined;

/** Names the folder that `attestlab copy-assets` filled, on the page's own origin. Node takes no notice of it. */
export function setAssetBase(folder: URL): void {
  if (!(folder instanceof URL)) {
    const example = 'new URL("attestlab/", import.meta.url)';
    refuseArgument(`setAssetBase takes a URL, such as ${example}.`);
  }
  base = new URL(folder.pathname.replace(/\/?$/, "/"), folder);
}

/** Returns the URL of a file's copy, if `setAssetBase` has named a folder. */
export function inAssetBase(path: string): URL | undefined {
  return base && new URL(path.slice(path.lastIndexOf("/") + 1), base);
}
