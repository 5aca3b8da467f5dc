import type { JSX, ReactNode } from "react";

export function ViewHeading({ title, children }: { title: string; children: ReactNode }): JSX.Element {
  return (
    <div className="row view-heading">
      <h1>{title}</h1>
      <p>{children}</p>
    </div>
  );
}
