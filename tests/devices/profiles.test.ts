/** @module-tag full */
// What a device says that it can run, in how much RAM, and how its times vary.
import {
  editDevice,
  fit,
  fitVehicles,
  measureFit,
  modelFit,
  modelVehicles,
  resolveDevice,
  resolveLink,
  run,
} from "attestlab";
import { beforeAll, describe, expect, test } from "vitest";
import { toDeviceFile } from "../../dist/sizing/devices/presets.js";

const ON_A_TPM2 = ["daa-opt", "ecdaa", "ecdaa/bn-p638", "epid+split"];
const NOT_ON_A_TPM2 = ["ecc-daa", "ecc-daa/bn-p256", "ecc-daa/bn-p256+hardened", "epid", "v-ldaa/toy"];
const WITHOUT_BASENAME = ["daa-opt", "ecdaa", "ecc-daa"];

const [measured, unlinkable] = [{}, {}];

async function measureInto(into, names, options) {
  for (const [at, measurement] of (await measureFit(names, { seconds: 0.01, ...options })).entries())
    into[names[at]] = measurement;
}

beforeAll(async () => {
  await measureInto(measured, [...ON_A_TPM2, ...NOT_ON_A_TPM2, "bbs", "bliss"]);
  await measureInto(unlinkable, WITHOUT_BASENAME, { basename: null });
});

/** With no time for the link and the other roles, only the device decides. */
function ask(measurement, device, budgetMs = 1e6, more = {}) {
  const timeless = JSON.parse(JSON.stringify(measurement), (key, value) =>
    key === "roleMs" ? Object.fromEntries(Object.keys(value).map((role) => [role, 0])) : value,
  );
  const link = resolveLink({ basedOn: "spi", rate: "100 Gbit/s" });
  return modelFit(timeless, { link, device: resolveDevice(device), budgetMs, ...more });
}

const ANY_CURVE = { role: "tpm", curves: ["bn-p256", "bn-p638"], operations: { "point-multiplication": "10 ms" } };
const signing = (cost) => [{ target: "ecc-daa", phase: "sign", time: "1 s", ...cost }];

describe("a TPM 2.0", () => {
  test.each(NOT_ON_A_TPM2)("cannot run %s, whatever the budget and the phases", (name) => {
    const expected = { verdict: "cannot run", reason: expect.stringContaining("that a TPM 2.0 does not have") };
    expect(ask(measured[name], "tpm2")).toMatchObject(expected);
    expect(ask({ ...measured[name], use: ["verify"] }, "tpm2", 1e-9)).toMatchObject(expected);
    const question = { link: resolveLink("802.11p"), senders: 1, device: resolveDevice("tpm2") };
    expect(modelVehicles(measured[name], question)).toMatchObject({ ...expected, mostSenders: 0 });
  });

  test("has a time only on the curve that its cost holds for", () => {
    expect(ON_A_TPM2.map((name) => ask(measured[name], "tpm2").verdict)).toEqual(["fits", "fits", "no figure", "fits"]);
    expect(ask(measured["ecdaa/bn-p638"], "tpm2").reason).toContain("on bn-p256, but not on bn-p638");
  });

  test("runs whatever a profile on top of it gives a cost for", () => {
    expect(ask(measured["ecc-daa"], { basedOn: "tpm2", costs: signing() }).parts[0].ms).toBe(1000);
  });

  test("is no help to a scheme without a TPM, on a network either", () => {
    const question = { link: resolveLink("802.11p"), device: resolveDevice("tpm2"), messagesPerSecond: 0.01 };
    expect(modelVehicles(measured.bbs, { ...question, senders: 1 }).verdict).toBe("no figure");
    expect(modelFit(measured.bbs, { ...question, budgetMs: 1e6 }).verdict).toBe("no figure");
  });
});

