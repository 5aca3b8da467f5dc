import { useRef, type JSX, type ReactNode } from "react";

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
