// The exported types as lines, one for each name, member, parameter and alternative. So an addition changes no line.
import ts from "typescript";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { ENTRIES } from "../support/entries.ts";

const OPTIONS = { strict: true, module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2022, types: [] };
const HIDDEN = ts.ModifierFlags.Private | ts.ModifierFlags.Protected;

/** What a role's class needs for itself. */
const INTERNAL = ["prototype", "binding"];

const isOptional = (symbol) => (symbol.flags & ts.SymbolFlags.Optional) !== 0;
const isBuiltIn = (symbol) =>
  symbol?.declarations?.some((node) => /typescript\/lib\//.test(node.getSourceFile().fileName));

function isPublic(member) {
  const { name, valueDeclaration } = member;
  if (member.getJsDocTags().some((tag) => tag.name === "internal")) return false;
  const isHidden = valueDeclaration && ts.getCombinedModifierFlags(valueDeclaration) & HIDDEN;
  return !isHidden && !INTERNAL.includes(name) && !/^(#|__@)/.test(name);
}

class Describer {
  lines = new Set();
  /** An exported type is described once, and elsewhere named. Any other is spelt out, since its name is no promise. */
  names = new Map();
  #open = new Set();
  #checker;

  constructor(checker) {
    this.#checker = checker;
  }

  describe(path, type, { isDefinition = false, mayBeAbsent = false } = {}) {
    const name = this.names.get(type) ?? this.names.get(type.aliasSymbol) ?? this.names.get(type.symbol);
    if (name && !isDefinition) return this.#note(path, name);
    if (type.isUnion()) return this.#describeUnion(path, type, mayBeAbsent);
    if (this.#open.has(type)) return this.#note(path, "(recursive)");
    this.#open.add(type);
    this.#describeOne(path, type);
    this.#open.delete(type);
  }

  #note(path, text) {
    this.lines.add(`${path}: ${text}`);
  }

  #describeUnion(path, { types }, mayBeAbsent) {
    let rest = types.filter(({ flags }) => !(mayBeAbsent && flags & ts.TypeFlags.Undefined));
    const booleans = rest.filter(({ flags }) => flags & ts.TypeFlags.BooleanLiteral);
    if (booleans.length === 2) {
      this.#note(path, "boolean");
      rest = rest.filter((member) => !booleans.includes(member));
    }
    for (const member of rest) this.describe(path, member);
  }

  #describeOne(path, type) {
    const checker = this.#checker;
    const isObject = type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection);
    const inner = () => (type.objectFlags & ts.ObjectFlags.Reference ? checker.getTypeArguments(type) : []);
    if (!isObject) return this.#note(path, checker.typeToString(type));
    if (checker.isArrayType(type)) return this.describe(`${path}[]`, inner()[0]);
    if (checker.isTupleType(type)) return inner().forEach((item, at) => this.describe(`${path}[${at}]`, item));
    if (isBuiltIn(type.symbol) && !(type.objectFlags & ts.ObjectFlags.Mapped)) {
      const { name } = type.symbol;
      const isContainer = /^(Promise|(Readonly)?(Map|Set)|(Async)?Iterable)$/.test(name);
      if (!isContainer) return this.#note(path, name);
      return inner()
        .slice(0, name.endsWith("Map") ? 2 : 1)
        .forEach((item, at) => this.describe(`${path}<${name}${at || ""}>`, item));
    }
    for (const signature of type.getCallSignatures()) this.#describeCall(path, signature);
    for (const index of checker.getIndexInfosOfType(type)) this.describe(`${path}[key]`, index.type);
    for (const member of type.getProperties().filter(isPublic)) {
      if (isBuiltIn(member)) continue;
      const mayBeAbsent = isOptional(member);
      this.describe(`${path}.${member.name}${mayBeAbsent ? "?" : ""}`, checker.getTypeOfSymbol(member), {
        mayBeAbsent,
      });
    }
  }

  #describeCall(path, signature) {
    const checker = this.#checker;
    const needed = signature.parameters.filter((parameter, at) => {
      const node = parameter.valueDeclaration;
      const mayBeAbsent =
        node !== undefined && (checker.isOptionalParameter(node) || node.dotDotDotToken !== undefined);
      this.describe(`${path}(#${at + 1}${mayBeAbsent ? "?" : ""})`, checker.getTypeOfSymbol(parameter), {
        mayBeAbsent,
      });
      return !mayBeAbsent;
    });
    this.describe(`${path}(${needed.map(() => "_").join(", ")})`, signature.getReturnType());
  }
}

/** A type that several entries export keeps the label that it has in `promised`. */
export function librarySurface(promised = "") {
  const program = ts.createProgram(
    ENTRIES.map(({ types }) => fromRoot(types)),
    OPTIONS,
  );
  const checker = program.getTypeChecker();
  const describer = new Describer(checker);
  const labels = new Map();

  for (const { name: entry, types } of ENTRIES) {
    for (const exported of checker.getExportsOfModule(
      checker.getSymbolAtLocation(program.getSourceFile(fromRoot(types))),
    )) {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      const label = `${entry}.${exported.name}`.replace(/^attestlab[./]/, "");
      const isPromised = (name) => promised.includes(`: ${name}\n`) || promised.includes(`\n${name}.`);
      if (!labels.has(symbol) || (isPromised(label) && !isPromised(labels.get(symbol)))) labels.set(symbol, label);
      describer.lines.add(`${entry} exports ${exported.name}`);
    }
  }

  const declared = [...labels].filter(([{ flags }]) => flags & ts.SymbolFlags.Type);
  for (const [symbol, label] of declared) {
    const type = checker.getDeclaredTypeOfSymbol(symbol);
    const hasParts = type.flags & (ts.TypeFlags.Object | ts.TypeFlags.UnionOrIntersection);
    if (hasParts && !describer.names.has(type)) describer.names.set(type, label);
    if (!(symbol.flags & ts.SymbolFlags.Class)) describer.names.set(symbol, label); // for its generic uses
  }
  for (const [symbol, label] of declared) {
    describer.describe(label, checker.getDeclaredTypeOfSymbol(symbol), { isDefinition: true });
  }
  for (const [symbol, label] of labels) {
    if (!(symbol.flags & (ts.SymbolFlags.Value | ts.SymbolFlags.ValueModule))) continue;
    describer.describe(
      symbol.flags & ts.SymbolFlags.Class ? `static ${label}` : label,
      checker.getTypeOfSymbol(symbol),
    );
  }
  return [...describer.lines];
}
