// The numbers of the lessons on the standards, on quotes and on timing, held as numbers.test.ts holds the others.
import { readFileSync } from "node:fs";
import { run } from "attestlab";
import { sum } from "simple-statistics";
import { expect, test } from "vitest";
import { BOOT_REGISTER } from "../../dist/classroom/boot-log.js";
import { disclose } from "../../dist/classroom/disclosure.js";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import recording from "../../web/data/swtpm.json" with { type: "json" };
import { askCard, countPower, keyOf, MODULUS } from "../../web/lessons/figures/count-powers.ts";
import { exponentOf, KEY_BITS } from "../../web/lessons/figures/toy-card.ts";
import { fieldBytes, infoOf, sizeOf, sizesOf } from "../support/lesson-facts.ts";
import { captures, exercisesOf, expectNumbers, textOf } from "../support/lesson-texts.ts";

const bitsOf = (target) => infoOf(target).strength.estimatedBits;

async function inspect(target) {
  const { steps, messages } = await run(target, { seed: "sizes", inspect: true });
  const shown = steps.filter(({ role }) => role === "card").flatMap(({ values = [] }) => values);
  return { messages, ...Object.fromEntries(shown.map(({ name, value }) => [name, value])) };
}

async function proofBytes(lines, shown) {
  const signed = Array.from({ length: lines }, (_, at) => `line ${at}`);
  const told = signed.map((line, at) => (at < shown ? line : undefined));
  return (await disclose({ seed: "sizes", signed, told })).proof.length;
}

test("from the papers to the standards", async () => {
  const [dsa, cross, glp] = [
    await inspect("ml-dsa/44"),
    await inspect("cross/rsdp-128-small"),
    await sizesOf("glp/modern-1024+hashed"),
  ];
  const dsaKey = dsa.messages.find(({ name }) => name === "public-key");
  const coefficients = dsa.s2.flat().length;
  const [qBits, keptBits] = [Math.ceil(Math.log2(8380417)), (8 * fieldBytes(dsaKey, "t1")) / coefficients];

  const signature = cross.messages.at(-1);
  const cheap = sum(cross.b);
  const dear = cross.b.length - cheap;
  const [vector, difference, commitment] = ["y", "d", "c1"].map((name) => fieldBytes(signature, name) / dear);
  expect(cross.e).toEqual(cross.x.map((x) => 2 ** x % 127));
  // The real card meets the exercise's masks somewhere in its first round.
  const place = cross.r.findIndex((r, at) => r === 6 && cross.d[at] === 6);

  const sizes = {};
  for (const target of ["ecdaa", "epid", "bbs"]) {
    sizes[target] = sizeOf(await sizesOf(target), "signature");
    expect(textOf("standards")).toContain(`| ${target.toUpperCase()} | ${sizes[target]} B | ${bitsOf(target)} |`);
    expect(infoOf(target).traits.postQuantum).toBe(false);
  }
  const [allShown, noneShown, twoOfTen] = [await proofBytes(4, 4), await proofBytes(4, 0), await proofBytes(10, 2)];

  expectNumbers("standards", {
    given: [204, "2.0", 2.2, 6, 127],
    derived: [
      ["256", dsa.s2[0].length],
      ["4", dsa.s2.length],
      ["23", qBits],
      ["13", qBits - keptBits],
      ["10", keptBits],
      ["32", fieldBytes(dsaKey, "ρ")],
      ["1,024", coefficients],
      ["1,280", fieldBytes(dsaKey, "t1")],
      ["1,312", dsaKey.size],
      ["2,976", (coefficients * qBits) / 8 + 32],
      ["2,560", sizeOf(glp, "public-key")],
      ["4,096", sizeOf(glp, "response")],
      ["2,420", sizeOf(dsa.messages, "signature")],
      ["7", new Set(cross.e).size],
      ["126", 127 - 1],
      ["5", cross.x[place]],
      ["128", bitsOf("cross")],
      ["128", bitsOf("cve-sig/modern-256")],
      ["520", cross.b.length],
      ["488", cheap],
      ["112", vector],
      ["48", difference],
      ["32", commitment],
      ["32", dear],
      ["192", vector + difference + commitment],
      ["6,144", dear * (vector + difference + commitment)],
      ["12,432", signature.size],
      ["421", sizes.ecdaa],
      ["360", sizes.epid],
      ["384", sizes.bbs],
      ["100", bitsOf("ecdaa")],
      ["272", allShown],
      ["400", noneShown],
      ["32", (noneShown - allShown) / 4],
      ["8", 10 - 2],
      ["528", twoOfTen],
    ],
    answers: {
      key: dsaKey.size,
      mask: cross.e[place],
      rounds: sum(["y", "d", "c1"].map((name) => fieldBytes(signature, name))),
      proof: twoOfTen,
    },
  });
});

