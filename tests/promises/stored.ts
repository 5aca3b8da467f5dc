// The fixtures are what released versions wrote. None is ever changed or removed; `npm run promises` adds missing ones.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fromRoot } from "../../scripts/lib/paths.mjs";

export const RECORDING = process.env.ATTESTLAB_RECORD === "1";

export const fixturePath = (name) => fromRoot("tests/promises/fixtures", name);
export const readFixture = (name) => readFileSync(fixturePath(name));
export const readJsonFixture = (name) => JSON.parse(readFixture(name).toString());

const asFile = (content) =>
  typeof content === "string" || content instanceof Uint8Array ? content : `${JSON.stringify(content, undefined, 1)}\n`;

/** `make` gives the files of a folder by name. It is called only while recording, and only for a new folder. */
export async function provideFixtures(folder, make) {
  if (existsSync(fixturePath(folder))) return;
  if (!RECORDING) throw new Error(`There are no fixtures in ${folder} yet. Record them with npm run promises.`);
  for (const [name, content] of Object.entries(await make())) {
    const path = fixturePath(`${folder}/${name}`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, asFile(content));
  }
}
