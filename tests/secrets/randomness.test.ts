// Nothing goes on without the system's randomness.
import { AttestlabError, keygen, run, sign } from "attestlab";
import { Party } from "attestlab/play";
import { Card } from "attestlab/schnorr";
import { afterEach, beforeAll, describe, expect, test, vi } from "vitest";

const QUIET = { onWarning() {} };

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

const FAULTS = {
  throws() {
    throw new Error("no entropy");
  },
  "fills in nothing": (bytes) => bytes,
};

let secretKey, saved;
beforeAll(async () => {
  ({ secretKey } = await keygen("stern-sig/toy", QUIET));
  const card = await Card.create(QUIET);
  card.generateKey();
  saved = card.save();
});

const USES = {
  "a run": [4, () => run("ecc-daa")],
  "a run in TypeScript": [2, () => run("stern-ts/toy")],
  "a new role": [1, () => Card.create(QUIET)],
  "a loaded role": [1, () => Card.load(saved, QUIET)],
  keygen: [1, () => keygen("stern-sig/toy", QUIET)],
  sign: [1, () => sign("m", secretKey, QUIET)],
  "a party": [2, () => Party.open("ecc-daa", { as: "tpm,host", ...QUIET })],
};

describe.each(Object.entries(FAULTS))("with a random source that %s", (_, fault) => {
  test.each(Object.entries(USES))("%s fails, whichever draw it is", async (_, [draws, use]) => {
    for (let failing = 0; failing < draws; failing++) {
      const real = crypto.getRandomValues.bind(crypto);
      let draw = 0;
      const source = vi.spyOn(crypto, "getRandomValues");
      source.mockImplementation((bytes) => (bytes.length === 32 && draw++ === failing ? fault(bytes) : real(bytes)));
      const error = await use().catch((thrown) => thrown);
      source.mockRestore();
      expect(error).toBeInstanceOf(AttestlabError);
      expect(error).toMatchObject({
        code: "NO_RANDOMNESS",
        message: expect.stringContaining("crypto.getRandomValues"),
      });
    }
  });
});

test("with no random source at all, only a seeded role can be made", async () => {
  vi.stubGlobal("crypto", undefined);
  await expect(Card.create(QUIET)).rejects.toMatchObject({ code: "NO_RANDOMNESS", role: "card" });
  expect((await Card.create({ seed: "known", ...QUIET })).generateKey().accepted).toBe(true);
});
