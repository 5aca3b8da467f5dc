import { sourceHashOf } from "../../dist/wasm/bindings/loader.js";
import { recordedHash } from "../../scripts/core/compile.mjs";
import { filesBelow } from "../../scripts/lib/paths.mjs";

const files = filesBelow("wasm/prebuilt").filter((path) => path.endsWith(".wasm"));
const names = new Map(files.map((path) => [recordedHash(path), /([^/]+)\.\w+\.wasm$/.exec(path)[1]]));

/** Which module a compiled one is, whichever its variant. Undefined if it does not ship. */
export const shippedNameOf = (module) => names.get(sourceHashOf(module));
