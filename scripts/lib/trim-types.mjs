// Cuts a package's one file of declarations down to what some of its types need.
import ts from "typescript";

/** @type {(statement: ts.Statement) => string | undefined} */
function nameOf(statement) {
  const declaration = ts.isVariableStatement(statement) ? statement.declarationList.declarations[0] : statement;
  const name = ts.getNameOfDeclaration(/** @type {ts.Declaration} */ (declaration));
  return name && ts.isIdentifier(name) ? name.text : undefined;
}

/**
 * Keeps each declaration that is `wanted`, or whose name is a word of a kept one, without its comments.
 * @type {(declarations: string, wanted: Iterable<string>) => string}
 */
export function trimTypes(declarations, wanted) {
  const source = ts.createSourceFile("types.d.ts", declarations, ts.ScriptTarget.Latest);
  const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });
  const words = new Set(wanted);
  const kept = [];
  for (const word of words) {
    for (const statement of source.statements.filter((candidate) => nameOf(candidate) === word)) {
      const text = printer.printNode(ts.EmitHint.Unspecified, statement, source);
      kept.push(`export ${text}\n`);
      for (const [next] of text.matchAll(/[\w$]+/g)) words.add(next);
    }
  }
  return kept.join("");
}
