import type { JSX } from "react";
import { cellsOf, type Table } from "../../bench/report/sheet.js";

export function TableView({ table: { title, columns, groups, notes = [] } }: { table: Table }): JSX.Element {
  const alignment = (at: number): string | undefined => (columns[at]?.numeric ? "numeric" : undefined);
  return (
    <>
      <div className="scroller" role="region" aria-label={title} tabIndex={0}>
        <table className="table">
          <thead>
            <tr>
              {columns.map((column, at) => (
                <th key={at} scope="col" className={alignment(at)}>
                  {column.title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {groups
              .flatMap(({ rows }) => rows)
              .map((row, line) => (
                <tr key={line}>
                  {cellsOf(row, columns).map(({ text }, at) => (
                    <td key={at} className={alignment(at)}>
                      {text}
                    </td>
                  ))}
                </tr>
              ))}
          </tbody>
        </table>
      </div>
      {notes.map((note) => (
        <p key={note} className="note">
          {note}
        </p>
      ))}
    </>
  );
}
