// The typed roles and what lies under them: bytes, memory, traps, loading and saved state.
import { execFileSync } from "node:child_process";
import { runInNewContext } from "node:vm";
import { AttestlabError, run } from "attestlab";
import { Tpm } from "attestlab/ecc-daa";
import { Card as SchnorrCard } from "attestlab/schnorr";
import { Card, Reader } from "attestlab/stern";
import { describe, expect, test, vi } from "vitest";
import { chooseBuild, loadModule } from "../../dist/wasm/bindings/loader.js";
import { findToolchain } from "../../scripts/core/toolchain.mjs";
import { filesBelow, fromRoot } from "../../scripts/lib/paths.mjs";
import { hasNative, RecordedCore } from "../support/builds.ts";
import { counting, flipBit, hex, join, text } from "../support/bytes.ts";
import { caught } from "../support/play.ts";
import { TRAPS } from "../support/tiny-wasm.ts";

const toolchain = hasNative ? await findToolchain() : undefined;

describe("SIMD is missing", () => {
  test.skipIf(!toolchain?.pinned)(
    "the scalar builds validate with SIMD disabled, and the others do not",
    { tags: ["full"] },
    () => {
      const wasmOpt = `${toolchain.env.EM_BINARYEN_ROOT}/bin/wasm-opt`;
      for (const path of filesBelow("wasm/prebuilt").filter((name) => name.endsWith(".wasm"))) {
        const validate = () =>
          execFileSync(wasmOpt, [fromRoot(path), "--all-features", "--disable-simd", "--quiet"], { stdio: "ignore" });
        if (path.endsWith(".scalar.wasm")) expect(validate).not.toThrow();
        else expect(validate).toThrow();
      }
    },
  );

  test("an engine without SIMD gets the scalar build and the same transcript, and the result says which", async () => {
    const withSimd = await run("stern", { seed: "s" });
    const validate = vi.spyOn(WebAssembly, "validate").mockReturnValue(false);
    const without = await run("stern", { seed: "s" }).finally(() => validate.mockRestore());
    expect([withSimd.build, without.build, chooseBuild()]).toEqual(["simd", "scalar", "simd"]);
    expect(without.fingerprint).toBe(withSimd.fingerprint);
  });
});

test("growth of the memory leaves earlier results whole, and later calls right", async () => {
  const recorded = await RecordedCore.open("hashes");
  const { step } = recorded.player();
  const kept = step("sha256", text("abc")).bytes;
  const [before, size] = [hex(kept), recorded.core.memoryUse().linearBytes];
  // The first call grows the memory for its input, and then again for its output while C is running.
  const large = counting(3_000_000);
  const key = counting(16);
  expect(hex(step("aesCtr", key, step("aesCtr", key, large)).bytes)).toBe(hex(large));
  expect(recorded.core.memoryUse().linearBytes).toBeGreaterThan(size + 2 * large.length);
  expect([hex(kept), kept.buffer.byteLength]).toEqual([before, 32]);
  expect(hex(step("sha256", text("abc")).bytes)).toBe(before);
});

describe("views", async () => {
  const { bytes } = (await Card.create({ seed: "views" })).generateKey();
  const forms = {
    "a plain array": () => Array.from(bytes),
    "an offset subarray": () => join(counting(9), bytes, counting(9)).subarray(9, -9),
    "a pooled Buffer": () => Buffer.from(hex(bytes), "hex"),
    "an ArrayBuffer": () => bytes.slice().buffer,
    "an array from another realm": () => runInNewContext("Uint8Array.from(source)", { source: bytes }),
  };

  test.each(Object.keys(forms))("%s is read as its own bytes, directly and through workers", async (form) => {
    const reader = await Reader.create();
    reader.trust(bytes);
    expect(reader.trust(forms[form]()).accepted).toBe(true);

    const message = forms[form]();
    const [given, plain] = [
      await run("ecc-daa", { seed: "v", message }),
      await run("ecc-daa", { seed: "v", message: bytes }),
    ];
    expect(given.fingerprint).toBe(plain.fingerprint);
    expect(hex(new Uint8Array(message))).toBe(hex(bytes));
  });

  test.each([["00ff"], [undefined], [null], [7], [[1, 256]], [new Uint16Array(4)], [{ length: 2 }]])(
    "%j is refused",
    async (value) => {
      const reader = await Reader.create();
      expect(caught(() => reader.trust(value))).toMatchObject({
        code: "BAD_ARGUMENT",
        message: expect.stringMatching(/must be bytes/),
      });
    },
  );
});

