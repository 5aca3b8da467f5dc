import { checked, tex, type Equation, type Guide, type RoleGuide } from "../shared/guide.js";

/** The reader recomputes these equations for each value of the challenge b. The last shows the secret's weight. */
export type Openings = readonly (readonly string[])[];

const slot = (index: number, content: string): string => tex`C_${index} = \mathrm{Com}\big(${content}\big)`;
const SHUFFLED = [slot(1, "v"), slot(2, "v + t")];

export const OPENINGS = {
  stern: [
    [slot(0, tex`\sigma,\ H\sigma^{-1}(v)`), slot(1, "v")],
    [slot(0, tex`\sigma,\ Hz + y`), slot(2, tex`\sigma(z)`)],
    SHUFFLED,
  ],
  veron: [
    [slot(0, tex`\sigma`), slot(1, tex`\sigma(uG + y)`)],
    [slot(0, tex`\sigma`), slot(2, tex`\sigma(zG)`)],
    [slot(1, "c + t"), slot(2, "c")],
  ],
  jkpt: [
    [slot(0, tex`\sigma,\ uG + \sigma^{-1}(v)`), slot(1, "v")],
    [slot(0, tex`\sigma,\ z'G + z + y`), slot(2, tex`\sigma(z)`)],
    SHUFFLED,
  ],
  cve: [[slot(0, tex`\Pi,\ H\,\Pi^{-1}(\beta) - \alpha y`)], [slot(1, tex`\beta - \alpha t,\ t`)]],
} satisfies Record<string, Openings>;

const WEIGHT = tex`\mathrm{weight}(t) = w`;

const VALUES = {
  H: "The public matrix.",
  G: "The public matrix, whose rows span the code.",
  y: "The public key.",
  s: "The secret: it has only w places that are not zero.",
  a: "The secret message behind the codeword.",
  σ: "This round's permutation, as a list of places.",
  γ: "This round's factor for each place. With σ it makes Π.",
  v: "This round's random mask, in shuffled order.",
  u: "This round's random mask.",
  f: "The mask v, in the secret's own order.",
  z: "A secret plus its mask, which alone looks random.",
  "z′": "u + a, which alone looks random.",
  t: "The shuffled secret. It shows only the weight.",
  Hu: "The syndrome of the mask.",
  β: "v + αt.",
  "slot 0": "The vector inside C0.",
  "slot 1": "The vector inside C1.",
  "slot 2": "The vector inside C2.",
  μ: "The hash of the salt, the key and any message.",
  b: "The challenge of each round, drawn from a hash.",
};

const READER: RoleGuide = {
  about: "It holds only the public key, and rebuilds what each round opens.",
  neverSees: "The secret s. No round shows both the permutation and the shuffled secret, which together give it.",
  values: VALUES,
};

const card = (neverSees: string): RoleGuide => ({ about: "It alone holds the secret s.", neverSees, values: VALUES });

function casesOf(openings: Openings): Equation[] {
  return openings.flatMap((commitment, b) => {
    const when: Equation["when"] = {
      label: `For the challenge ${b}`,
      applies: (messages, index) => messages[index - 1]?.bytes[0] === b,
    };
    const checks = { commitment: [...commitment], weight: b === openings.length - 1 ? [WEIGHT] : [] };
    return checked("response", "reader", checks).map((equation) => ({ ...equation, when }));
  });
}

function digestChecks(openings: Openings): Record<string, string> {
  const slots = openings.map((_, index) => `C_${index}`).join(", ");
  return { digest: tex`d = \mathrm{Hash}\big(\mu,\ (${slots}) \text{ of every round}\big)`, weight: WEIGHT };
}

export function identificationGuide(openings: Openings): Guide {
  return {
    roles: { card: card("A challenge, before it has committed to that round."), reader: READER },
    secrets: { card: ["s"] },
    equations: [...casesOf(openings), ...checked("responses", "reader", digestChecks(openings))],
    demonstrations: ["cheat", "extract"],
  };
}

export function signatureGuide(openings: Openings): Guide {
  return {
    roles: { card: card("The challenges, before it has committed to every round."), reader: READER },
    secrets: { card: ["s"] },
    equations: checked("signature", "reader", digestChecks(openings)),
    demonstrations: ["forge"],
  };
}
