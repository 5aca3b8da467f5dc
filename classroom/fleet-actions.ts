// What was done in the playground, as the address keeps it: "join-0,sign-0-shop,link-1-2,revoke-0,ban-1".
import type { Operator } from "../schemes/shared/definition.js";

export const PLATFORMS = ["A", "B", "C"];
export const BASENAMES = { shop: "shop.example", bank: "bank.example", none: null };
export const MOST_ACTIONS = 40;

export type Basename = keyof typeof BASENAMES;

/** `first`, `second` and `signature` are the numbers of earlier actions, from 0. */
export type Action =
  | { kind: "join" | "revoke"; platform: number }
  | { kind: "sign"; platform: number; basename: Basename }
  | { kind: "link"; first: number; second: number }
  | { kind: "ban"; signature: number };

export const spell = (actions: readonly Action[]): string =>
  actions.map((action) => Object.values(action).join("-")).join(",");

export const hasDone = (actions: readonly Action[], kind: "join" | "revoke", platform: number): boolean =>
  actions.some((action) => action.kind === kind && action.platform === platform);

/** Returns undefined unless the action can follow those `before` it. */
function readAction(word: string, before: readonly Action[]): Action | undefined {
  const [, kind, digits, last = ""] = /^([a-z]+)-(\d{1,2})(?:-(\w+))?$/.exec(word) ?? [];
  const number = Number(digits);
  if (kind === "link") {
    const areSignatures = before[number]?.kind === "sign" && before[Number(last || NaN)]?.kind === "sign";
    return areSignatures ? { kind, first: number, second: Number(last) } : undefined;
  }
  if (kind === "ban") return before[number]?.kind === "sign" ? { kind, signature: number } : undefined;
  const hasJoined = hasDone(before, "join", number);
  if (kind === "join") return number < PLATFORMS.length && !hasJoined ? { kind, platform: number } : undefined;
  if (!hasJoined) return undefined;
  if (kind === "revoke") return { kind, platform: number };
  return kind === "sign" && Object.hasOwn(BASENAMES, last)
    ? { kind, platform: number, basename: last as Basename }
    : undefined;
}

/** Reads as far as the text makes sense. */
export function readActions(text = "", operator?: Operator): Action[] {
  const isPossible = ({ kind }: Action): boolean =>
    kind === "ban" ? !!operator?.signedList : kind !== "revoke" || !operator || !!operator.leak;
  const actions: Action[] = [];
  for (const word of text.split(",", MOST_ACTIONS)) {
    const action = readAction(word, actions);
    if (!action || !isPossible(action)) break;
    actions.push(action);
  }
  return actions;
}
