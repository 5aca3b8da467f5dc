import type { BytesOrText } from "../../../common/bytes.js";

/** Only a curve makes elements, and only its `encode` shows their bytes. */
export interface Element<Kind extends string> {
  readonly kind: Kind;
}

export type G1 = Element<"g1">;
export type G2 = Element<"g2">;
export type GT = Element<"gt">;

export interface Codec<Value> {
  /** An encoding has this many bytes. */
  bytes: number;
  encode(value: Value): Uint8Array;
  /** Fails a named check, which in a plug-in's step is a rejection. No group's decoder accepts the identity. */
  decode(bytes: Uint8Array): Value;
}

/** Every operation takes any bigint, and reduces it. */
export interface Scalars extends Codec<bigint> {
  order: bigint;
  reduce(k: bigint): bigint;
  /** Zero gives zero. */
  invert(k: bigint): bigint;
  /** Draws uniformly from 1 to the order − 1, with a role's `random`. */
  random(random: (length: number) => Uint8Array): bigint;
  /** Hashes up to seven arguments, each after its length. */
  hash(tag: string, ...parts: BytesOrText[]): bigint;
}

export interface Group<Value> extends Codec<Value> {
  identity: Value;
  equal(a: Value, b: Value): boolean;
}

export interface PointGroup<Point> extends Group<Point> {
  generator: Point;
  add(a: Point, b: Point): Point;
  negate(a: Point): Point;
  multiply(k: bigint, point: Point): Point;
  /** The sum of the multiples. Each four share their doublings. */
  sum(...terms: [bigint, Point][]): Point;
  /** Its time depends on the data, which must be public. */
  hash(tag: string, data: BytesOrText): Point;
  /** Keeps a table with the point, which the generator has already: in G1 for multiples, in G2 for pairings. */
  precompute(point: Point): Point;
}

export interface TargetGroup extends Group<GT> {
  multiply(a: GT, b: GT): GT;
  invert(a: GT): GT;
  power(base: GT, exponent: bigint): GT;
}

export interface Curve {
  scalars: Scalars;
  g1: PointGroup<G1>;
  g2: PointGroup<G2>;
  gt: TargetGroup;
  /** The optimal ate pairing. */
  pair(p: G1, q: G2): GT;
  /** The product of the pairings. Each four share one loop and one final exponentiation. */
  pairProduct(...terms: [G1, G2][]): GT;
}
