import js from "@eslint/js";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";
import { SOURCE_FOLDERS } from "./scripts/lib/paths.mjs";

const zones = [
  ...SOURCE_FOLDERS.map((target, position) => ({
    target,
    from: [...(target === "web" ? ["node"] : SOURCE_FOLDERS.slice(position + 1)), "scripts", "tests"],
    message: `${target}/ imports only the folders before it.`,
  })),
  {
    target: ["schemes/shared", "workers", "parties", "bench", "sizing", "node"],
    from: "schemes",
    except: ["./shared", "./catalog"],
    message: "Only the catalog imports a scheme.",
  },
];

export default defineConfig(
  { ignores: ["build", "dist"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } }, rules: { eqeqeq: "error" } },
  { files: ["**/*.{ts,tsx}"], extends: [typescript.configs.recommended] },
  {
    files: SOURCE_FOLDERS.map((folder) => `${folder}/**/*.{ts,tsx}`),
    plugins: { "import-x": importX },
    settings: {
      "import-x/extensions": [".ts", ".tsx"],
      "import-x/resolver-next": [createNodeResolver({ extensionAlias: { ".js": [".ts", ".tsx", ".js"] } })],
    },
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "import-x/no-restricted-paths": ["error", { zones, basePath: import.meta.dirname }],
      "import-x/no-cycle": ["error", { includeTypes: true, ignoreExternal: true }],
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "no-restricted-properties": [
        "error",
        { object: "Math", property: "random", message: "Roles need real randomness." },
      ],
    },
  },
  { files: ["web/**/*.{ts,tsx}"], extends: [reactHooks.configs.flat.recommended] },
);
