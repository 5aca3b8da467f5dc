import { useState, type JSX } from "react";
import { messageOf } from "../../common/errors.js";
import { Button, SelectField } from "./controls.js";
import { download } from "./files.js";
import { Icon } from "./Icon.js";
import { Problem } from "./Notice.js";

export interface Export {
  title: string;
  file: string;
  make: () => Promise<string>;
}

export function Exporter({ exports }: { exports: readonly Export[] }): JSX.Element {
  const [title, setTitle] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const chosen = (exports.find((one) => one.title === title) ?? exports[0]) as Export;
  const titles = exports.map((one) => [one.title, one.title] as const);

  async function save(): Promise<void> {
    try {
      download(chosen.file, await chosen.make());
      setProblem(undefined);
    } catch (error) {
      setProblem(messageOf(error));
    }
  }

  return (
    <div className="toolbar exporter">
      <SelectField label="Export as" value={chosen.title} choices={titles} onChange={setTitle} />
      <Button onClick={() => void save()}>
        <Icon name="download" /> Export
      </Button>
      {problem && <Problem>{problem}</Problem>}
    </div>
  );
}

/** Each format of a sheet comes with its title and its file's ending. */
export const SHEET_EXPORTS = [
  ["markdown", "Markdown", "md"],
  ["latex", "LaTeX tables", "tex"],
  ["csv", "CSV", "csv"],
  ["excel", "CSV for Excel", "csv"],
  ["html", "HTML page", "html"],
  ["terminal", "Plain text", "txt"],
] as const;
