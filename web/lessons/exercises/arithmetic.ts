// Evaluates a typed calculation, such as 1/7 + 3/7, (3/2)^28 or 3791√512.

export interface Notation {
  numeral: RegExp;
  grouping: RegExp;
}

/** The lessons write 1,234.5, and much of the world writes 1.234,5. */
export const DECIMAL_POINT: Notation = {
  numeral: /^(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.\d+)?(?:e[-+]?\d+)?/i,
  grouping: /,/g,
};
export const DECIMAL_COMMA: Notation = {
  numeral: /^(?:[1-9]\d{0,2}(?:\.\d{3})+(?!\d)|\d+|(?=,\d))(?:,\d+)?(?:e[-+]?\d+)?/i,
  grouping: /\./g,
};

/** Takes sums, products, quotients, powers and square roots, with brackets. Any other text gives NaN. */
export function evaluate(text: string, { numeral, grouping }: Notation): number {
  let rest = text.trim();
  function take(token: RegExp): string | undefined {
    const [found] = token.exec(rest) ?? [];
    if (found) rest = rest.slice(found.length).trimStart();
    return found;
  }
  function atom(): number {
    if (take(/^√/)) return Math.sqrt(atom());
    if (!take(/^[({]/)) return Number(take(numeral)?.replace(grouping, "").replace(",", "."));
    const inner = sum();
    return take(/^[)}]/) ? inner : NaN;
  }
  function power(): number {
    if (take(/^-/)) return -power();
    take(/^\+/);
    const base = atom();
    return take(/^(\^|\*\*)/) ? base ** power() : base;
  }
  function product(): number {
    let value = power();
    for (let sign; (sign = take(/^[*×·⋅x/]/i)) || rest.startsWith("√");) {
      value = sign === "/" ? value / power() : value * power();
    }
    return value;
  }
  function sum(): number {
    let value = product();
    for (let sign; (sign = take(/^[-+]/));) value += sign === "-" ? -product() : product();
    return value;
  }
  const value = sum();
  return rest === "" ? value : NaN;
}
