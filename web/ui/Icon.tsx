import type { JSX } from "react";

/** The paths are strokes on a grid of 20 by 20. */
const PATHS = {
  previous: "M12 5l-5 5 5 5",
  next: "M8 5l5 5-5 5",
  play: "M7 4.5v11l9-5.5z",
  pause: "M7 5v10M13 5v10",
  close: "M5.5 5.5l9 9M14.5 5.5l-9 9",
  add: "M10 4.5v11M4.5 10h11",
  tick: "M4.5 10.5l3.5 3.5 7.5-8",
  download: "M10 3.5v9M6 9l4 4 4-4M4.5 16.5h11",
  renew: "M16 10a6 6 0 1 1-2-4.5M14.5 2.5v3.5h-3.5",
  warning: "M10 3.5l7.5 13h-15zM10 8.5v3.5M10 14.2v.1",
  theme: "M10 3a7 7 0 1 0 0 14a7 7 0 0 0 0-14v14M10 6.5h6M10 10h7M10 13.5h6",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg className={`icon icon-${name}`} viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
