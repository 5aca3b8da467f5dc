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

/** So that a remainder's bias is below 2^-128. */
const SPARE_RANDOM_BYTES = 16;

/** The core does not check that these bytes are in their group, so nothing outside this file can read or make them. */
class Handle<Kind extends string> implements Element<Kind> {
  readonly kind: Kind;
  readonly #curve: CurveName;
  readonly #content: { raw: Uint8Array; table?: Uint8Array };

  constructor(curve: CurveName, kind: Kind, raw: Uint8Array) {
    this.kind = kind;
    this.#curve = curve;
    this.#content = { raw };
    Object.freeze(this);
  }

  static contentOf(element: unknown, curve: CurveName, kind: string): { raw: Uint8Array; table?: Uint8Array } {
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

class CurveOperations {
  readonly scalars: Scalars;
  readonly #name: CurveName;
  readonly #call: Call;

  constructor(name: CurveName, call: Call) {
    this.#name = name;
    this.#call = call;
    this.scalars = makeScalars(call);
  }

  pointGroup<Kind extends "g1" | "g2">(kind: Kind): PointGroup<Element<Kind>> {
    type Point = Element<Kind>;
    const raw = (point: Point): Uint8Array => this.#content(point, kind).raw;
    const make = (step: string, ...inputs: Uint8Array[]): Point => this.#make(kind, kind + step, inputs);
    const add = (a: Point, b: Point): Point => make("Add", raw(a), raw(b));
    const identity = make("Sum");

    const sumOfFew = (terms: [bigint, Point][]): Point => {
      const contents = terms.map(([, point]) => this.#content(point, kind));
      const areTabled = kind === "g1" && contents.every(({ table }) => table?.length);
      const inputs = terms.flatMap(([k, point], at) => [
        this.scalars.encode(k),
        (areTabled && contents[at]?.table) || raw(point),
      ]);
      return make(areTabled ? "TabledSum" : "Sum", ...inputs);
    };
    const precompute = (point: Point): Point => {
      this.#content(point, kind).table ??= this.#call(`${kind}Table`, raw(point));
      return point;
    };

    return {
      ...this.#group(kind, identity),
      generator: precompute(make("Generator")),
      add,
      negate: (a) => make("Negate", raw(a)),
      multiply: (k, point) => sumOfFew([[k, point]]),
      sum: (...terms) => (terms.length > 0 ? inFours(terms).map(sumOfFew).reduce(add) : identity),
      hash: (tag, data) => make("Hash", tagBytes(tag), viewBytesOrText(data, "The data")),
      precompute,
    };
  }

  targetGroup(): Curve["gt"] {
    const raw = (value: GT): Uint8Array => this.#content(value, "gt").raw;
    return {
      ...this.#group("gt", this.pairFew([])),
      multiply: (a, b) => this.#make("gt", "gtMultiply", [raw(a), raw(b)]),
      invert: (a) => this.#make("gt", "gtInvert", [raw(a)]),
      power: (base, exponent) => this.#make("gt", "gtPower", [this.scalars.encode(exponent), raw(base)]),
    };
  }

  pairFew(terms: [G1, G2][]): GT {
    const inputs = terms.flatMap(([p, q]) => {
      const { raw, table } = this.#content(q, "g2");
      return [this.#content(p, "g1").raw, table ?? this.#call("g2Table", raw)];
    });
    return this.#make("gt", "pair", inputs);
  }

  #group<Kind extends string>(kind: Kind, identity: Element<Kind>): Group<Element<Kind>> {
    const encode = (value: Element<Kind>): Uint8Array => this.#call(`${kind}Encode`, this.#content(value, kind).raw);
    return {
      identity,
      bytes: encode(identity).length,
      encode,
      decode: (bytes) => this.#make(kind, `${kind}Decode`, [viewBytes(bytes, "The encoding")]),
      equal(a, b) {
        const other = encode(b);
        return encode(a).every((byte, at) => byte === other[at]);
      },
    };
  }

  #make<Kind extends string>(kind: Kind, step: string, inputs: Uint8Array[]): Element<Kind> {
    return new Handle(this.#name, kind, this.#call(step, ...inputs));
  }

  #content(element: unknown, kind: string): ReturnType<typeof Handle.contentOf> {
    return Handle.contentOf(element, this.#name, kind);
  }
}

export async function loadCurve(name: CurveName, options: PrimitiveOptions = {}): Promise<Curve> {
  if (!Object.hasOwn(GROUPS, name)) {
    refuseArgument(`There is no curve "${name}". ${didYouMean(String(name), Object.keys(GROUPS))}`);
  }
  const operations = new CurveOperations(name, await openLibrary(GROUPS[name], "library", options));
  const gt = operations.targetGroup();
  return {
    scalars: operations.scalars,
    g1: operations.pointGroup("g1"),
    g2: operations.pointGroup("g2"),
    gt,
    pair: (p, q) => operations.pairFew([[p, q]]),
    pairProduct(...terms) {
      const values = inFours(terms).map((few) => operations.pairFew(few));
      return values.length > 0 ? values.reduce((a, b) => gt.multiply(a, b)) : gt.identity;
    },
  };
}
