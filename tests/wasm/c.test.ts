/** @module-tag full */
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { deserialize } from "node:v8";
import { describe, expect, test } from "vitest";
import { findToolchain } from "../../scripts/core/toolchain.mjs";
import { filesBelow, fromRoot } from "../../scripts/lib/paths.mjs";
import { hasNative, programs } from "../support/builds.ts";
import { checkRecording } from "../support/recordings.ts";

const { ATTESTLAB_MODULES, ATTESTLAB_RECORDINGS } = process.env;
const isPinned = hasNative && (await findToolchain()).pinned;

test.runIf(isPinned && ATTESTLAB_MODULES === ".")(
  "the pinned compiler reproduces every shipped module bit for bit",
  () => {
    const differs = (path) =>
      !readFileSync(fromRoot(path)).equals(readFileSync(fromRoot(programs.freshFolder, basename(path))));
    expect(
      filesBelow("wasm/prebuilt")
        .filter((path) => path.endsWith(".wasm"))
        .filter(differs),
    ).toEqual([]);
  },
);

describe.runIf(hasNative)("under ASan and UBSan", () => {
  test.each(Object.entries(programs.cTests).sort())("%s", (_, path) => {
    expect(spawnSync(path, { encoding: "utf8" })).toMatchObject({ stderr: "", status: 0 });
  });

  test.runIf(ATTESTLAB_RECORDINGS)("the native build repeats the calls of npm test", { timeout: 1_800_000 }, () => {
    const names = readdirSync(ATTESTLAB_RECORDINGS);
    expect(names.length).toBeGreaterThan(0);
    for (const name of names) checkRecording(deserialize(readFileSync(join(ATTESTLAB_RECORDINGS, name))), programs);
  });
});
