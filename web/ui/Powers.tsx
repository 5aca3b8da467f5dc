import type { JSX } from "react";

/** Sets 2^-16 and 10^30 in a text as powers. */
export function Powers({ children }: { children: string }): JSX.Element {
  const pieces = children.split(/\^(-?\d+(?:\.\d+)?)/);
  return <>{pieces.map((piece, at) => (at % 2 === 0 ? piece : <sup key={at}>{piece.replace("-", "−")}</sup>))}</>;
}
