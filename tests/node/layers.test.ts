import { ESLint } from "eslint";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/lib/paths.mjs";

const eslint = new ESLint({ cwd: ROOT });

test.each([
  ["wasm/bindings/x.mjs", "../../schemes/list.js", false],
  ["schemes/x.mjs", "../workers/run.js", false],
  ["workers/x.mjs", "../bench/bench.js", false],
  ["bench/x.mjs", "../node/index.js", false],
  ["web/views/x.mjs", "../../node/index.js", false],
  ["node/x.mjs", "../web/App.js", false],
  ["bench/x.mjs", "../wasm/bindings/schemes/stern.js", false],
  ["web/x.mjs", "../bench/bench.js", true],
])("the import rule: %s importing %s is allowed: %s", async (filePath, imported, allowed) => {
  const [{ messages }] = await eslint.lintText(`import "${imported}";\n`, { filePath });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(allowed ? [] : ["no-restricted-imports"]);
});
