import type { JSX } from "react";

/** Text in which 2^-16 and 10^30 are set as powers. */
export function Powers({ children }: { children: string }): JSX.Element {
  const pieces = children.split(/\^(-?\d+(?:\.\d+)?)/);
  return <>{pieces.map((piece, at) => (at % 2 === 0 ? piece : <sup key={at}>{piece.replace("-", "−")}</sup>))}</>;
}
