import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { scratchFolder } from "../support/child.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);
vi.stubEnv("ATTESTLAB_TOOLS", scratch.path);
vi.resetModules(); // the paths were read before this
const { digestOf } = await import("../../scripts/lib/stamp.mjs");
const { hasPassed, keptProgram, recordPass } = await import("../../scripts/test/cache.mjs");

test("a pass is remembered for its own inputs only, and only where that is asked for", () => {
  vi.stubEnv("ATTESTLAB_REMEMBER", "1");
  recordPass(digestOf(["ab", "c"]));
  expect([hasPassed(digestOf(["ab", "c"])), hasPassed(digestOf(["a", "bc"]))]).toEqual([true, false]);
  vi.stubEnv("ATTESTLAB_REMEMBER", "");
  expect(hasPassed(digestOf(["ab", "c"]))).toBe(false);
});

test("a program is built once for each digest, and a failed build leaves nothing", async () => {
  const building = (content) => async () => {
    writeFileSync(join(scratch.path, "built"), content);
    return join(scratch.path, "built");
  };
  const contentOf = async (digest, build) => readFileSync(await keptProgram("example", digest, build), "utf8");
  expect(await contentOf("1", building("first"))).toBe("first");
  await expect(contentOf("2", () => Promise.reject(new Error("syntax")))).rejects.toThrow("syntax");
  expect(await contentOf("2", building("second"))).toBe("second");
  expect(await contentOf("1", building("third"))).toBe("first");
});
