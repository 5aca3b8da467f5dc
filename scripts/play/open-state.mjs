// Opens one state file and starts a server on it, in a process of its own so that the memory is this state's.
import { openStateFile, Party } from "../../dist/node/play.js";

const start = performance.now();
const state = await openStateFile(process.argv[2] ?? "");
const party = await Party.open(undefined, { state, onWarning: () => undefined });
party.server({ basename: null });
console.log(JSON.stringify({ openMs: performance.now() - start, residentBytes: process.memoryUsage.rss() }));
await party.close();
