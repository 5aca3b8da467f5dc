import { useMemo, useState, type JSX } from "react";
import { formatBytes, formatCount, formatMs, plural } from "../../common/format.js";
import { figures } from "../../common/sheet/blocks.js";
import { resolveTarget, withSettings, type Target } from "../../schemes/catalog/targets.js";
import { keyOf } from "../flows/runs.js";
import { countWithin } from "../shell/address.js";
import { Button, Slider, TextField } from "../ui/controls.js";
import { Hex } from "../ui/Hex.js";
import { inTurn } from "../ui/measurement.js";
import { Verdict } from "../ui/Notice.js";
import { Powers } from "../ui/Powers.js";
import { StrengthBadge } from "../ui/StrengthBadge.js";
import { Table } from "../ui/Table.js";
import { TaskStatus, useTask } from "../ui/task.js";
import { UnreadValues } from "../ui/Unread.js";
import type { Forged } from "./attack-worker.js";
import { withAttacker, type AttackProps } from "./attacker.js";

/** The slider ends at minutes of work, and starts at about a second. */
const BITS = { most: 24, first: 16.5 };
const SOUNDNESS_BITS = [16, 32, 64, 128];
const COLUMNS = [{ title: "Rounds" }, ...figures("Trials", "Each", "All, modelled")];
const YEAR_MS = 365.25 * 24 * 3600e3;

function factsWith(
  target: Target,
  settings: { rounds: number } | { soundness: number },
): { rounds: number; bits: number } {
  const { rounds = 0, soundnessBits = 0 } = target.scheme.facts?.(withSettings(target, settings).choice) ?? {};
  return { rounds, bits: soundnessBits };
}

function formatSpan(ms: number): string {
  if (ms >= 1e6 * YEAR_MS) return `10^${Math.floor(Math.log10(ms / YEAR_MS))} years`;
  if (ms >= YEAR_MS) return plural(Math.round(ms / YEAR_MS), "year");
  if (ms >= 3600e3) return plural(Math.round(ms / 3600e3), "hour");
  return ms >= 120e3 ? plural(Math.round(ms / 60e3), "minute") : formatMs(ms);
}

/** Shows what more rounds would cost the forger. A trial hashes every round, so each row has a pace of its own. */
function CostByRounds({ target, isTimed }: { target: Target; isTimed: boolean }): JSX.Element {
  const steps = useMemo(() => SOUNDNESS_BITS.map((soundness) => factsWith(target, { soundness })), [target]);
  const pacing = useTask(isTimed ? target.name : undefined, (signal) =>
    inTurn(signal, () =>
      withAttacker(signal, async (attacker) => {
        const paces: number[] = [];
        for (const { rounds } of steps) paces.push(await attacker.call("forgingPace", target.name, rounds, "pace"));
        return paces;
      }),
    ),
  );
  const rows = steps.map(({ rounds, bits }, at) => {
    const paceMs = pacing.value?.[at];
    return [
      rounds,
      <Powers>{`2^${bits.toFixed(1)}`}</Powers>,
      paceMs ? formatMs(paceMs) : "–",
      <Powers>{paceMs ? formatSpan(2 ** bits * paceMs) : "–"}</Powers>,
    ];
  });
  return (
    <div className="stack">
      <Table columns={COLUMNS} rows={rows} />
      <TaskStatus task={pacing} label="Timing the trials" />
      <p className="note">
        After your first forgery, trials are timed at each number of rounds, on one core of this device.
      </p>
    </div>
  );
}

export function Forge({ target, seed, state }: AttackProps): JSX.Element {
  const roundsWithin = (soundness: number): number => factsWith(target, { soundness }).rounds - 1;
  const most = roundsWithin(BITS.most);
  const rounds =
    countWithin(state.get("rounds"), 1, most) ??
    Math.min(target.choice.settings?.rounds ?? roundsWithin(BITS.first), most);
  const message = state.get("text") ?? "I never said this.";
  const expected = Math.round(2 ** factsWith(target, { rounds }).bits);
  const { scheme } = target;
  const weakened = withSettings(target, { rounds }).choice;
  const fullRounds = scheme.facts?.(resolveTarget(target.name).choice).rounds ?? rounds;
  const [hasForged, setHasForged] = useState(false);

  const wanted = keyOf(target, [seed, rounds, message]);
  const [started, setStarted] = useState<string>();
  const forging = useTask<Forged, number>(started === wanted ? wanted : undefined, (signal, report) =>
    withAttacker(signal, async (attacker) => {
      attacker.onProgress(report);
      const result = await attacker.call("forge", target.name, rounds, message, seed);
      setHasForged(true);
      return result;
    }),
  );
  const { value: forged, soFar: trials = 0 } = forging;

  return (
    <div className="split">
      <div className="panel stack">
        <p>
          In a signature a hash plays the reader, and a hash can be asked again. The forger cheats in every round, and
          retries until the hash asks nothing that it cannot answer. It has only the public key.
        </p>
        <TextField label="Message to forge" value={message} onChange={(text) => state.set({ text })} />
        <Slider
          label="Rounds"
          value={rounds}
          least={1}
          most={most}
          text={`${rounds}: about ${plural(expected, "trial")}`}
          onChange={(count) => state.set({ rounds: `${count}` })}
        />
        <UnreadValues state={state} used={{ rounds }} />
        <p data-testid="victim">
          The target is {target.name} with <b>{plural(rounds, "round")}</b>
          {rounds !== fullRounds && ` in place of its ${fullRounds}`}.{" "}
          <StrengthBadge strength={scheme.strength(weakened)} isForgeable={scheme.facts?.(weakened).forgeable} />
        </p>
        <Button className="primary" onClick={started === wanted ? forging.restart : () => setStarted(wanted)}>
          Forge a signature
        </Button>
        <TaskStatus
          task={forging}
          label={`${formatCount(trials)} trials so far`}
          fraction={1 - Math.exp(-trials / expected)}
        />
        <div className="stack colour-0" aria-live="polite">
          {forged && (
            <Verdict
              accepted={forged.verdict.accepted}
              isAlarming={forged.verdict.accepted}
              title={`A reader of ${plural(rounds, "round")} ${forged.verdict.accepted ? "accepts" : "refuses"}`}
            >
              {formatBytes(forged.signature.length)} that the card never made. They took{" "}
              {plural(forged.trials, "trial")} and {formatMs(forged.ms)}.
              {rounds !== fullRounds &&
                ` A reader of all ${fullRounds} ${forged.verdictInFull.accepted ? "accepts" : "refuses"} them.`}
            </Verdict>
          )}
          {forged && <Hex bytes={forged.signature} />}
        </div>
      </div>
      <div className="panel stack">
        <p className="eyebrow">Why a signature needs more rounds than an identification</p>
        <CostByRounds target={target} isTimed={hasForged} />
      </div>
    </div>
  );
}
