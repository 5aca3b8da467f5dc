import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { bench, compareCounts, count, regressionsOf, serialiseResults } from "attestlab";
import { afterAll, expect, test } from "vitest";
import { fixturePath } from "../promises/stored.ts";
import { cli, scratchFolder } from "../support/child.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

let files = 0;
function save(content) {
  const path = join(scratch.path, `${files++}.json`);
  writeFileSync(path, serialiseResults(content));
  return path;
}

const base = await count("stern", { rounds: 50 });
const gate = (after, ...flags) => cli("compare", save(base), save(after), "--fail-over", "1%", ...flags);

/** `edit` gets the rows of the card, in keygen and in identify. */
function edited(edit) {
  const counts = structuredClone(base);
  edit(...counts.results.filter(({ role }) => role === "card"), counts);
  return counts;
}

function addWork(row, step, share) {
  const more = Math.ceil(share * row.instructions);
  row.instructions += more;
  row.steps.find(({ name }) => name === step).instructions += more;
}

test("a build passes against itself with no allowance at all", async () => {
  const again = await count("stern", { rounds: 50 });
  const ended = await cli("compare", save(base), save(again), "--fail-over", "0%");
  expect(ended).toMatchObject({
    status: 0,
    stderr: "",
    stdout: expect.stringMatching(/passes the gate[^]*No count changed/),
  });
});

test("one more round is paired, said to be, and fails by every figure that it changes", async () => {
  const { status, stdout, stderr } = await gate(await count("stern", { rounds: 51 }));
  expect(status).toBe(1);
  expect(stdout).toContain(
    "The settings changed: stern/paper-768 rounds=50 is compared with stern/paper-768 rounds=51.",
  );
  expect(stderr).toContain("rounds grew from 50 to 51, by 2%.");
  expect(stderr).toMatch(/identify, reader: instructions grew .* in the step "Verification"/);
  expect(stderr).toMatch(/identify, reader: bytes sent grew from 50 to 51, .* in the message "challenge"/);
  expect(stderr).not.toContain("keygen, card: instructions");
});

test.each([
  [
    "1% more work in a small step",
    (_, identify) => addWork(identify, "Response", 0.01),
    /card: instructions grew .* by 1%.*"Response"/,
  ],
  ["one more byte from one seed", (keygen) => keygen.sentBytes++, /keygen, card: bytes sent grew from 64 to 64.25/],
  [
    "more stack",
    (...rows) => rows.slice(0, 2).forEach((row) => (row.stackBytes += 64)),
    /card: peak stack grew .* The peak is in "\w/,
  ],
  [
    "a new phase",
    (keygen, _, { results }) => results.push({ ...keygen, phase: "extra", sentBytes: 0 }),
    /extra, card: instructions grew from 0/,
  ],
])("%s is the one regression", (_, edit, said) => {
  expect(regressionsOf(compareCounts(base, edited(edit)), 0.01)).toEqual([expect.stringMatching(said)]);
});

test.each([
  ["0.99% more work", (_, identify) => addWork(identify, "Response", 0.0099)],
  ["less work", (_, identify) => addWork(identify, "Commitment", -0.5)],
  ["fewer bytes", (keygen) => keygen.sentBytes--],
])("%s is a change, and no regression", (_, edit) => {
  const comparison = compareCounts(base, edited(edit));
  expect([comparison.changes.length, regressionsOf(comparison, 0.01)]).toEqual([1, []]);
});

test("--gate chooses the measures", async () => {
  const larger = edited((keygen) => keygen.sentBytes++);
  expect((await gate(larger, "--gate", "instructions,memory")).status).toBe(0);
  expect((await gate(larger, "--gate", "Bytes")).status).toBe(1);
});

test("the Markdown has the verdict first, and a file's text stays text", async () => {
  const hostile = edited((_, identify) => {
    identify.steps[0].name = "<b>|x";
    addWork(identify, "<b>|x", 0.5);
  });
  const { status, stdout } = await gate(hostile, "--format", "markdown");
  expect([status, stdout.split("\n")[2]]).toEqual([1, "B fails the gate, with 1 regression."]);
  expect(stdout).toContain("| +50% | \\<b\\>\\|x | **fails** |");
});

test("targets pair only where that is no guess", async () => {
  const [one, two] = [await count("stern/toy", { rounds: 2 }), await count("stern/toy", { rounds: [3, 4] })];
  expect(compareCounts(one, two)).toMatchObject({ targets: [], onlyBefore: ["stern/toy rounds=2"] });
  expect(compareCounts(one, base).targets).toMatchObject([{ afterId: "stern/paper-768 rounds=50" }]);
  expect(
    compareCounts(await count("stern/toy", { rounds: [2, 4] }), two).targets.map(({ afterId }) => afterId),
  ).toEqual(["stern/toy rounds=3", "stern/toy rounds=4"]);
});

test("a results file fails on its counts, however little its times can tell", { tags: ["full"] }, async () => {
  const timed = await bench("stern", { rounds: 60, seconds: 0.01 });
  const earlier = await bench("stern", { rounds: 50, seconds: 0.01 });
  for (const before of [base, earlier]) {
    const { status, stderr } = await cli("compare", save(before), save(timed), "--fail-over", "3%");
    expect([status, stderr]).toEqual([1, expect.stringMatching(/regression: .*card: bytes sent grew/)]);
  }
});

test.each([
  [
    "counts from other seeds",
    async () => [base, edited((_, __, { targets }) => targets[0].seeds.pop())],
    [],
    /same seeds/,
  ],
  ["time in a file of counts", async () => [base, base], ["--gate", "time"], /has no times/],
  [
    "the instructions of JavaScript",
    async () => Array(2).fill(await count("stern-ts/toy")),
    ["--gate", "instructions"],
    /No target has instructions/,
  ],
])("the gate refuses to judge %s", async (_, make, flags, said) => {
  const ended = await cli("compare", ...(await make()).map(save), "--fail-over", "1%", ...flags);
  expect(ended).toMatchObject({ status: 2, stderr: expect.stringMatching(said) });
});

test("a results file with no counts passes no exact gate", async () => {
  const old = fixturePath("results/bench.json");
  const ended = await cli("compare", old, old, "--fail-over", "1%", "--gate", "exact");
  expect(ended).toMatchObject({ status: 2, stderr: expect.stringContaining("do not both have counts") });
});
