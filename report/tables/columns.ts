// Which columns a report's tables keep.
import { unique } from "../../common/collections.js";
import { refuseArgument } from "../../common/errors.js";
import { slugOf, withColumns } from "../../common/sheet/blocks.js";
import type { Block, Column, Table } from "../../common/sheet/sheet.js";

const keysOf = ({ columns }: Table): Column[] => columns.filter(({ kind }, at) => at === 0 || kind === "key");

export function withoutDetails(blocks: Block[]): Block[] {
  return blocks.map((block) =>
    block.kind === "table"
      ? withColumns(
          block,
          block.columns.filter(({ isDetail }) => !isDetail),
        )
      : block,
  );
}

/** Each table keeps the columns that name its rows, and then the chosen ones in their order. One with none is left out. */
export function withChosenColumns(blocks: Block[], chosen: readonly string[]): Block[] {
  const known = unique(
    blocks.flatMap((block) => (block.kind === "table" ? block.columns.map(({ title }) => slugOf(title)) : [])),
  );
  const unknown = chosen.length === 0 ? "" : chosen.find((name) => !known.includes(slugOf(name)));
  if (unknown !== undefined) refuseArgument(`These tables have no column "${unknown}". They have ${known.join(", ")}.`);
  const kept = blocks.flatMap((block): Block[] => {
    if (block.kind !== "table") return [block];
    const keys = keysOf(block);
    const columns = unique([
      ...keys,
      ...chosen.flatMap((name) => block.columns.filter(({ title }) => slugOf(title) === slugOf(name))),
    ]);
    return columns.length > keys.length ? [withColumns(block, columns)] : [];
  });
  if (!kept.some(({ kind }) => kind === "table")) refuseArgument("Choose a column beside those that name the rows.");
  return kept;
}
