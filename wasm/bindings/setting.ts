import type { Setting } from "./binding.js";
import { AttestlabError } from "./errors.js";

export function refuseSetting(name: string, rule: string, value: unknown): never {
  const shown = typeof value === "string" ? `"${value}"` : String(value);
  throw new AttestlabError("BAD_ARGUMENT", `${name} must be ${rule}, but got ${shown}.`);
}

/** A setting that counts something. */
export function countSetting(name: string, description: string, least: number, most: number): Setting {
  return {
    name,
    description,
    placeholder: "n",
    parse(value) {
      const count = typeof value === "string" && /^\s*\d+\s*$/.test(value) ? Number(value) : value;
      if (typeof count === "number" && Number.isInteger(count) && count >= least && count <= most) return count;
      return refuseSetting(name, `a whole number from ${least} to ${most}`, value);
    },
  };
}