describe("point multiplications", () => {
  /** A TPM 2.0 multiplies once for each point that TPM2_Commit returns. An absent point has 6 bytes. */
  async function pointsReturned(name, phase, options) {
    const { messages } = await run(name, { seed: "points", ...options });
    const commitments = messages.filter((message) => message.phase === phase && message.name === "commit-response");
    return commitments.flatMap(({ fields }) =>
      fields.filter(({ name: field, end }, at) => ["K", "L", "E"].includes(field) && end - fields[at - 1].end > 6),
    ).length;
  }

  test.each(ON_A_TPM2)("of %s are the points that its TPM returns", async (name) => {
    for (const phase of ["join", "sign"]) {
      const count = await pointsReturned(name, phase);
      const { pointMultiplications, parts } = ask({ ...measured[name], use: [phase] }, ANY_CURVE);
      expect([pointMultiplications, parts[0].ms]).toEqual([count, 10 * count]);
    }
  });

  test("of ECC-DAA are the paper's three, and one more if its TPM is hardened", () => {
    const names = ["ecc-daa/bn-p256", "ecc-daa/bn-p256+hardened"];
    expect(names.map((name) => ask(measured[name], ANY_CURVE).pointMultiplications)).toEqual([3, 4]);
  });

  test("follow the basename and a list of revoked signatures", async () => {
    expect([measured, unlinkable].map(({ ecdaa }) => ask(ecdaa, "tpm2").pointMultiplications)).toEqual([3, 1]);
    const [listed] = await measureFit("epid+split", { seconds: 0.01, revokedSignatures: 5 });
    const count = await pointsReturned("epid+split", "sign", { revokedSignatures: 5 });
    expect(count).toBeGreaterThan(3 + 5);
    expect(ask(listed, "tpm2").pointMultiplications).toBe(count);
  });

  test.each(["epid", "v-ldaa/toy"])("do not stand for the other work of %s", (name) => {
    expect(ask(measured[name], ANY_CURVE)).toMatchObject({
      verdict: "no figure",
      reason: expect.stringContaining("other work than point multiplications"),
    });
  });
});

describe("a spread", () => {
  test("leaves half of the runs above the median, and one in twenty above the 95th percentile", () => {
    const shareOver = (name, budgetMs) => ask(measured[name], "tpm2", budgetMs).missChance;
    expect([shareOver("daa-opt", 200), shareOver("ecdaa", 600)]).toEqual(Array(2).fill(expect.closeTo(0.5, 2)));
    expect([shareOver("daa-opt", 600), shareOver("ecdaa", 1800)]).toEqual(Array(2).fill(expect.closeTo(0.05, 3)));
    expect(shareOver("daa-opt", 1e6)).toBeGreaterThan(0);
  });

  test("puts the mean above the median, and decides --max-miss", () => {
    expect(ask(measured["daa-opt"], "tpm2", 220)).toMatchObject({ verdict: "misses", totalMs: expect.closeTo(250, 0) });
    const verdicts = [0.06, 0.04].map(
      (mostMissChance) => ask(measured["daa-opt"], "tpm2", 600, { mostMissChance }).verdict,
    );
    expect(verdicts).toEqual(["fits", "misses"]);
  });

  test("adds up with a steady time, in its mean and in its percentiles", () => {
    const device = {
      role: "tpm",
      steady: true,
      operations: { fixed: "1 s", varying: "200 ms" },
      p95: { varying: "600 ms" },
      costs: [{ target: "daa-opt", phase: "sign", counts: { fixed: 1, varying: 1 } }],
    };
    const results = [1000, 1200, 1600].map((budgetMs) => ask(measured["daa-opt"], device, budgetMs));
    expect(results[0].parts[0].ms).toBeCloseTo(1250, 0);
    expect(results.map(({ missChance }) => missChance)).toEqual([1, expect.closeTo(0.5, 3), expect.closeTo(0.05, 3)]);
  });

  test("is held only against a share from 0 to 1", () => {
    expect(() => ask(measured["daa-opt"], "tpm2", 600, { mostMissChance: 5 })).toThrow("a share from 0 to 1");
  });

  test("adds to the attempts that a link repeats", () => {
    const device = resolveDevice({
      role: "card",
      costs: [{ target: "bliss", phase: "identify", time: "1 s", p95: "2 s" }],
    });
    const question = { link: resolveLink({ rate: "100 Gbit/s", roundTrip: "10 s" }), device };
    const { traffic, meanAttempts } = modelFit(measured.bliss, { ...question, budgetMs: 1 });
    const { base, extraAttempt } = measured.bliss.samples.at(-1);
    const exchangesIn = ({ transcripts: [messages] }) => messages.filter(({ from }) => from === "card").length;
    expect(traffic.roundTrips).toBeCloseTo(exchangesIn(base) + (meanAttempts - 1) * exchangesIn(extraAttempt));
    // Only a first attempt can be in time, and then only if the card is faster than its median.
    const { missChance } = modelFit(measured.bliss, { ...question, budgetMs: 10_000 * exchangesIn(base) + 1000 });
    expect(missChance).toBeCloseTo(1 - 0.5 / meanAttempts, 1);
  });

  test("is not inherited by a time of one's own, and without one there is no share", () => {
    const own = { basedOn: "tpm2", operations: { "point-multiplication": "85 ms" } };
    expect(ask(measured["daa-opt"], own, 100)).toMatchObject({ verdict: "fits", missChance: null });
    expect(ask(measured["daa-opt"], own, 100, { mostMissChance: 0.5 })).toMatchObject({
      verdict: "no figure",
      reason: expect.stringContaining('needs a "p95"'),
    });
    expect(ask(measured["daa-opt"], own, 80, { mostMissChance: 0.5 }).verdict).toBe("misses");
    expect(ask(measured["daa-opt"], { ...own, steady: true }, 100).missChance).toBe(0);
  });
});

