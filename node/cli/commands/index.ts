// Every command, in the order of the help. Loading them all takes longer than most of them take to run.
import type { Command } from "commander";

type AddCommands = (program: Command, signal: AbortSignal) => void;

interface CommandFile {
  names: string[];
  load(): Promise<AddCommands>;
}

export const COMMAND_FILES: readonly CommandFile[] = [
  { names: ["list"], load: async () => (await import("./list.js")).addListCommand },
  { names: ["params"], load: async () => (await import("./params.js")).addParamsCommand },
  { names: ["run"], load: async () => (await import("./run.js")).addRunCommand },
  { names: ["bench"], load: async () => (await import("./bench.js")).addBenchCommand },
  { names: ["count"], load: async () => (await import("./count.js")).addCountCommand },
  { names: ["browsers"], load: async () => (await import("./browsers.js")).addBrowsersCommand },
  { names: ["report"], load: async () => (await import("./report.js")).addReportCommand },
  { names: ["compare"], load: async () => (await import("./compare.js")).addCompareCommand },
  { names: ["papers"], load: async () => (await import("./papers.js")).addPapersCommand },
  { names: ["fit"], load: async () => (await import("./fit.js")).addFitCommand },
  {
    names: ["links", "devices", "frames", "cycles"],
    load: async () => (await import("./devices.js")).addDeviceCommands,
  },
  { names: ["conformance"], load: async () => (await import("./conformance.js")).addConformanceCommand },
  { names: ["keygen", "sign", "verify"], load: async () => (await import("./signing.js")).addSigningCommands },
  { names: ["play"], load: async () => (await import("./play.js")).addPlayCommand },
  { names: ["serve", "export-site"], load: async () => (await import("./serve.js")).addServeCommand },
  { names: ["copy-assets"], load: async () => (await import("./copy-assets.js")).addCopyAssetsCommand },
  {
    names: ["init", "trust", "admit", "members", "link", "leak", "revoke", "remove", "revocations"],
    load: async () => (await import("./operator.js")).addOperatorCommands,
  },
];

/** Loads the file of the named command. Anything else, such as --help or a misspelt name, needs them all. */
export function loadCommands(name = ""): Promise<AddCommands[]> {
  const own = COMMAND_FILES.filter(({ names }) => names.includes(name));
  return Promise.all((own.length > 0 ? own : COMMAND_FILES).map((file) => file.load()));
}
