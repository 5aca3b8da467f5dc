import { useState, type JSX } from "react";
import { messageOf } from "../../common/errors.js";
import { download } from "./download.js";
import { SelectField } from "./fields.js";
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
      <SelectField label="Export as" value={chosen.title} onChange={setTitle}>
        {exports.map((one) => (
          <option key={one.title}>{one.title}</option>
        ))}
      </SelectField>
      <button type="button" className="button" onClick={() => void save()}>
        <Icon name="download" /> Export
      </button>
      {problem && <Problem>{problem}</Problem>}
    </div>
  );
}

/** The formats of a sheet, with their titles and their files' endings. */
export const SHEET_EXPORTS = [
  ["markdown", "Markdown", "md"],
  ["latex", "LaTeX tables", "tex"],
  ["csv", "CSV", "csv"],
  ["html", "HTML page", "html"],
  ["terminal", "Plain text", "txt"],
] as const;