test("what a TPM really vouches for", async () => {
  const { replies } = recording.run;
  const sent = (wanted) => replies.find(({ name }) => name === wanted);
  for (const name of ["endorsement", "activation"]) expect(sent(name)).toBeDefined();
  const marker = Buffer.from(captures(textOf("quotes"), /marker `(\w+)`/g)[0], "hex");
  expect(Buffer.from(sent("quote").hex, "hex").indexOf(marker)).toBe(2); // it follows the report's length
  // A field of a command starts with its length, in 2 bytes.
  const qBytes = fieldBytes(sent("quote-command"), "q") - 2;
  const hashBytes = qBytes - marker.length;
  const listing = async (revokedSignatures) => sizeOf(await sizesOf("epid", { revokedSignatures }), "signature");
  const [none, two, hundred] = [await listing(0), await listing(2), await listing(100)];

  expectNumbers("quotes", {
    given: [256, "2.0"],
    derived: [
      ["7", BOOT_REGISTER],
      ["32", qBytes],
      ["4", marker.length],
      ["28", hashBytes],
      ["224", 8 * hashBytes],
      ["112", 4 * hashBytes],
      ["100", bitsOf("ecdaa")],
      ["360", none],
      ["680", two],
      ["160", (two - none) / 2],
      ["16360", hundred],
    ],
    answers: { collision: 4 * hashBytes, list: hundred },
  });
});

test("when time tells the key", async () => {
  const count = async (bits) => (await countPower("variable", Number.parseInt(bits, 2))).instructions;
  const [lone, pair, secret] = [await count("10000000"), await count("10000001"), await count("11011011")];
  const perOne = pair - lone;
  const perSquaring = (await count("100000000")) - lone;
  expect(perSquaring).toBeGreaterThan(perOne / 2);
  const [exponent] = captures(exercisesOf("timing").products, /`([01]+)`/g);
  const [squarings, products] = [exponent.length - 1, ((await count(exponent)) - lone) / perOne];

  const cells = [...exercisesOf("timing").bits.matchAll(/\| (\d+) \| (?:\$([+-])\$)?([\d,]+) /g)];
  expect(cells).toHaveLength(KEY_BITS);
  for (const [, door, sign = "", size] of cells) {
    const difference = (await askCard("variable", "handout", Number(door))) - (await askCard("variable", "handout", 0));
    expect(difference, `door ${door}`).toBe(Number(sign + size.replace(",", "")));
  }
  const key = keyOf("variable", "handout").toString(2).padStart(KEY_BITS, "0");
  expect(captures(exercisesOf("timing").bits, /`([01]+)`/g)).toEqual([key]);

  const isConstantTime = (target) => infoOf(target).traits.constantTime;
  expect(["schnorr", "ecc-daa", "ecdaa", "epid", "bbs", "glp", "ml-dsa", "cross"].every(isConstantTime)).toBe(true);
  expect(["bliss", "v-ldaa/sound", "stern/paper-768", "cve/paper-144"].some(isConstantTime)).toBe(false);
  const measured = readFileSync(fromRoot("docs/reference/figures.md"), "utf8");
  const [, longBits, price] = /\| (\d+)-bit exponentiation +\| ([\d.]+) +\|$/m.exec(measured).map(Number);

  expectNumbers("timing", {
    given: [128, 64, 32, 16],
    derived: [
      ["7", squarings],
      ["4", products],
      ["11", squarings + products],
      ["521", MODULUS.toString(2).length],
      ["1,128,403", lone],
      ["1,138,689", pair],
      ["1,179,833", secret],
      ["10,286", perOne],
      ["20,572", 2 * perOne],
      ["30,858", 3 * perOne],
      ["51,430", secret - lone],
      ["5", (secret - lone) / perOne],
      ["6", 1 + (secret - lone) / perOne],
      ["8", KEY_BITS],
      ["512", exponentOf(0, 0)],
      ["9", KEY_BITS + 1],
      ["256", 2 ** KEY_BITS],
      ["2,048", longBits],
      ["1.1", price],
    ],
    answers: { products: squarings + products, ones: 1 + (secret - lone) / perOne, bits: key },
  });
});
