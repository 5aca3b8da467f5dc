import { useRef, useState, type JSX } from "react";
import { parseUserFile, type FileKind } from "../../bench/user-file.js";
import { messageOf } from "../../wasm/bindings/errors.js";
import { Problem } from "../ui/Notice.js";

export interface OpenedFile<Content> {
  name: string;
  content: Content;
}

interface OpenFilesProps<Content> {
  kind: FileKind<Content>;
  action: string;
  multiple?: boolean;
  onOpen: (files: OpenedFile<Content>[]) => void;
}

/** A file that cannot be read is named, and does not stop the others. */
export function OpenFiles<Content>({ kind, action, multiple = false, onOpen }: OpenFilesProps<Content>): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const [problems, setProblems] = useState<string[]>([]);

  async function open(input: HTMLInputElement): Promise<void> {
    const opened: OpenedFile<Content>[] = [];
    const refused: string[] = [];
    for (const file of Array.from(input.files ?? [])) {
      try {
        const bytes = await file.slice(0, kind.limitBytes + 1).arrayBuffer();
        opened.push({ name: file.name, content: parseUserFile(kind, file.name, bytes) });
      } catch (error) {
        refused.push(messageOf(error));
      }
    }
    input.value = ""; // so that the same file can be chosen again
    setProblems(refused);
    onOpen(opened);
  }

  return (
    <>
      <button type="button" className="button" onClick={() => picker.current?.click()}>
        {action}
      </button>
      <input ref={picker} type="file" hidden multiple={multiple} onChange={(event) => void open(event.target)} />
      {problems.map((problem, at) => (
        <Problem key={at}>{problem}</Problem>
      ))}
    </>
  );
}
