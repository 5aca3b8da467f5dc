import { useState, type JSX } from "react";
import { Button } from "../../ui/controls.js";
import { download } from "../../ui/files.js";
import { Notice } from "../../ui/Notice.js";
import { OpenFiles, type OpenedFile } from "../OpenFiles.js";
import { LESSONS } from "../syllabus.js";
import { AnswerField } from "./AnswerField.js";
import { mayBeAnothers, mergeProgress, PROGRESS_FILE, serialiseProgress, type Progress } from "./progress-file.js";
import { changeProgress, clearProgress, useProgress } from "./progress.js";

const whose = ({ student }: Progress): string => (student.trim() ? `by “${student.trim()}”` : "under no name");

export function HandIn(): JSX.Element {
  const { progress } = useProgress();
  const [news, setNews] = useState<string>();

  function exportFile(): void {
    const name = ["attestlab-progress", progress.student.trim()].filter(Boolean).join("-");
    download(`${name}.json`, serialiseProgress(progress));
  }
  function restore([file]: OpenedFile<Progress>[]): void {
    setNews(undefined);
    if (!file) return;
    const { name, content } = file;
    const question =
      `The answers in “${name}” are ${whose(content)}, and those in this browser are ${whose(progress)}. ` +
      "Add them together? That cannot be undone.";
    const isWanted = !mayBeAnothers(progress, content) || confirm(question);
    if (isWanted) changeProgress((own) => mergeProgress(own, content, LESSONS));
    setNews(`The answers in “${name}” were ${isWanted ? "added" : "not added"} to yours.`);
  }
  function clear(): void {
    if (!confirm("Delete your name and all your answers from this browser?")) return;
    clearProgress();
    setNews(undefined);
  }

  return (
    <section className="panel stack" aria-labelledby="hand-in">
      <h2 id="hand-in">Your answers</h2>
      <p className="note">They stay in this browser. Export them to hand them in, or to carry on somewhere else.</p>
      <div className="toolbar">
        <AnswerField
          label="Your name"
          value={progress.student}
          onChange={(student) => changeProgress((own) => ({ ...own, student }))}
        />
        <Button className="primary" onClick={exportFile}>
          Export
        </Button>
        <Button onClick={clear}>Clear</Button>
        <OpenFiles kind={PROGRESS_FILE} action="Restore from a file" onOpen={restore} />
      </div>
      {news && <Notice>{news}</Notice>}
    </section>
  );
}
