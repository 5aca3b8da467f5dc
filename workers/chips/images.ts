import type { Target } from "../../schemes/catalog/targets.js";

/** The firmware that ships for one chip. */
export interface Images {
  /** The index has each image's sizes and the hash of its sources. */
  index: URL;
  /** The emulator counted these figures with the shipped images. */
  figures: URL;
  urls: Record<string, URL>;
  nameFor(target: Target): string | undefined;
  /** This sentence says which targets have an image. */
  scope: string;
  /** An image ends with this many bytes that do not go into the flash. */
  trailerBytes: number;
}
