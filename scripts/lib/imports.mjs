// Finds and rewrites the imports of the built library. A package that users do not install is bundled into it.
import { isBuiltin } from "node:module";
import { parseSync, Visitor } from "rolldown/utils";
import { readJson } from "./paths.mjs";

/** @import { ESTree } from "rolldown/utils" */

/** package.json maps this prefix to dist/bundled/. */
export const BUNDLED = "#bundled/";

const { dependencies, peerDependencies } = readJson("package.json");
const INSTALLED = Object.keys({ ...dependencies, ...peerDependencies });

/**
 * @typedef {object} Import
 * @property {string} specifier
 * @property {number} start The specifier's text starts here, after its quote.
 * @property {string[]} names The file uses these exports, and "*" stands for any.
 */

/** Gives the members that a file reads of a namespace, or "*" if it uses that name in another way. @type {(program: ESTree.Program, namespace: string) => string[]} */
function membersUsed(program, namespace) {
  /** @type {string[]} */
  const members = [];
  let mentions = 0;
  new Visitor({
    Identifier: ({ name }) => void (mentions += Number(name === namespace)),
    MemberExpression({ object, property, computed }) {
      const isRead = object.type === "Identifier" && object.name === namespace && !computed;
      if (isRead && property.type === "Identifier") members.push(property.name);
    },
  }).visit(program);
  // The import itself is the one other mention.
  return mentions === members.length + 1 ? members : ["*"];
}

/** Lists the imports of code or of declarations, in order. @type {(name: string, code: string) => Import[]} */
export function importsOf(name, code) {
  const { program } = parseSync(name, code);
  /** @type {Import[]} */
  const found = [];
  /** @type {(node: { source: ESTree.Expression | null }, names?: string[]) => void} */
  const note = ({ source }, names = ["*"]) => {
    if (source?.type === "Literal") found.push({ specifier: String(source.value), start: source.start + 1, names });
  };
  /** @type {(bound: ESTree.ImportDeclarationSpecifier) => string | string[]} */
  const namesOf = (bound) => {
    if (bound.type === "ImportNamespaceSpecifier") return membersUsed(program, bound.local.name);
    if (bound.type === "ImportDefaultSpecifier") return "default";
    return bound.imported.type === "Identifier" ? bound.imported.name : "*";
  };
  new Visitor({
    ImportDeclaration: (node) => note(node, node.specifiers.flatMap(namesOf)),
    ImportExpression: note,
    ExportAllDeclaration: note,
    ExportNamedDeclaration: note,
    TSImportType: note,
  }).visit(program);
  return found;
}

/** @type {(specifier: string) => boolean} */
function needsBundling(specifier) {
  if (/^[.#]/.test(specifier) || isBuiltin(specifier)) return false;
  return !INSTALLED.some((name) => `${specifier}/`.startsWith(`${name}/`));
}

/**
 * Points imports at the bundled copies, and returns them under their own specifiers. A second pass changes nothing.
 * @type {(code: string, imports: Import[]) => { code: string, bundled: Import[] }}
 */
export function redirectImports(code, imports) {
  const plain = imports.filter(({ specifier }) => needsBundling(specifier));
  const redirected = imports.filter(({ specifier }) => specifier.startsWith(BUNDLED));
  return {
    code: plain.reduceRight((text, { start }) => text.slice(0, start) + BUNDLED + text.slice(start), code),
    bundled: [...plain, ...redirected].map((found) => ({ ...found, specifier: found.specifier.replace(BUNDLED, "") })),
  };
}