describe("RAM", () => {
  test("is the emulated chip's own, and is held to less if asked", () => {
    const { ramBytes } = measured.bliss.avr;
    const on = (bytes) => ask(measured.bliss, editDevice(resolveDevice("avr"), { ram: `${bytes} B` }));
    expect(on(ramBytes)).toMatchObject({ verdict: "fits", ramBytes });
    expect(on(ramBytes - 3)).toMatchObject({ verdict: "too large", reason: expect.stringContaining("needs 3 B more") });
  });

  test("is unknown for this machine, a TPM 2.0 and somebody else's program", () => {
    const results = [ask(measured.bliss, "software"), ask(measured.bliss, "xmega"), ask(measured.ecdaa, "tpm2")];
    expect(results.map(({ ramBytes }) => ramBytes)).toEqual([null, null, null]);
  });

  test("of a listed cost is held against the profile's", () => {
    const on = (ram) => ask(measured["ecc-daa"], { role: "tpm", ram, costs: signing({ ram: "8 KiB" }) });
    expect([on("8 KiB"), on("8 kB")]).toMatchObject([
      { verdict: "fits", ramBytes: 8192 },
      { verdict: "too large", reason: expect.stringContaining("192 B more than the 8,000 B") },
    ]);
  });

  test("of a cost that a later one replaces does not count", () => {
    const costs = [...signing({ ram: "9 KiB" }), ...signing({ ram: "1 KiB" })];
    const result = ask(measured["ecc-daa"], { role: "tpm", ram: "4 KiB", costs });
    expect(result).toMatchObject({ verdict: "fits", ramBytes: 1024 });
  });

  test("of a counted target is that on the Cortex-M0+, and is never assumed to fit", () => {
    const on = (figures) => ask({ ...measured.ecdaa, "cortex-m0": figures }, { ...ANY_CURVE, ram: "4 KiB" }).verdict;
    expect([{ ramBytes: 4096 }, { ramBytes: 4097 }, "not emulated"].map(on)).toEqual([
      "fits",
      "too large",
      "no figure",
    ]);
  });
});

