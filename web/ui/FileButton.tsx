import { useRef, type JSX, type ReactNode } from "react";
import { parseUserFile, type FileKind } from "../../bench/user-file.js";

/** Reads no more of a file than it takes to see that it is too large. */
export async function bytesOf(file: File, limitBytes: number): Promise<Uint8Array> {
  return new Uint8Array(await file.slice(0, limitBytes + 1).arrayBuffer());
}

export async function readChosenFile<Content>(kind: FileKind<Content>, file: File): Promise<Content> {
  return parseUserFile(kind, file.name, await bytesOf(file, kind.limitBytes));
}

interface FileButtonProps {
  children: ReactNode;
  takesSeveral?: boolean;
  onChoose: (files: File[]) => void;
}

export function FileButton({ children, takesSeveral = false, onChoose }: FileButtonProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className="button" onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple={takesSeveral}
        onChange={({ target }) => {
          onChoose(Array.from(target.files ?? []));
          target.value = ""; // so that the same file can be chosen again
        }}
      />
    </>
  );
}
