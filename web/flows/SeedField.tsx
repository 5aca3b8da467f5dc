import type { JSX } from "react";
import { toHex } from "../../common/hex.js";
import type { Place } from "../shell/address.js";
import { TextField } from "../ui/fields.js";
import { IconButton } from "../ui/Icon.js";
import { DEFAULT_SEED } from "./runs.js";

/** Short enough to read out to a room. */
const SEED_BYTES = 3;

export const seedOf = (place: Place, fallback = DEFAULT_SEED): string => place.get("seed") || fallback;

export function SeedField({ place }: { place: Place }): JSX.Element {
  const draw = (): void => place.set({ seed: toHex(crypto.getRandomValues(new Uint8Array(SEED_BYTES))) });
  return (
    <div className="seed">
      <TextField
        label="Seed"
        value={seedOf(place)}
        onChange={(seed) => place.set({ seed: seed.trim() || undefined })}
      />
      <IconButton icon="renew" label="New seed, and so new keys" onClick={draw} />
    </div>
  );
}
