// npm run build:wasm: brings wasm/prebuilt up to date with the C sources.
import { compileWasm, VARIANTS } from "./core/compile.mjs";
import { listModules } from "./core/modules.mjs";
import { findToolchain, HOW_TO_GET_THE_TOOLCHAIN } from "./core/toolchain.mjs";
import { inParallel } from "./lib/process.mjs";

const toolchain = await findToolchain();
if (!toolchain?.pinned) {
  console.error(`The modules that ship are built with the pinned toolchain only. ${HOW_TO_GET_THE_TOOLCHAIN}`);
  process.exit(2);
}

const shipped = listModules().filter((module) => module.ships);
const jobs = shipped.flatMap((module) => VARIANTS.map((variant) => ({ module, variant })));
await inParallel(jobs, ({ module, variant }) => compileWasm(toolchain, module, variant, "wasm/prebuilt"));
