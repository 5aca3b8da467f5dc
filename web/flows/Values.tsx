import type { JSX } from "react";
import { formatCount } from "../../common/format.js";
import type { InspectedValue } from "../../wasm/bindings/outcome.js";
import { inWords } from "../ui/Hex.js";

/** A value is cut to about what a blackboard would hold. */
const MOST = { rows: 8, bits: 64, numbers: 16, digits: 64 };

function rowText(numbers: number[], areBits: boolean): string {
  const shown = numbers.slice(0, areBits ? MOST.bits : MOST.numbers);
  const text = areBits ? inWords(shown.join("")) : shown.join(" ").replaceAll("-", "−");
  return shown.length < numbers.length ? `${text} …` : text;
}

function describe({ value }: InspectedValue): { shape: string; lines: string[] } {
  if (typeof value === "string") {
    if (!/^([0-9a-f]{2})+$/.test(value)) return { shape: "", lines: [value] };
    const text = inWords(value.slice(0, MOST.digits)) + (value.length > MOST.digits ? " …" : "");
    return { shape: `${formatCount(value.length / 2)} B`, lines: [text] };
  }
  const rows = (Array.isArray(value[0]) ? value : [value]) as number[][];
  const columns = rows[0]?.length ?? 0;
  const areBits = columns > 1 && (rows[0] ?? []).every((number) => number === 0 || number === 1);
  // A wide matrix would fill the panel with wrapped rows.
  const shown = rows.slice(0, columns > MOST.numbers * 2 ? 1 : MOST.rows);
  const lines = [...shown.map((row) => rowText(row, areBits)), ...(shown.length < rows.length ? ["⋮"] : [])];
  if (rows.length > 1) return { shape: `${formatCount(rows.length)} × ${formatCount(columns)}`, lines };
  return { shape: columns > 1 ? `${formatCount(columns)} ${areBits ? "bits" : "numbers"}` : "", lines };
}

/** Keeps only the last of the values that share a name. */
export const latestOf = (values: readonly InspectedValue[]): InspectedValue[] => [
  ...new Map(values.map((value) => [value.name, value])).values(),
];

interface ValuesProps {
  values: readonly InspectedValue[];
  sentences: Record<string, string> | undefined;
}

export function Values({ values, sentences }: ValuesProps): JSX.Element {
  return (
    <dl className="items">
      {values.map((value, at) => {
        const { shape, lines } = describe(value);
        return (
          <div key={at}>
            <dt>
              <b>{value.name}</b> <span className="note">{shape}</span>
            </dt>
            {sentences?.[value.name] && <dd>{sentences[value.name]}</dd>}
            <dd className="hex">
              <code>{lines.join("\n")}</code>
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
