// Calls that the WebAssembly answered, for the native build to repeat under the sanitizers. `npm test` has no
// compiler, so it leaves them in the folder ATTESTLAB_RECORDINGS, where `npm run test:full` finds them.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serialize } from "node:v8";
import { expect } from "vitest";
import { entryOf } from "../../dist/common/collections.js";
import { digestOf } from "../../scripts/lib/stamp.mjs";
import { hasPassed, recordPass } from "../../scripts/test/cache.mjs";

const digestOfRecording = ({ program, disable = [], replies = "", calls }) =>
  digestOf([program, ...disable, replies, calls]);

const digests = new Map();
const digestOfProgram = (path) => entryOf(digests, path, () => digestOf([readFileSync(path)]));

export function replay(program, disable, input) {
  const { stderr, status, stdout } = spawnSync(program, disable, { input, encoding: "utf8", maxBuffer: 2 ** 30 });
  expect({ stderr, status }).toEqual({ stderr: "", status: 0 });
  return stdout.split("\n").slice(0, -1);
}

export function keepRecording(recording) {
  const folder = process.env.ATTESTLAB_RECORDINGS;
  if (folder) writeFileSync(join(folder, digestOfRecording(recording)), serialize(recording));
}

/** Without the digest of its `replies`, a recording must end in acceptance. */
export function checkRecording(recording, { replay: programs, leftOut }) {
  const { program, test, disable = [], replies, calls } = recording;
  if (leftOut.includes(program)) return;
  const digest = digestOf([digestOfProgram(programs[program]), digestOfRecording(recording)]);
  if (hasPassed(digest)) return;
  const lines = replay(programs[program], disable, calls);
  if (replies === undefined) expect(lines.at(-1), `${test}, without ${disable}`).toMatch(/^0\|/);
  else expect(digestOf(lines), `The native replies of ${program} differ in "${test}"`).toBe(replies);
  recordPass(digest);
}
