import { list } from "attestlab";
import { expect, test } from "vitest";
import { resolveTarget, selectTargets } from "../../dist/schemes/catalog/targets.js";

test.each([
  ["stern", "stern/paper-768"],
  ["  STERN/Modern-1280+QD ", "stern/modern-1280+qd"],
  ["stern+qc", "stern/paper-768+qc"],
  ["ecc-daa+hardened+hardened", "ecc-daa/bn-cps+hardened"],
])("%j is %s", (typed, name) => expect(resolveTarget(typed).name).toBe(name));

test.each([
  ["sturn", '"stern"'],
  ["eccdaa", '"ecc-daa"'],
  ["stern/paper768", '"stern/paper-768"'],
  ["stern/", '"stern"'],
  ["ecc-daa/bn-p256+hardend", '"ecc-daa/bn-p256+hardened"'],
  ["stern+qc+qd", "only one of the options qc and qd"],
  ["daa", "is a family"],
  ["constructor", "There is no target"],
  ["", "There is no target"],
])("%j is refused with %s", (typed, message) => expect(() => resolveTarget(typed)).toThrow(message));

test.each([
  [["stern", "STERN/paper-768"], ["stern/paper-768"]],
  [["stern/*o*+qc"], ["stern/modern-1280+qc", "stern/toy+qc"]],
  [["ecc*p256"], ["ecc-daa/bn-p256"]],
  ["*sha3*", ["primitive/sha3-256-1mib"]],
])("%j selects %j", (patterns, names) => expect(selectTargets(patterns).map(({ name }) => name)).toEqual(names));

test("a family selects each of its schemes, and * leaves out the building blocks", () => {
  expect(selectTargets("daa").map(({ name }) => name)).toContain("ecc-daa/bn-cps");
  expect(selectTargets("daa").every(({ scheme }) => scheme.family === "daa")).toBe(true);
  expect(selectTargets("*").map(({ name }) => name)).toEqual(list().map(({ target }) => target));
  expect(() => selectTargets("x*")).toThrow("There is no target");
  expect(() => selectTargets("identificaton")).toThrow('"identification"');
});

test("every target says how strong it is, and any that is not strong has a warning", () => {
  for (const { strength } of list()) {
    expect(strength.method).not.toBe("");
    expect(strength.level === "strong").toBe(strength.warning === null);
    if (strength.level === "strong") expect(strength.estimatedBits).toBeGreaterThanOrEqual(128);
  }
});
