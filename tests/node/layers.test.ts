import { ESLint } from "eslint";
import typescript from "typescript-eslint";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/lib/paths.mjs";

const eslint = new ESLint({ cwd: ROOT, overrideConfig: typescript.configs.disableTypeChecked });

test.each([
  ["common/format.ts", 'import "../wasm/bindings/seed.js";', ["no-restricted-paths"]],
  ["bench/results/method.ts", 'await import("../../node/files.js");', ["no-restricted-paths"]],
  ["web/plugins.ts", 'import "../node/files.js";', ["no-restricted-paths"]],
  ["workers/outline.ts", 'import "../schemes/glp/roles.js";', ["no-restricted-paths"]],
  ["common/errors.ts", 'export type { Bytes } from "./bytes.js";', ["no-cycle"]],
  ["web/plugins.ts", 'import "../bench/sampling/bench.js";', []],
])("in %s, ESLint answers %s with %j", async (filePath, code, rules) => {
  const [{ messages }] = await eslint.lintText(`${code}\n`, { filePath });
  expect(messages.map(({ ruleId }) => ruleId.replace("import-x/", ""))).toEqual(rules);
});
