import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fromRoot } from "./paths.mjs";

/**
 * Runs `build` unless `product` is there and was made from inputs with this hash. A failed build leaves no stamp.
 * @type {(product: string, hash: string, build: () => Promise<void>, stamp?: string) => Promise<void>}
 */
export async function unlessBuilt(product, hash, build, stamp = `${product}.sha256`) {
  const path = fromRoot(stamp);
  if (existsSync(fromRoot(product)) && existsSync(path) && readFileSync(path, "utf8") === hash) return;
  rmSync(path, { force: true });
  await build();
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, hash);
}
