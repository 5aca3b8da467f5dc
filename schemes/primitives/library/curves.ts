// The counterpart is wasm/src/primitives/groups/library.c.
import { viewBytes, viewBytesOrText } from "../../../common/bytes.js";
import { CheckFailed, refuseArgument } from "../../../common/errors.js";
import { didYouMean } from "../../../common/spelling.js";
import { GROUPS } from "../modules.js";
import type { Curve, Element, G1, G2, Group, GT, PointGroup, Scalars } from "./curve-types.js";
import { openLibrary, type Call, type PrimitiveOptions } from "./library.js";
import { bytesOf, numberOf } from "./numbers.js";

export type CurveName = keyof typeof GROUPS;

const TERMS_AT_ONCE = 4;

/** These further bytes keep a remainder's bias below 2^-128. */
const SPARE_RANDOM_BYTES = 16;

type Content = { raw: Uint8Array; table?: Uint8Array };

/** The core does not check that these bytes are in their group, so nothing outside this file can read or make them. */
class Handle<Kind extends string> implements Element<Kind> {
  readonly kind: Kind;
  readonly #curve: CurveName;
  readonly #content: Content;

  constructor(curve: CurveName, kind: Kind, raw: Uint8Array) {
    this.kind = kind;
    this.#curve = curve;
    this.#content = { raw };
    Object.freeze(this);
  }

  static contentOf(element: unknown, curve: CurveName, kind: string): Content {
    if (element instanceof Handle && element.#curve === curve && element.kind === kind) return element.#content;
    return refuseArgument(`That is no element of ${kind.toUpperCase()} on ${curve}.`);
  }
}

function inFours<Term>(terms: Term[]): Term[][] {
  const count = Math.ceil(terms.length / TERMS_AT_ONCE);
  return Array.from({ length: count }, (_, at) => terms.slice(at * TERMS_AT_ONCE, (at + 1) * TERMS_AT_ONCE));
}

function tagBytes(tag: string): Uint8Array {
  if (typeof tag !== "string" || tag.includes("\0")) refuseArgument("A tag must be text without a zero character.");
  return new TextEncoder().encode(`${tag}\0`);
}

function makeScalars(call: Call): Scalars {
  const largest = call("scalarLargest");
  const order = numberOf(largest) + 1n;
  function reduce(k: bigint): bigint {
    if (typeof k !== "bigint") refuseArgument(`A scalar must be a bigint, but got ${typeof k}.`);
    return k >= 0n && k < order ? k : ((k % order) + order) % order;
  }
  const encode = (k: bigint): Uint8Array => bytesOf(reduce(k), largest.length);
  return {
    order,
    bytes: largest.length,
    reduce,
    encode,
    decode(bytes) {
      const encoded = viewBytes(bytes, "The encoding");
      if (encoded.length !== largest.length) throw new CheckFailed("length");
      const k = numberOf(encoded);
      if (k >= order) throw new CheckFailed("scalar-range");
      return k;
    },
    invert: (k) => numberOf(call("scalarInvert", encode(k))),
    random: (random) => 1n + (numberOf(random(largest.length + SPARE_RANDOM_BYTES)) % (order - 1n)),
    hash: (tag, ...parts) =>
      numberOf(call("scalarHash", tagBytes(tag), ...parts.map((part) => viewBytesOrText(part, "An argument")))),
  };
}

export async function loadCurve(name: CurveName, options: PrimitiveOptions = {}): Promise<Curve> {
  if (!Object.hasOwn(GROUPS, name)) {
    refuseArgument(`There is no curve "${name}". ${didYouMean(String(name), Object.keys(GROUPS))}`);
  }
  const call = await openLibrary(GROUPS[name], "library", options);
  const scalars = makeScalars(call);
  const contentOf = (element: unknown, kind: string): Content => Handle.contentOf(element, name, kind);
  const rawOf = (element: unknown, kind: string): Uint8Array => contentOf(element, kind).raw;

  /** The name of each step in C starts with its group, as in g1Add. */
  function compute<Kind extends string>(kind: Kind, step: string, ...inputs: Uint8Array[]): Element<Kind> {
    return new Handle(name, kind, call(kind + step, ...inputs));
  }

  function group<Kind extends string>(kind: Kind, identity: Element<Kind>): Group<Element<Kind>> {
    const encode = (value: Element<Kind>): Uint8Array => call(`${kind}Encode`, rawOf(value, kind));
    return {
      identity,
      bytes: encode(identity).length,
      encode,
      decode: (bytes) => compute(kind, "Decode", viewBytes(bytes, "The encoding")),
      equal(a, b) {
        const other = encode(b);
        return encode(a).every((byte, at) => byte === other[at]);
      },
    };
  }

  function pointGroup<Kind extends "g1" | "g2">(kind: Kind): PointGroup<Element<Kind>> {
    type Point = Element<Kind>;
    const add = (a: Point, b: Point): Point => compute(kind, "Add", rawOf(a, kind), rawOf(b, kind));
    const identity = compute(kind, "Sum");

    function sumOfFew(terms: [bigint, Point][]): Point {
      const contents = terms.map(([, point]) => contentOf(point, kind));
      const areTabled = kind === "g1" && contents.every(({ table }) => table?.length);
      const inputs = terms.flatMap(([k, point], at) => [
        scalars.encode(k),
        (areTabled && contents[at]?.table) || rawOf(point, kind),
      ]);
      return compute(kind, areTabled ? "TabledSum" : "Sum", ...inputs);
    }

    function precompute(point: Point): Point {
      contentOf(point, kind).table ??= call(`${kind}Table`, rawOf(point, kind));
      return point;
    }

    return {
      ...group(kind, identity),
      generator: precompute(compute(kind, "Generator")),
      add,
      negate: (a) => compute(kind, "Negate", rawOf(a, kind)),
      multiply: (k, point) => sumOfFew([[k, point]]),
      sum: (...terms) => (terms.length > 0 ? inFours(terms).map(sumOfFew).reduce(add) : identity),
      hash: (tag, data) => compute(kind, "Hash", tagBytes(tag), viewBytesOrText(data, "The data")),
      precompute,
    };
  }

  function pairFew(terms: [G1, G2][]): GT {
    const inputs = terms.flatMap(([p, q]) => {
      const { raw, table } = contentOf(q, "g2");
      return [rawOf(p, "g1"), table ?? call("g2Table", raw)];
    });
    return new Handle(name, "gt", call("pair", ...inputs));
  }

  const multiply = (a: GT, b: GT): GT => compute("gt", "Multiply", rawOf(a, "gt"), rawOf(b, "gt"));
  const gt: Curve["gt"] = {
    ...group("gt", pairFew([])),
    multiply,
    invert: (a) => compute("gt", "Invert", rawOf(a, "gt")),
    power: (base, exponent) => compute("gt", "Power", scalars.encode(exponent), rawOf(base, "gt")),
  };
  return {
    scalars,
    g1: pointGroup("g1"),
    g2: pointGroup("g2"),
    gt,
    pair: (p, q) => pairFew([[p, q]]),
    pairProduct: (...terms) => (terms.length > 0 ? inFours(terms).map(pairFew).reduce(multiply) : gt.identity),
  };
}
