import { run } from "attestlab";
import katex from "katex";
import { describe, expect, test } from "vitest";
import { SCHEMES } from "../../dist/schemes/catalog/list.js";
import { curveModel } from "../support/bn-model.ts";
import { fieldOf, toNumber } from "../support/bytes.ts";
import { quickestTargets } from "../support/cases.ts";

const inspected = (target) => run(target, { seed: "guide", inspect: true });

describe.each(SCHEMES)("the guide to $binding.scheme", (scheme) => {
  const { roles, notes, guide } = scheme;
  test("speaks of the scheme's own roles, messages, checks and values, and of every value", async () => {
    const runs = await Promise.all(quickestTargets(scheme).map(({ name }) => inspected(name)));
    if (scheme.provesBootState) runs.push(await run(scheme.binding.scheme, { pcrs: [7] }));
    const [messages, steps] = ["messages", "steps"].map((key) => runs.flatMap((each) => each[key]));
    expect(Object.keys(guide.roles)).toEqual(roles);
    const shown = steps.flatMap(({ role, values = [] }) => values.map(({ name }) => [role, name]));
    expect(shown.length).toBeGreaterThan(0);
    expect([...new Set(shown.filter(([role, name]) => !guide.roles[role].values[name]).map(String))]).toEqual([]);
    for (const { message, by, check, tex } of guide.equations) {
      expect(messages.map(({ name, to }) => `${name} ${to}`)).toContain(`${message} ${by}`);
      expect(notes.checks).toHaveProperty([check]);
      expect(() => katex.renderToString(tex, { strict: true })).not.toThrow();
    }
  });
});

test("the key and the mask that ECC-DAA's TPM shows are those behind its response", async () => {
  const { messages, steps } = await inspected("ecc-daa/bn-p256");
  const shown = (wanted) => {
    const values = steps.flatMap(({ role, values = [] }) => (role === "tpm" ? values : []));
    return BigInt(`0x${values.find(({ name }) => name === wanted).value}`);
  };
  const sent = (name) => toNumber(fieldOf(messages.at(-1), name));
  expect((shown("r") + sent("h") * shown("sk")) % curveModel("bn-p256").q).toBe(sent("s"));
});
