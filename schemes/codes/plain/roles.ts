// Stern, Véron and CVE in plain TypeScript, with the same bytes as the core. They show what the language costs.
import type { RoleMaker } from "../../shared/script/role.js";
import type { Code } from "../roles.js";
import { makeCard } from "./card.js";
import { GaloisField } from "./field.js";
import { PROTOCOLS } from "./protocols.js";
import { makeReader } from "./reader.js";
import { loadSymmetric } from "./symmetric.js";

export type PlainProtocol = keyof typeof PROTOCOLS;

export async function loadRoles(name: PlainProtocol, code: Code, label: string): Promise<Record<string, RoleMaker>> {
  const system = {
    ...code,
    k: code.n / 2,
    field: new GaloisField(code.m),
    symmetric: await loadSymmetric(code),
    label: new TextEncoder().encode(`${label}\0`),
  };
  return {
    card: (tools) => makeCard(system, PROTOCOLS[name], tools),
    reader: (tools) => makeReader(system, PROTOCOLS[name], tools),
  };
}
