// How a run with aborted attempts reads: in its outline, on the command line and on the page.
import { run } from "attestlab";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { beforeAll, expect, test } from "vitest";
import { renderTerminal } from "../../dist/common/sheet/terminal.js";
import { runSheet } from "../../dist/report/tables/run.js";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { messagesIn, outline, wasAborted } from "../../dist/workers/outline.js";
import { Diagram } from "../../web/flows/Diagram.tsx";
import { makeScene } from "../../web/flows/runs.ts";

const target = resolveTarget("glp");
let transcript;

beforeAll(async () => {
  transcript = await run(target.name, { seed: "a" });
});

test("the outline gathers whole attempts, and loses nothing", () => {
  const phases = outline(transcript, target.phases);
  expect(phases[1].stretches.map(({ unit }) => unit)).toEqual(["attempt"]);
  const [{ rounds }] = phases[1].stretches;
  expect(rounds.map(wasAborted)).toEqual([true, true, true, false]);
  expect(rounds.map(([first]) => first.step.step)).toEqual(["commit", "recommit", "recommit", "recommit"]);
  expect(messagesIn(rounds[0]).map(({ name }) => name)).toEqual(["commitment", "challenge", "abort", "retry"]);

  const entries = phases.flatMap(({ stretches }) => stretches.flatMap((stretch) => stretch.rounds.flat()));
  expect(messagesIn(entries)).toEqual(transcript.messages);
  expect(entries).toHaveLength(transcript.messages.length + transcript.steps.length);
});

test("the command line shows the first and last attempts, and sums up those between", () => {
  const short = renderTerminal(runSheet({ ...transcript, settings: {}, facts: {} }, {}));
  expect(short).toMatch(/attempt 1 of 4[^]*abort +0 B[^]*2 more aborted attempts +3,008 B[^]*attempt 4 of 4/);
  expect(short).not.toMatch(/round/);
  expect(
    renderTerminal(runSheet({ ...transcript, settings: {}, facts: {} }, { all: true })).match(/abort +0 B/g),
  ).toHaveLength(3);
});

test("the diagram has a button for each attempt, and marks the aborted ones", () => {
  const scene = makeScene(target, transcript);
  const page = renderToStaticMarkup(createElement(Diagram, { scene, rows: [], onSelect() {} }));
  expect(page.match(/aria-label="Attempt \d, aborted"/g)).toHaveLength(3);
  expect(page).toMatch(/Attempt 4 of 4.*3 aborted attempts: 4,512 B/);
  expect(page).not.toMatch(/Round/);
});
