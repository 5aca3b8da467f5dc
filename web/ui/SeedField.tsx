import type { JSX } from "react";
import { toHex } from "../../common/bytes.js";
import type { ViewState } from "../shell/address.js";
import { IconButton, TextField } from "./controls.js";

const DEFAULT_SEED = "attestlab";

/** A new seed is short enough to read out to a room. */
const SEED_BYTES = 3;

export const seedOf = (state: ViewState, usual = DEFAULT_SEED): string => state.get("seed") || usual;

/** A typed seed is trimmed, since the space that a phone adds after a word would change every key. */
export function SeedField({ state, usual }: { state: ViewState; usual?: string }): JSX.Element {
  const draw = (): void => state.set({ seed: toHex(crypto.getRandomValues(new Uint8Array(SEED_BYTES))) });
  return (
    <div className="seed">
      <TextField
        label="Seed"
        value={seedOf(state, usual)}
        onChange={(seed) => state.set({ seed: seed.trim() || undefined })}
      />
      <IconButton icon="renew" label="New seed, and so new keys" onClick={draw} />
    </div>
  );
}
