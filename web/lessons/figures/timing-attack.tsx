// Counted instructions: first of exponents that the student chooses, and then of a card's secret one.
import { useState, type JSX } from "react";
import { figures, words } from "../../../common/sheet/blocks.js";
import { formatCount, plural } from "../../../common/format.js";
import { Button } from "../../ui/controls.js";
import { Problem, Verdict } from "../../ui/Notice.js";
import { Table } from "../../ui/Table.js";
import { useSeed } from "../context.js";
import { BitsForm } from "./BitsForm.js";
import { KEY_BITS, type Routine } from "./toy-card.js";
import { useMoves } from "./worker.js";

const MOST_EXPONENT_BITS = 16;

const DOORS = [0, ...Array.from({ length: KEY_BITS }, (_, at) => 2 ** (KEY_BITS - 1 - at))];

const numberOf = (bits: number[]): number => Number.parseInt(bits.join(""), 2);

const signed = (difference: number): string =>
  difference === 0 ? "0" : (difference > 0 ? "+" : "−") + formatCount(Math.abs(difference));

export function OwnPowers(): JSX.Element {
  const { move, problem } = useMoves();
  const [counts, setCounts] = useState(new Map<number, number>());

  function count(exponent: number): void {
    move(async (worker) => {
      const { instructions } = await worker.call("countPower", "variable", exponent);
      setCounts((before) => new Map(before).set(exponent, instructions));
    });
  }

  const rows = Array.from(counts, ([exponent, instructions]) => {
    const bits = exponent.toString(2);
    return [<code key="bits">{bits}</code>, bits.replaceAll("0", "").length, formatCount(instructions)];
  });
  return (
    <div className="stack">
      <BitsForm
        label={`An exponent, up to ${MOST_EXPONENT_BITS} bits`}
        action="Count"
        length={MOST_EXPONENT_BITS}
        mayBeShorter
        onBits={(bits) => count(numberOf(bits))}
      />
      {problem && <Problem>{problem}</Problem>}
      <div role="status" className="counts">
        {rows.length > 0 && <Table columns={[...words("Exponent"), ...figures("Ones", "Instructions")]} rows={rows} />}
      </div>
    </div>
  );
}

function Counts({ counts }: { counts: ReadonlyMap<number, number> }): JSX.Element {
  const first = counts.get(0);
  const rows = DOORS.flatMap((door) => {
    const count = counts.get(door);
    if (count === undefined) return [];
    const bits = <code key="bits">{door.toString(2).padStart(KEY_BITS, "0")}</code>;
    return [[bits, formatCount(count), first === undefined || door === 0 ? "" : signed(count - first)]];
  });
  return <Table columns={[...words("Door c"), ...figures("Instructions", "Against c = 0")]} rows={rows} />;
}

export function TimingAttack({ routine }: { routine: Routine }): JSX.Element {
  const seed = useSeed();
  const { move, problem } = useMoves();
  const [counts, setCounts] = useState(new Map<number, number>());
  const [isKey, setIsKey] = useState<boolean>();
  const different = new Set(counts.values()).size;

  function ask(door: number): void {
    move(async (worker) => {
      const count = await worker.call("askCard", routine, seed, door);
      setCounts((before) => new Map(before).set(door, count));
    });
  }
  function test(bits: number[]): void {
    move(async (worker) => setIsKey(numberOf(bits) === (await worker.call("keyOf", routine, seed))));
  }

  return (
    <div className="stack">
      <div className="row" role="group" aria-label="Ask the card, as the door with this number">
        {DOORS.map((door) => (
          <Button key={door} onClick={() => ask(door)}>
            c = {door}
          </Button>
        ))}
        <Button onClick={() => DOORS.forEach(ask)}>Ask them all</Button>
      </div>
      <div role="status" className="counts">
        {counts.size > 0 && <Counts counts={counts} />}
      </div>
      {problem && <Problem>{problem}</Problem>}
      <BitsForm label={`The key x, ${KEY_BITS} bits`} action="Test the key" length={KEY_BITS} onBits={test} />
      <div role="status">
        {isKey !== undefined && (
          <Verdict accepted={isKey} title={isKey ? "You have the key." : "That is not the key."}>
            {different > 1
              ? `Your ${plural(counts.size, "question")} gave ${different} different counts.`
              : "You have seen no two counts that differ, so that was a guess."}
          </Verdict>
        )}
      </div>
    </div>
  );
}
