const COLOUR_COUNT = 6;

/** The class that sets `--colour` for the role or field at this position. */
export function colourClass(position: number): string {
  return `colour-${position % COLOUR_COUNT}`;
}
