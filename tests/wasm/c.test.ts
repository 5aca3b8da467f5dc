import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { programs } from "../support/builds.ts";

const tests = Object.entries(programs.cTests).sort();

test.skipIf(tests.length === 0).each(tests.length > 0 ? tests : [["the C tests"]])(
  "%s, under ASan and UBSan",
  (_, path) => {
    expect(spawnSync(path, { encoding: "utf8" })).toMatchObject({ stderr: "", status: 0 });
  },
);
