import { readFileSync } from "node:fs";
import { join } from "node:path";
import { drawDiagram, run } from "attestlab";
import { DOMParser } from "linkedom";
import { expect, onTestFinished, test } from "vitest";
import { cli, scratchFolder } from "../support/child.ts";

const parse = (svg) => new DOMParser().parseFromString(svg, "image/svg+xml");
const textsOf = (svg) => [...parse(svg).querySelectorAll("text")].map(({ textContent }) => textContent);

function scratch() {
  const folder = scratchFolder();
  onTestFinished(folder.remove);
  return folder.path;
}

test("each message is an arrow between its roles' lifelines, heavier if it is longer", async () => {
  const result = await run("ecc-daa", { seed: "figure" });
  const svg = drawDiagram(result, "svg");
  const numbers = (line) => ["x1", "x2", "y1", "y2", "stroke-width"].map((name) => Number(line.getAttribute(name)));
  const lines = [...parse(svg).querySelectorAll("line")].map(numbers);
  const roles = ["tpm", "host", "issuer", "verifier"];
  const roleNear = (x) => roles[lines.slice(0, 4).findIndex(([lane]) => Math.abs(lane - x) < 10)];
  const arrows = lines.slice(4);
  expect(arrows.map(([from, to]) => [roleNear(from), roleNear(to)])).toEqual(
    result.messages.map(({ from, to }) => [from, to]),
  );
  const weights = result.messages
    .map(({ size }, at) => [size, arrows[at][4]])
    .sort(([a], [b]) => a - b)
    .map(([, weight]) => weight);
  expect(weights).toEqual(weights.toSorted((a, b) => a - b));
  expect(weights.at(-1)).toBeGreaterThan(weights[0]);
  expect(textsOf(svg)).toEqual(expect.arrayContaining(["ecc-daa/bn-cps (100 bits, weak)", "signature, 326 B"]));
});

test("rounds and attempts are folded, with their count", async () => {
  expect(textsOf(drawDiagram(await run("stern", { rounds: 40 }), "svg"))).toContainEqual(
    expect.stringMatching(/^first of 40 rounds/),
  );
  const retried = await run("glp", { seed: "figure" });
  const attempts = retried.messages.filter(({ name }) => name === "commitment").length;
  expect(textsOf(drawDiagram(retried, "svg"))).toContainEqual(expect.stringMatching(`^last of ${attempts} attempts`));
  expect(() => drawDiagram(retried, "png")).toThrow('"svg" or "tikz"');
});

test("run writes a diagram, and a seed stays text in it", async () => {
  const folder = scratch();
  const seed = "</text>&\\input{x}%$";
  const [svg, tex] = [join(folder, "flow.svg"), join(folder, "flow.tex")];
  expect(await cli("run", "schnorr", "--seed", seed, "--times", "--out", svg)).toMatchObject({ status: 0, stdout: "" });
  expect(textsOf(readFileSync(svg, "utf8")).join(" ")).toMatch(/Commitment, [\d.]+ [µm]s/);
  expect(textsOf(readFileSync(svg, "utf8")).join(" ")).toContain(seed);
  await cli("run", "schnorr", "--seed", seed, "--out", tex);
  expect(readFileSync(tex, "utf8")).toBe((await cli("run", "schnorr", "--seed", seed, "--format", "tikz")).stdout);
  expect(readFileSync(tex, "utf8")).not.toContain("\\input");
  expect(await cli("run", "schnorr", "--times")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--format svg"),
  });
});

test("TikZ is split between phases, and loses no message", async () => {
  const result = await run("v-ldaa/toy", { seed: "figure" });
  const pictures = drawDiagram(result, "tikz").split("\\begin{tikzpicture}").slice(1);
  const phases = [...new Set(result.steps.map(({ phase }) => phase))];
  expect(pictures.length).toBeGreaterThan(2);
  for (const phase of phases) expect(pictures.filter((text) => text.includes(`\\textbf{${phase}}`))).toHaveLength(1);
  expect(pictures.join().match(/-- cycle/g)).toHaveLength(
    parse(drawDiagram(result, "svg")).querySelectorAll("polygon").length,
  );
});
