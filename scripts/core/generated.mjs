// Headers that are computed at build time. A module.json lists those it needs under "generated", and its
// sources include them by that name, with no folder.
import { LATTICE_GENERATORS } from "./lattice-headers.mjs";

/**
 * @typedef {object} Generator
 * @property {RegExp} pattern The names that it serves.
 * @property {(...groups: string[]) => string[]} lines Takes what the pattern captured.
 */

const GENERATORS = [...LATTICE_GENERATORS];

/** @type {Map<string, string>} */
const written = new Map();

/** @type {(name: string) => boolean} */
export const isGenerated = (name) => GENERATORS.some(({ pattern }) => pattern.test(name));

/** @type {(name: string) => string} */
function generate(name) {
  for (const { pattern, lines } of GENERATORS) {
    const groups = pattern.exec(name)?.slice(1);
    if (groups) return ["#pragma once", '#include "base/platform.h"', ...lines(...groups), ""].join("\n");
  }
  throw new Error(`A module.json asks for ${name}, which nothing in scripts/core/generated.mjs writes.`);
}

/** @type {(name: string) => string} */
export function generatedHeader(name) {
  const text = written.get(name) ?? generate(name);
  written.set(name, text);
  return text;
}
