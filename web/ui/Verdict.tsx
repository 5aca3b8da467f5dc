import type { JSX, ReactNode } from "react";
import { Icon } from "./Icon.js";

/** What a role decided. `children` go on from the title's sentence. */
export function Verdict({
  accepted,
  title,
  children,
}: {
  accepted: boolean;
  title: string;
  children: ReactNode;
}): JSX.Element {
  return (
    <div className={`verdict ${accepted ? "accepted" : "rejected"}`}>
      <Icon name={accepted ? "tick" : "close"} />
      <div>
        <strong>{title}</strong> {children}
      </div>
    </div>
  );
}
