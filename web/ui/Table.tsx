import type { JSX, ReactNode } from "react";
import type { Table as SheetTable } from "../../common/sheet/sheet.js";

type Columns = SheetTable["columns"];

export const alignmentOf = (columns: Columns, at: number): string => (columns[at]?.numeric ? "numeric" : "");

export function TableHead({ columns }: { columns: Columns }): JSX.Element {
  return (
    <thead>
      <tr>
        {columns.map(({ title }, at) => (
          <th key={at} scope="col" className={alignmentOf(columns, at)}>
            {title}
          </th>
        ))}
      </tr>
    </thead>
  );
}

/** The first cell of each row is that row's heading. */
export function Table({ columns, rows }: { columns: Columns; rows: ReactNode[][] }): JSX.Element {
  return (
    <table className="table">
      <TableHead columns={columns} />
      <tbody>
        {rows.map(([heading, ...cells], line) => (
          <tr key={line}>
            <th scope="row">{heading}</th>
            {cells.map((cell, at) => (
              <td key={at} className={alignmentOf(columns, at + 1)}>
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
