import { keygen, list } from "attestlab";
import { expect, onTestFinished, test } from "vitest";
import { resolveTarget, resolveTargetToKeep } from "../../dist/schemes/catalog/targets.js";
import { rate } from "../../dist/schemes/shared/strength.js";

test.each([
  [{ estimatedBits: 59 }, "broken"],
  [{ estimatedBits: 60 }, "weak"],
  [{ estimatedBits: 127 }, "weak"],
  [{ estimatedBits: 128 }, "strong"],
  [{ estimatedBits: 128, weakness: "It leaks." }, "weak"],
  [{ estimatedBits: 128, hasPracticalAttack: true }, "broken"],
  [{ estimatedBits: 128, isOwnSet: true }, "unreviewed"],
  [{ estimatedBits: 127, isOwnSet: true }, "weak"],
])("%o is %s", (evidence, level) => {
  expect(rate({ claimedBits: null, method: "", ...evidence }).level).toBe(level);
});

test("every set below 60 bits is broken, whatever its family", () => {
  const low = list().filter(({ strength }) => strength.estimatedBits < 60);
  expect(low.map(({ target }) => target)).toEqual(expect.arrayContaining(["glp/paper", "stern/fsb-1024-32"]));
  expect(low.filter(({ strength }) => strength.level !== "broken")).toEqual([]);
});

test("this project's own V-LDAA set is unreviewed, and says why", () => {
  expect(list("v-ldaa/sound")[0].strength).toMatchObject({
    level: "unreviewed",
    warning: expect.stringContaining("no outside review"),
  });
});

test.each([
  ["ecc-daa", "ecc-daa/bn-p638+hardened"],
  ["stern+qc", "stern/modern-1280+qc"],
  ["stern/toy", "stern/toy"],
])("keys to keep of %s are of %s", (name, expected) => {
  expect(resolveTargetToKeep(name).name).toBe(expected);
});

test("keygen takes the strongest set when that is not the first", async () => {
  const { sets } = resolveTarget("stern-sig").scheme.binding;
  sets.reverse();
  onTestFinished(() => void sets.reverse());
  expect(resolveTarget("stern-sig").name).toBe("stern-sig/toy");
  expect((await keygen("stern-sig")).target).toBe("stern-sig/modern-1280");
});
