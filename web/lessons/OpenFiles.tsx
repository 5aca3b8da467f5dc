import { useState, type JSX } from "react";
import type { FileKind } from "../../common/user-file.js";
import { useStore, type Store } from "../shell/store.js";
import { Button, FileButton } from "../ui/controls.js";
import { readChosenFile, takeEach } from "../ui/files.js";
import { Problems } from "../ui/Notice.js";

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
  const [problems, setProblems] = useState<string[]>([]);

  async function open(files: File[]): Promise<void> {
    const opened: OpenedFile<Content>[] = [];
    const take = async (file: File): Promise<number> =>
      opened.push({ name: file.name, content: await readChosenFile(kind, file) });
    setProblems(await takeEach(files, take));
    onOpen(opened);
  }

  return (
    <>
      <FileButton takesSeveral={multiple} onChoose={(files) => void open(files)}>
        {action}
      </FileButton>
      <Problems texts={problems} />
    </>
  );
}

interface CollectFilesProps<Content> {
  kind: FileKind<Content>;
  action: string;
  /** The store outlasts a visit to another lesson or view. */
  into: Store<OpenedFile<Content>[]>;
}

/** Adds each choice of files to the earlier ones. */
export function CollectFiles<Content>({ kind, action, into }: CollectFilesProps<Content>): JSX.Element {
  const isEmpty = useStore(into).length === 0;
  return (
    <>
      {!isEmpty && <Button onClick={() => into.set([])}>Close the files</Button>}
      <OpenFiles kind={kind} action={action} multiple onOpen={(opened) => into.set([...into.get(), ...opened])} />
    </>
  );
}
