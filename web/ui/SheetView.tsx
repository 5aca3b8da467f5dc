// A report's sheet in the page. The command line prints the same sheets.
import { useCallback, type JSX } from "react";
import { cellsOf, type Figure, type Sheet, type Table } from "../../common/sheet/sheet.js";
import { Chart } from "./Chart.js";
import { Powers } from "./Powers.js";
import { alignmentOf, TableHead } from "./Table.js";
import "../styles/sheet.css";

export function SheetTable({ table: { title, columns, groups, notes = [] } }: { table: Table }): JSX.Element {
  return (
    <div className="stack">
      <p className="sheet-title">{title}</p>
      <div className="scroller" role="group" aria-label={title} tabIndex={0}>
        <table className="table">
          <TableHead columns={columns} />
          {groups.map((group, at) => (
            <tbody key={at}>
              {group.title && (
                <tr className="group">
                  <th scope="rowgroup" colSpan={columns.length}>
                    {group.title}
                  </th>
                </tr>
              )}
              {group.rows.map((row, line) => (
                <tr key={line}>
                  {cellsOf(row, columns).map(({ text, tone, bold }, column) => (
                    <td
                      key={column}
                      className={`${alignmentOf(columns, column)} ${tone ? `tone-${tone}` : ""} ${bold ? "bold" : ""}`}
                    >
                      <Powers>{text}</Powers>
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          ))}
        </table>
      </div>
      {notes.length > 0 && (
        <ul className="bare note footnotes">
          {notes.map((note, at) => (
            <li key={at}>
              <Powers>{note}</Powers>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

function SheetFigure({ figure: { title, svg } }: { figure: Figure }): JSX.Element {
  const draw = useCallback(
    () => Promise.resolve(new DOMParser().parseFromString(svg, "text/html").body.firstChild as SVGElement),
    [svg],
  );
  return (
    <div className="stack">
      <p className="sheet-title">{title}</p>
      <Chart label={title} draw={draw} />
    </div>
  );
}

export function SheetView({ sheet }: { sheet: Sheet }): JSX.Element {
  return (
    <div className="stack sheet">
      {sheet.blocks.map((block, at) => {
        if (block.kind === "table") return <SheetTable key={at} table={block} />;
        if (block.kind === "figure") return <SheetFigure key={at} figure={block} />;
        const Element = block.kind === "heading" ? "h2" : "p";
        return (
          <Element key={at}>
            <Powers>{block.text}</Powers>
          </Element>
        );
      })}
    </div>
  );
}
