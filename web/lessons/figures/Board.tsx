// Vectors under one another, with their positions numbered, as on a blackboard.
import type { JSX } from "react";

/** A row that has no values is left out. */
export type BoardRow = [label: string, values: readonly number[] | undefined];

const POSITIONS = Array.from({ length: 16 }, (_, at) => at);

function Cells({ values, count = POSITIONS.length }: { values: readonly number[]; count?: number }): JSX.Element[] {
  const isBits = values.every((value) => value < 2);
  return POSITIONS.slice(0, count).map((at) => (
    <td key={at} className={isBits ? `bit-${values[at] ?? "none"}` : "position"}>
      {values[at]}
    </td>
  ));
}

function Head({ title, last }: { title: string; last?: string }): JSX.Element {
  return (
    <>
      <caption className="eyebrow">{title}</caption>
      <thead>
        <tr>
          <td />
          {POSITIONS.map((at) => (
            <th key={at} scope="col">
              {at}
            </th>
          ))}
          {last && <th scope="col">{last}</th>}
        </tr>
      </thead>
    </>
  );
}

export function Board({ title, rows }: { title: string; rows: BoardRow[] }): JSX.Element {
  return (
    <table className="board">
      <Head title={title} />
      <tbody>
        {rows.map(
          ([label, values]) =>
            values && (
              <tr key={label}>
                <th scope="row">{label}</th>
                <Cells values={values} />
              </tr>
            ),
        )}
      </tbody>
    </table>
  );
}

export function PublicKey({ H, y }: { H: number[][]; y: number[] }): JSX.Element {
  return (
    <table className="board with-target">
      <Head title="The public key" last="y" />
      <tbody>
        {H.map((row, at) => (
          <tr key={at}>
            {at === 0 && (
              <th scope="rowgroup" rowSpan={H.length}>
                H
              </th>
            )}
            <Cells values={row} />
            <Cells values={y.slice(at)} count={1} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A lesson spells out the public key's rows as bits, with spaces between the rows. */
export function Matrix({ rows, y }: { rows: string; y: string }): JSX.Element {
  const bitsOf = (text: string): number[] => Array.from(text, Number);
  return <PublicKey H={rows.split(" ").map(bitsOf)} y={bitsOf(y)} />;
}