describe("no basename", () => {
  test("shortens a signature to that of a run without one", async () => {
    const { messages } = await run("daa-opt", { basename: null });
    const { results, lacksBasename } = await fitVehicles("daa-opt", { senders: 1, basename: null, seconds: 0.01 });
    const linkable = modelVehicles(measured["daa-opt"], { link: resolveLink("802.11p"), senders: 1 });
    expect(lacksBasename).toBe(true);
    expect(results[0].signatureBytes).toBeCloseTo(messages.find(({ name }) => name === "signature").size, -0.5);
    expect(results[0].signatureBytes).toBeLessThan(0.6 * linkable.signatureBytes);
  });

  test("takes no cost that was quoted with one", () => {
    const device = { role: "tpm", costs: signing() };
    expect(ask(unlinkable["ecc-daa"], device).reason).toContain("only with a basename");
    const both = { ...device, costs: [...signing({ time: "2 s", basename: false }), ...signing()] };
    expect([measured, unlinkable].map((own) => ask(own["ecc-daa"], both).parts[0].ms)).toEqual([1000, 2000]);
  });

  test("means nothing to a card", async () => {
    const options = { link: "contact", budget: "1 h", device: "xmega", basename: null, seconds: 0.01 };
    expect(await fit("bliss", options)).toMatchObject({ fits: true, lacksBasename: false });
  });
});

test("no sender is borne if one cannot sign at the rate", () => {
  const at = (messagesPerSecond) =>
    modelVehicles(measured.ecdaa, {
      link: resolveLink("802.11p"),
      device: resolveDevice("tpm2"),
      senders: 1,
      messagesPerSecond,
    });
  expect(at(10)).toMatchObject({
    verdict: "misses",
    mostSenders: 0,
    reason: expect.stringContaining("and has 100 ms"),
  });
  expect(at(0.1)).toMatchObject({ verdict: "fits", reason: null });
  expect(at(0.1).mostSenders).toBeGreaterThan(1);
});

test("a profile with every key reads back as itself", () => {
  const costs = signing({ p95: "2 s", ram: "1 KiB", basename: false });
  const device = resolveDevice({
    ...ANY_CURVE,
    ram: "1,5 KiB",
    commands: "TPM2",
    steady: true,
    p95: { "point-multiplication": "11 ms" },
    costs,
  });
  expect(device).toMatchObject({ ramBytes: 1536, commands: "tpm2" });
  expect(resolveDevice(toDeviceFile(device))).toEqual(device);
});

test.each([
  [{ ...ANY_CURVE, curves: ["p-256"] }, "curves"],
  [{ ...ANY_CURVE, curves: [] }, 'no "curves" for its point multiplication'],
  [{ ...ANY_CURVE, curves: [], costs: signing() }, 'Name the "curves"'],
  [{ ...ANY_CURVE, operations: {} }, 'needs the operation "point-multiplication"'],
  [{ ...ANY_CURVE, role: "card" }, "only a TPM has"],
  [{ basedOn: "xmega", commands: "tpm2" }, "only a TPM has"],
  [{ ...ANY_CURVE, commands: "tpm1.2" }, '"commands" must be'],
  [{ ...ANY_CURVE, ram: "-4 KiB" }, "is negative"],
  [{ ...ANY_CURVE, steady: "yes" }, '"steady"'],
  [{ ...ANY_CURVE, p95: { "point-multiplication": "9 ms" } }, "is below the median"],
  [{ ...ANY_CURVE, p95: { pairing: "9 s" } }, "not among its operations"],
  [{ role: "tpm", costs: signing({ p95: "0.5 s" }) }, "is below the median"],
  [
    { basedOn: "tpm2", costs: signing({ time: undefined, p95: "1 s", counts: { "point-multiplication": 3 } }) },
    'needs a "time"',
  ],
  [{ role: "tpm", costs: signing({ phase: "join", basename: false }) }, "takes no basename in join"],
])("the profile %j is refused", (profile, message) => {
  expect(() => resolveDevice(profile)).toThrow(message);
});
