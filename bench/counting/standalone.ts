// Counts calls into somebody's own module, in this thread.
import { AttestlabError, refuseArgument } from "../../common/errors.js";
import { didYouMean } from "../../common/spelling.js";
import { explainFailure } from "../../wasm/bindings/loader.js";
import type { CountRow } from "../results/counts-schema.js";
import { ALL_ROLES } from "../results/results.js";
import { instructionsOf, meterWasm } from "./meter.js";

type Exported = (...numbers: (number | bigint)[]) => unknown;

const ELSEWHERE = "Give the imports yourself, with meterWasm from the library";

/** A module may import functions that the counted calls never reach, as most that were built for WASI do. */
function absentImports(module: WebAssembly.Module): WebAssembly.Imports {
  const imports = Object.create(null) as WebAssembly.Imports;
  for (const { module: from, name, kind } of WebAssembly.Module.imports(module)) {
    if (kind !== "function") throw new Error(`it imports the ${kind} ${from}.${name}. ${ELSEWHERE}`);
    (imports[from] ??= Object.create(null) as WebAssembly.ModuleImports)[name] = () => {
      throw new Error(`it calls its import ${from}.${name}. ${ELSEWHERE}`);
    };
  }
  return imports;
}

function readNumber(word: string): number | bigint {
  if (/^-?\d+n$/.test(word)) return BigInt(word.slice(0, -1));
  if (/^-?\d+(\.\d+)?$/.test(word)) return Number(word);
  return refuseArgument(`"${word}" is no number. Write a call as "name 20 1.5 7n", where n marks 64 bits.`);
}

function readCall(call: string, { exports }: WebAssembly.Instance): () => unknown {
  const [name = "", ...words] = call.split(" ");
  const functions = Object.keys(exports).filter((key) => typeof exports[key] === "function");
  if (!functions.includes(name))
    refuseArgument(`The module exports no function "${name}". ${didYouMean(name, functions)}`);
  const exported = exports[name] as Exported;
  if (words.length !== exported.length) {
    refuseArgument(`The number of arguments of ${name} is ${exported.length}, and "${call}" gives ${words.length}.`);
  }
  const numbers = words.map(readNumber);
  return () => exported(...numbers);
}

async function attempt<T>(what: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    const hint = cause instanceof TypeError ? ". Only a 64-bit integer ends in n, as 7n does" : "";
    throw new AttestlabError("BAD_ARGUMENT", `Cannot ${what}: ${explainFailure(cause)}${hint}.`, { cause });
  }
}

/** The calls are made in order, on one instance. Each is a phase, and the module's start is not counted. */
export async function countCalls(wasm: Uint8Array, file: string, calls: string[]): Promise<CountRow[]> {
  const metered = meterWasm(wasm, file);
  const instance = await attempt(`start "${file}"`, async () => {
    const module = await WebAssembly.compile(metered);
    const started = await WebAssembly.instantiate(module, absentImports(module));
    (started.exports._initialize as Exported | undefined)?.();
    return started;
  });
  const memory = Object.values(instance.exports).find((value) => value instanceof WebAssembly.Memory);
  const rows: CountRow[] = [];
  for (const call of calls) {
    const make = readCall(call, instance);
    const before = instructionsOf(instance);
    await attempt(`count "${call}" in "${file}"`, make);
    rows.push({
      phase: call,
      role: ALL_ROLES,
      instructions: instructionsOf(instance) - before,
      ...{ sentBytes: 0, receivedBytes: 0, passes: 0, heapBytes: null, stackBytes: null },
      memoryBytes: memory?.buffer.byteLength ?? null,
      ...{ peakSteps: {}, steps: [], messages: [], operations: [] },
    });
  }
  return rows;
}