describe("creating a role", () => {
  test("defaults to the strongest choice, with fresh keys and no warning", async () => {
    const onWarning = vi.fn();
    const [first, second, tpm] = await Promise.all([Card, Card, Tpm].map((Role) => Role.create({ onWarning })));
    expect([first.target, first.rounds, tpm.target]).toEqual(["stern/modern-1280", 219, "ecc-daa/bn-p638+hardened"]);
    expect(first.generateKey().bytes).not.toEqual(second.generateKey().bytes);
    expect(onWarning).not.toHaveBeenCalled();
  });

  test("warns of a weak choice", async () => {
    const onWarning = vi.fn();
    await Card.create({ set: "paper-768", onWarning });
    await Tpm.create({ options: [], onWarning });
    await SchnorrCard.create({ onWarning });
    expect(onWarning.mock.calls.flat()).toEqual([
      expect.stringMatching(/^stern\/paper-768: /),
      expect.stringMatching(/^ecc-daa\/bn-p638: /),
      expect.stringMatching(/^schnorr\/bn-p256: /),
    ]);
  });

  test.each([
    [{ set: "paper768" }, /Did you mean "paper-768"/],
    [{ options: ["qx"] }, /Did you mean "qc" or "qd"/],
    [{ options: ["qc", "qd"] }, /only one of/],
    [{ options: "qc" }, /a list of names/],
    [{ sed: "x" }, /Did you mean/],
    [{ seed: 5 }, /seed must be text/],
    ["paper-768", /must be an object/],
  ])("refuses %j", async (options, message) => {
    await expect(Card.create(options)).rejects.toThrow(message);
  });

  test("a module that is missing or no WebAssembly is named", async () => {
    const [missing, html] = [
      new URL("missing.wasm", import.meta.url),
      new URL("../../web/index.html", import.meta.url),
    ];
    await expect(loadModule(missing)).rejects.toMatchObject({
      code: "LOAD_FAILED",
      message: expect.stringContaining(missing.href),
    });
    await expect(loadModule(html)).rejects.toThrow(/not WebAssembly.*copy-assets/);
  });
});

describe("misuse", () => {
  test("a rejected outcome cannot be passed on", async () => {
    const reader = await Reader.create();
    expect(caught(() => reader.trust(reader.trust([1]))).message).toMatch(/rejected by the check "length"/);
  });

  test("input past the limit is refused, and the role goes on", async () => {
    const [card, reader] = [await Card.create(), await Reader.create()];
    expect(caught(() => reader.trust(new Uint8Array(5 << 20)))).toMatchObject({ code: "LIMIT", role: "reader" });
    expect(reader.trust(card.generateKey()).accepted).toBe(true);
  });

  test("a destroyed role says so, and destroying twice is harmless", async () => {
    const card = await Card.create();
    card.destroy();
    card.destroy();
    expect(caught(() => card.generateKey()).code).toBe("DESTROYED");
  });

  test("an instance that trapped is not entered again", async () => {
    const card = await Card.create({ module: new WebAssembly.Module(TRAPS) });
    expect(caught(() => card.commit())).toMatchObject({ code: "TRAPPED", role: "card", step: "commit" });
    expect(caught(() => card.commit()).message).toMatch(/stopped earlier/);
  });
});

describe("saved state", async () => {
  const card = await Card.create({ set: "paper-768", options: ["qd"], onWarning() {} });
  const publicKey = card.generateKey();
  card.commit();
  const saved = card.save();

  test("brings back the target and the key, with fresh coins and no open round", async () => {
    const [first, second] = [await Card.load(saved), await Card.load(Buffer.from(saved))];
    expect([first.target, first.publicKey()]).toEqual(["stern/paper-768+qd", publicKey]);
    expect(caught(() => first.respond([0])).code).toBe("OUT_OF_ORDER");
    expect(first.commit().bytes).not.toEqual(second.commit().bytes);
  });

  test("takes no seed, which would repeat coins, and warns of a weak choice again", async () => {
    await expect(Card.load(saved, { seed: "again" })).rejects.toThrow('There is no option "seed"');
    const onWarning = vi.fn();
    await Card.load(saved, { onWarning });
    expect(onWarning).toHaveBeenCalledOnce();
  });

  test("any flipped bit and any truncation is refused", async () => {
    for (let at = 0; at < saved.length; at++) {
      for (const damaged of [flipBit(saved, 8 * at + (at % 8)), saved.slice(0, at)]) {
        await expect(Card.load(damaged)).rejects.toMatchObject({ code: "BAD_STATE" });
      }
    }
  });

  test("another role's state, a newer format and foreign bytes are named", async () => {
    const newer = text('{"format":"attestlab-state","version":2}\n');
    await expect(Reader.load(saved)).rejects.toThrow("it belongs to the stern card, not the stern reader");
    await expect(Card.load(newer)).rejects.toThrow("format version 2");
    await expect(Card.load(publicKey.bytes)).rejects.toBeInstanceOf(AttestlabError);
  });
});
