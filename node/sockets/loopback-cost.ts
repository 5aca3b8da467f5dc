// What `play` adds to a run: one use of a target over loopback TCP, taking turns with the same use in one thread.
import { mean, sum } from "simple-statistics";
import type { BenchResults } from "../../bench/results/schema.js";
import { inputsOfResults } from "../../bench/sampling/again.js";
import { prepareUse } from "../../bench/sampling/plain-use.js";
import { timeInRounds } from "../../bench/sampling/schedule.js";
import { messageOf } from "../../common/errors.js";
import * as opt from "../../common/options.js";
import { Party } from "../../parties/party.js";
import { isServing } from "../../parties/play/survey.js";
import type { LoopbackCost } from "../../report/tables/loopback.js";
import { ALL_SETTINGS, KEY_OPTIONS } from "../../schemes/catalog/settings.js";
import { resolveTarget, withSettings } from "../../schemes/catalog/targets.js";
import { localInputs, type InputOptions } from "../../schemes/shared/local-inputs.js";
import { chooseBuild } from "../../wasm/bindings/loader.js";
import { printable, withProgress } from "../cli/terminal.js";
import { openLoopback, type Loopback } from "./loopback.js";

interface CostOptions extends InputOptions {
  seconds: number;
  simd: boolean;
  signal: AbortSignal;
}

async function measure(info: BenchResults["targets"][number], options: CostOptions): Promise<LoopbackCost> {
  const { message, basename, simd, signal, seconds } = options;
  signal.throwIfAborted();
  const target = withSettings(resolveTarget(info.target), info.settings);
  const open = (serving: boolean): Promise<Party> => {
    const as = info.roles.filter((role) => isServing(role) === serving);
    const keys = opt.pick(KEY_OPTIONS, info.settings);
    return Party.open(target.name, { ...keys, as, simd, workers: 0, onWarning: () => undefined });
  };
  const [server, client] = [await open(true), await open(false)];
  const inputs = { message, basename: localInputs({ basename }).basename ?? null, signal, timeout: 600 };
  const loopback = await openLoopback(server.server({ ...inputs, admitAnyone: true }));
  try {
    await loopback.play(client, inputs);
    const phases = target.phases.filter(({ repeats }) => repeats).map(({ name }) => name);
    const direct = await prepareUse(target, chooseBuild(simd), localInputs(options));
    const played: Awaited<ReturnType<Loopback["play"]>>[] = [];
    const overLoopback = async (): Promise<number> => played.push(await loopback.play(client, { ...inputs, phases }));
    const [alone, apart] = await timeInRounds([direct, overLoopback], 500 * seconds, target.name);
    return {
      target: target.name,
      rounds: info.facts.rounds ?? null,
      strength: info.strength,
      runs: apart?.runs ?? 0,
      directMs: alone?.meanMs ?? NaN,
      loopbackMs: apart?.meanMs ?? NaN,
      messages: mean(played.map(({ result }) => result.messages.length)),
      messageBytes: mean(played.map(({ result }) => sum(result.messages.map(({ size }) => size)))),
      wireBytes: mean(played.map(({ wireBytes }) => wireBytes)),
    };
  } finally {
    loopback.close();
    await Promise.all([server.close(), client.close()]);
  }
}

/** Adds `loopback` to a benchmark's results, for all but building blocks and settings that `play` lacks. */
export async function withLoopbackCosts(
  results: BenchResults,
  simd: boolean,
  signal: AbortSignal,
): Promise<BenchResults> {
  const playable = results.targets.filter(
    ({ family, settings }) =>
      family !== "primitive" &&
      ALL_SETTINGS.every(({ name, isPartOfKey, whenKept }) => isPartOfKey || whenKept !== undefined || !settings[name]),
  );
  const distinct = new Map(playable.map((info) => [`${info.target} ${info.facts.rounds}`, info]));
  const options = { ...inputsOfResults(results), simd, signal, seconds: results.options.seconds };
  const loopback: LoopbackCost[] = [];
  const warnings = [...results.warnings];
  await withProgress(async (report) => {
    for (const info of distinct.values()) {
      report(`Timing ${printable(info.target)} over loopback`);
      try {
        loopback.push(await measure(info, options));
      } catch (error) {
        if (signal.aborted) return;
        // The benchmark itself is done, and must not be lost to a plug-in that cannot be played apart.
        warnings.push({ kind: "skipped", message: `${info.target} was not timed over loopback. ${messageOf(error)}` });
      }
    }
  });
  return { ...results, complete: results.complete && !signal.aborted, warnings, loopback };
}
