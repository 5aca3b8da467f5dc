import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

/** Each layer imports only those before it. The last two stand side by side. */
const LAYERS = ["wasm", "schemes", "workers", "bench", "node", "web"];

/** @type {import("eslint").Linter.Config[]} */
const importRules = LAYERS.map((layer, position) => {
  const later = layer === "web" ? ["node"] : LAYERS.slice(position + 1);
  const patterns = [
    {
      regex: `^(\\.\\./)+(${[...later, "scripts", "tests", "dist"].join("|")})/`,
      message: `${layer}/ may not import it.`,
    },
  ];
  if (position < LAYERS.indexOf("workers")) patterns.push({ regex: "^#threads$", message: "It belongs to workers/." });
  if (position >= LAYERS.indexOf("workers")) {
    patterns.push({ regex: "bindings/schemes/", message: "Only definitions name schemes." });
  }
  return { files: [`${layer}/**/*.{ts,tsx,mjs}`], rules: { "no-restricted-imports": ["error", { patterns }] } };
});

export default defineConfig(
  { ignores: ["build", "dist"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } }, rules: { eqeqeq: "error" } },
  { files: ["**/*.{ts,tsx}"], extends: [typescript.configs.recommended] },
  {
    files: LAYERS.map((layer) => `${layer}/**/*.{ts,tsx}`),
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "no-restricted-properties": [
        "error",
        { object: "Math", property: "random", message: "Roles need real randomness." },
      ],
    },
  },
  { files: ["web/**/*.{ts,tsx}"], extends: [reactHooks.configs.flat.recommended] },
  importRules,
);
