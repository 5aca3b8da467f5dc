// A page that names no charset reads a classic script as Windows-1252, so all shipped code is ASCII.
import { parseSync, Visitor } from "rolldown/utils";

const NOT_ASCII = /\P{ASCII}/u;

/** A backslash is taken with what follows it, since "\é" means "é" and "\\é" does not. */
const ESCAPE_OR_NOT_ASCII = /\\?([\u0080-\uffff])|\\./gs;

/**
 * Writes each other character as an escape, which means the same in a string, a pattern and a name. It keeps the
 * comments that bundlers read, which the minifier's own `asciiOnly` drops.
 * @type {(name: string, code: string) => string}
 */
export function toAscii(name, code) {
  if (!NOT_ASCII.test(code)) return code;
  new Visitor({
    TaggedTemplateExpression({ quasi }) {
      const raw = quasi.quasis.map(({ value }) => value.raw).find((text) => NOT_ASCII.test(text));
      if (raw) throw new Error(`${name} must be ASCII, and an escape would change the tagged template "${raw}".`);
    },
  }).visit(parseSync(name, code).program);
  return code.replace(ESCAPE_OR_NOT_ASCII, (found, /** @type {string | undefined} */ unit) =>
    unit ? `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}` : found,
  );
}

/** It runs last, since a minifier undoes escapes. Vite hands over a worker's code as an asset. @type {import("rolldown").Plugin} */
export const asciiOutput = {
  name: "ascii-output",
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      for (const file of Object.values(bundle).filter(({ fileName }) => fileName.endsWith(".js"))) {
        if (file.type === "chunk") file.code = toAscii(file.fileName, file.code);
        else file.source = toAscii(file.fileName, Buffer.from(file.source).toString());
      }
    },
  },
};
