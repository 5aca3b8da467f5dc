import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fromRoot } from "./paths.mjs";

/** @type {(parts: (string | Uint8Array)[]) => string} */
export function digestOf(parts) {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(`${part.length} `).update(part);
  return hash.digest("hex");
}

/** @type {(path: string) => (string | Buffer)[]} */
export const nameAndContent = (path) => [path, readFileSync(fromRoot(path))];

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
