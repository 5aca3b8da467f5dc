// Where the files of the built page lie. It shares its modules and firmware with the library.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { AttestlabError } from "../common/errors.js";

/** The build lists here which file of the library stands for each name that it left out. */
const STAND_INS = "prebuilt.json";

/** Returns the place of each file, by its path in the site. */
export function findSiteFiles(): Map<string, string> {
  // A bundler would take a folder in a `new URL` for a file that it has to carry along.
  const dist = join(fileURLToPath(import.meta.url), "../..");
  const site = join(dist, "site");
  if (!existsSync(join(site, STAND_INS))) {
    throw new AttestlabError("LOAD_FAILED", "The page is not built. Run npm run build first.");
  }
  const own = readdirSync(site, { recursive: true, encoding: "utf8" })
    .filter((name) => name !== STAND_INS && statSync(join(site, name)).isFile())
    .map((name) => [name.replaceAll(sep, "/"), join(site, name)] as const);
  const standIns = JSON.parse(readFileSync(join(site, STAND_INS), "utf8")) as Record<string, string>;
  const shared = Object.entries(standIns).map(([name, file]) => [name, join(dist, "wasm/prebuilt", file)] as const);
  return new Map([...own, ...shared]);
}
