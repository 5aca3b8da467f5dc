// A user's own values, in place of those of a set.
import { refuseArgument, refuseValue } from "../../common/errors.js";
import { describeAmbiguity } from "../../common/quantities.js";
import { matchVariables } from "../../wasm/bindings/binding.js";
import type { OwnValues } from "../shared/definition.js";
import { integerRoot, trapdoorDraws } from "./bounds.js";
import type { SetValues } from "./sets.js";

const NAMES = ["d", "q", "k", "kappa", "delta", "lambda", "alpha", "gamma"] as const;
type Name = (typeof NAMES)[number];

const GREEK: Record<string, Name> = { κ: "kappa", δ: "delta", λ: "lambda", α: "alpha", γ: "gamma" };
const SUM_OF_POWERS = /^(\d{1,78}(\^\d{1,3})?)([+-]\d{1,78}(\^\d{1,3})?){0,7}$/;
const MOST_MODULUS = 2n ** 256n;

function readWhole(name: Name, given: string, least: bigint, most: bigint): bigint {
  const text = given.replace(/\s/g, "").replaceAll("−", "-").replaceAll("**", "^");
  const terms = SUM_OF_POWERS.test(text) ? [...text.matchAll(/([+-]?)(\d+)(?:\^(\d+))?/g)] : [];
  let value = 0n;
  for (const [, sign, base = "", exponent = "1"] of terms) {
    value += (sign === "-" ? -1n : 1n) * BigInt(base) ** BigInt(exponent);
  }
  if (value >= least && value <= most) return value;
  const range = most === MOST_MODULUS ? "2^256, such as 2^85-61" : most;
  return refuseValue(name, `a whole number from ${least} to ${range}`, given);
}

function readWidth(name: Name, given: string): number {
  const value = /^\s*\d*\.?\d+(e\+?\d+)?\s*$/i.test(given) ? Number(given) : NaN;
  return value >= 1 && value <= 1e60 ? value : refuseValue(name, "a number from 1 to 1e60", given);
}

/** The set "sound" has γ = 250α. A longer trapdoor gets more, so that at least every other draw is kept. */
function gammaOverAlpha(d: number, k: number): number {
  let ratio = 250;
  while (trapdoorDraws(d, k, ratio) > 2) ratio++;
  return ratio;
}

/** Unless they are given, δ follows a new q or k, and α and γ follow a new ring or gadget by the rules of "sound". */
export function withOwnValues(base: SetValues, own: OwnValues): SetValues {
  for (const [name, value] of Object.entries(own)) {
    const ambiguity = describeAmbiguity(value);
    if (ambiguity) refuseArgument(`${name} "${value}" ${ambiguity}.`);
  }
  const spelt = Object.entries(own).map(([name, value]): [string, string] => [
    GREEK[name.trim().toLowerCase()] ?? name,
    String(value),
  ]);
  if (new Map(spelt).size < spelt.length) refuseArgument("A parameter is given twice.");
  const given = matchVariables("v-ldaa", NAMES, Object.fromEntries(spelt));
  const whole = (name: Name, otherwise: number | bigint, least: bigint, most: bigint): bigint =>
    readWhole(name, given[name] ?? String(otherwise), least, most);
  const width = (name: Name, otherwise: number): number => readWidth(name, given[name] ?? String(otherwise));

  const d = Number(whole("d", base.d, 8n, 65536n));
  if ((d & (d - 1)) !== 0) refuseValue("d", "a power of two", d);
  const q = whole("q", base.q, 3n, MOST_MODULUS);
  const k = Number(whole("k", base.k, 2n, 64n));
  const delta = whole("delta", integerRoot(q, k) + 1n, 2n, 2n ** 129n);
  const isReshaped = d !== base.d || k !== base.k || delta !== base.delta;
  const alpha = width("alpha", isReshaped ? Math.ceil(2.3 * (Number(delta) + 1)) : base.alpha);
  const gamma = width("gamma", isReshaped || alpha !== base.alpha ? gammaOverAlpha(d, k) * alpha : base.gamma);
  if (gamma <= alpha) refuseValue("gamma", `above alpha, which is ${alpha}`, gamma);
  const kappa = Number(whole("kappa", base.kappa, 1n, BigInt(d)));
  return { d, q, k, delta, kappa, lambda: Number(whole("lambda", base.lambda, 1n, 1024n)), alpha, gamma };
}
