/** @module-tag full */
import {
  DEVICES,
  editDevice,
  fit,
  fitVehicles,
  measureFit,
  modelFit,
  modelVehicles,
  resolveDevice,
  resolveLink,
} from "attestlab";
import { beforeAll, describe, expect, test } from "vitest";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { localInputs } from "../../dist/schemes/shared/local-inputs.js";
import { toDeviceFile } from "../../dist/sizing/devices/presets.js";
import { frameMessages } from "../../dist/sizing/links/frames.js";
import { LocalRole } from "../../dist/wasm/bindings/local-role.js";
import { castRoles, startEngine } from "../../dist/workers/cast.js";
import { recordRun } from "../../dist/workers/transcript.js";
import { LONG } from "../support/builds.ts";

const measured = {};

beforeAll(async () => {
  const names = ["glp", "bliss", "dousti-jalili", "dousti-jalili/exact", "stern", "schnorr", "daa-opt", "ecc-daa"];
  for (const [at, measurement] of (await measureFit(names, { seconds: 0.02 })).entries())
    measured[names[at]] = measurement;
});

const ask = (name, link, budgetMs, device = "software", more = {}) =>
  modelFit(measured[name], { link: resolveLink(link), device: resolveDevice(device), budgetMs, ...more });
const partOf = ({ parts }, name) => parts.find((part) => part.name === name);

test.each([
  ["glp", 2200, 2600],
  ["bliss", 216, 258],
  ["dousti-jalili", 273, 315],
])("the links give the lattice paper's Table 2 for %s within 5%", (name, contactMs, contactlessMs) => {
  expect(Math.abs(partOf(ask(name, "contact", 1), "link").ms / contactMs - 1)).toBeLessThan(0.05);
  expect(Math.abs(partOf(ask(name, "contactless", 1), "link").ms / contactlessMs - 1)).toBeLessThan(0.05);
});

describe.each([
  { name: "glp", budgets: [1000, 3000, 6000] },
  { name: "bliss", budgets: [100, 240, 400] },
])("the model of $name against whole runs, framed", ({ name, budgets }) => {
  const RUNS = LONG ? 3000 : 200;
  const times = [];

  beforeAll(async () => {
    const [target, link] = [resolveTarget(name), resolveLink("contactless")];
    const engine = await startEngine(target, "simd");
    for (let seed = 0; seed < RUNS; seed++) {
      const players = castRoles(target, `${seed}`, (setup) => new LocalRole(engine, setup));
      const { messages } = await recordRun(target, players, localInputs({}));
      for (const player of Object.values(players)) player.stop();
      const identifying = messages.filter(({ phase }) => phase === "identify");
      times.push(frameMessages(link, identifying).reduce((total, { ms }) => total + ms, 0));
    }
  });

  /** Without its roles' times, which a busy machine stretches. */
  function modelLinkAlone(budgetMs) {
    const timeless = JSON.parse(JSON.stringify(measured[name], (key, value) => (key === "roleMs" ? {} : value)));
    return modelFit(timeless, { link: resolveLink("contactless"), budgetMs });
  }

  test("the mean", () => {
    const mean = times.reduce((total, ms) => total + ms) / RUNS;
    const error = Math.sqrt(times.reduce((total, ms) => total + (ms - mean) ** 2, 0)) / RUNS;
    expect(Math.abs(modelLinkAlone(1).totalMs - mean)).toBeLessThan(3 * error);
  });

  test.each(budgets)("the chance of missing %i ms", (budgetMs) => {
    const { missChance } = modelLinkAlone(budgetMs);
    const observed = times.filter((ms) => ms > budgetMs).length / RUNS;
    expect(Math.abs(missChance - observed)).toBeLessThanOrEqual(3 * Math.sqrt((missChance * (1 - missChance)) / RUNS));
  });
});

describe("verdicts", () => {
  test("the parts add up, each with its kind of figure, and the largest dominates", () => {
    const result = ask("glp", "contactless", 500, "avr");
    expect(result.parts.map(({ name, origin }) => `${name} ${origin}`)).toEqual([
      "card emulated",
      "link modelled",
      "reader measured",
    ]);
    expect(result.totalMs).toBeCloseTo(result.parts.reduce((total, { ms }) => total + ms, 0));
    expect(result).toMatchObject({ dominant: "link", verdict: "misses", missChance: 1 });
    expect(ask("glp", "contactless-848", 500, "avr").dominant).toBe("card");
  });

  test("a mean within the budget fits, unless too many runs may miss it", () => {
    const result = ask("bliss", "contact", 60_000, "java-card");
    expect(result.verdict).toBe("fits");
    expect(result.missChance).toBeCloseTo((1 - 1 / 1.653) ** 2, 3); // two attempts of 25.4 s fit, and three do not
    expect(ask("bliss", "contact", 60_000, "java-card", { mostMissChance: 0.1 }).verdict).toBe("misses");
  });

  test("a device with no figure never fits, and this machine's time never stands in", () => {
    const result = ask("schnorr", "contactless", 1e6, "avr");
    expect(result).toMatchObject({ verdict: "no figure", dominant: null, reason: "there is no AVR firmware for it" });
    expect(partOf(result, "card")).toEqual({ name: "card", ms: null, origin: null });
    expect(ask("stern", "contactless", 500, "java-card").verdict).toBe("misses"); // on the link alone
    expect(ask("daa-opt", "spi", 1e6, "avr")).toMatchObject({
      verdict: "cannot run",
      reason: '"avr" cannot play a tpm',
    });
  });

  test("a card that lacks memory is too large for any budget", async () => {
    const { results, fits } = await fit("stern/fsb-1024-32", {
      link: "contact",
      budget: "1 h",
      device: "avr",
      seconds: 0.01,
    });
    expect([fits, results[0].verdict]).toEqual([false, "too large"]);
  });

  test("other rounds are emulated on demand", async () => {
    const cores = new Set();
    const options = {
      link: "contact",
      budget: "1s",
      device: "avr",
      seconds: 0.01,
      onProgress: ({ stage }) => cores.add(stage),
    };
    const [{ parts }] = (await fit("stern+qc", { ...options, rounds: 2 })).results;
    expect([...cores]).toEqual(["measuring", "emulating"]);
    expect(parts[0].ms / partOf(ask("stern", "contact", 1, "avr"), "card").ms).toBeCloseTo(2 / 28, 1);
  });

  test("an emulation can be cancelled", async () => {
    const cancel = new AbortController();
    const onProgress = ({ stage, fraction }) => stage === "emulating" && fraction > 0 && cancel.abort();
    const options = { link: "contact", budget: "1s", device: "avr", seconds: 0.01, signal: cancel.signal, onProgress };
    await expect(fit("stern+qc", { ...options, rounds: 1000 })).rejects.toMatchObject({ code: "CANCELLED" });
  });
});

describe("device profiles", () => {
  test.each([
    ["glp", "java-card", "card", 93_000, "quoted"],
    ["bliss", "java-card-contactless", "card", 55_500, "quoted"],
    ["dousti-jalili", "xmega", "card", 206, "quoted"],
    ["dousti-jalili/exact", "java-card", "card", 20 * 570 + 4 * 2610, "modelled"],
    ["ecc-daa", "tpm-33mhz", "tpm", 3340, "quoted"],
    ["daa-opt", "tpm-33mhz", "tpm", 1120, "modelled"],
  ])("%s on %s", (name, device, role, ms, origin) => {
    expect(partOf(ask(name, "spi", 1, device), role)).toEqual({ name: role, ms: expect.closeTo(ms, 6), origin });
  });

  test.each(DEVICES.filter(({ kind }) => kind === "profile"))("the file of $name reads back as itself", (device) => {
    expect(resolveDevice(JSON.parse(JSON.stringify(toDeviceFile(device))))).toEqual(device);
  });

  test("one's own costs and clock", () => {
    const faster = { basedOn: "tpm2", operations: { "point-multiplication": "0,05 s" } };
    expect(partOf(ask("daa-opt", "spi", 1, faster), "tpm").ms).toBe(50);
    const replaced = { basedOn: "tpm2", costs: [{ target: "DAA-OPT", phase: " Sign", time: "65ms" }] };
    expect(partOf(ask("daa-opt", "spi", 1, replaced), "tpm")).toMatchObject({ ms: 65, origin: "quoted" });
    const doubled = editDevice(resolveDevice("tpm-33mhz"), { clock: "66 MHz" });
    expect(partOf(ask("ecc-daa", "spi", 1, doubled), "tpm")).toMatchObject({ ms: 1670, origin: "modelled" });
    const halved = editDevice(resolveDevice("avr"), { clock: "10 MHz" });
    expect(ask("bliss", "spi", 1, halved).parts[0].ms).toBeCloseTo(2 * ask("bliss", "spi", 1, "avr").parts[0].ms, 6);
  });

  const withCost = (cost) => ({ role: "card", costs: [{ target: "glp", phase: "identify", ...cost }] });

  test.each([
    ["javacard", 'Did you mean "java-card"'],
    [{ costs: [] }, 'needs a "role"'],
    [{ role: "card" }, 'has no "costs"'],
    [{ basedOn: "avr" }, "on a profile only"],
    [withCost({}), 'give either "time" or "counts"'],
    [withCost({ time: "-1 s" }), "is negative"],
    [withCost({ counts: { toString: 1 } }), "not among its operations"],
    [withCost({ time: "1 s", target: "gpl" }), 'There is no target "gpl"'],
    [withCost({ time: "1 s", phase: "sign" }), 'has no phase "sign"'],
  ])("%j is refused", (device, message) => {
    expect(() => resolveDevice(device)).toThrow(message);
  });
});

describe("vehicles", () => {
  const link = resolveLink("802.11p");

  test("the loads follow from one frame's air time and one verification", () => {
    const result = modelVehicles(measured["ecc-daa"], {
      link,
      senders: 100,
      payloadBytes: 200,
      device: resolveDevice("tpm-33mhz"),
    });
    const airMs = ((326 + 200 + 88) * 8) / 6000 + 0.158;
    expect(result).toMatchObject({ signatureBytes: 326, certificateBytes: 0, verdict: "misses" });
    expect(result.channel.load).toBeCloseTo(airMs, 9); // a thousand messages a second
    expect(result.verifier.load).toBeCloseTo(partOf(ask("ecc-daa", "spi", 1), "verifier").ms, 9);
    expect(result.signer.load).toBeGreaterThan(10 * 3.34);
    expect(modelVehicles(measured["ecc-daa"], { link, senders: 1, messagesPerSecond: 0.01 }).verdict).toBe("fits");
  });

  test("the loads are of signing and verifying, whichever phases were measured", () => {
    const loadsOf = (use) => modelVehicles({ ...measured["ecc-daa"], use }, { link, senders: 100 });
    expect(loadsOf(["join"])).toEqual(loadsOf(["sign", "verify"]));
  });

  test("a certificate is sent and checked once in its period", async () => {
    const [measurement] = await measureFit("v-ldaa/toy", { seconds: 0.02 });
    const [often, seldom] = [1000, 10_000].map((certificateEveryMs) =>
      modelVehicles(measurement, { link, senders: 10, certificateEveryMs }),
    );
    expect(often.certificateBytes).toBeGreaterThan(2 * often.signatureBytes);
    expect(often.channel.perCertificateMs).toBeGreaterThan((often.certificateBytes * 8) / 6000);
    for (const name of ["channel", "verifier"]) {
      expect(often[name].load - seldom[name].load).toBeCloseTo((10 * 0.9 * often[name].perCertificateMs) / 1000, 9);
    }
  });

  test("the revocation list reaches the verifier", async () => {
    const { results } = await fitVehicles("daa-opt", { senders: "5", revoked: 50, seconds: 0.01, device: "tpm2" });
    expect(results[0]).toMatchObject({ settings: { revoked: 50 }, signer: { origin: "modelled" } });
  });
});

test.each(
  [
    [fit, "glp", { link: "contact" }, "needs a budget"],
    [fit, "glp", { budget: "1s" }, "needs a link"],
    [fit, "glp", { link: "contact", budget: 500 }, "has no unit"],
    [fit, "glp", { link: "contact", budget: "1s", budgte: 1 }, 'Did you mean "budget"'],
    [fit, "glp", { link: "contact", budget: "1s", phases: ["sign"] }, 'has no phase "sign"'],
    [fit, "glp", { link: "contact", budget: "1s", device: "tpm2" }, "is a tpm, and there is none in glp/paper"],
    [fit, "glp", { link: "contact", budget: "1s", device: "java-card", clock: "1MHz" }, "is not known"],
    [fit, "primitive/ntt-256", { link: "contact", budget: "1s" }, "building block"],
    [fitVehicles, "ecc-daa", { senders: 0 }, "senders must be a whole number"],
    [fitVehicles, "ecc-daa", { senders: 5, phases: ["sign"] }, "phases cannot be chosen"],
    [fitVehicles, "ecc-daa", { senders: 5, link: "spi" }, "cannot share"],
    [fitVehicles, "ecc-daa", { senders: 5, link: "ble" }, "cannot share"],
    [fitVehicles, "ecc-daa", { senders: 5, link: "can-fd" }, "cannot share"],
    [fit, "ecdaa", { link: "spi", budget: "1s", basename: 7 }, "basename"],
    [fit, "ecdaa", { link: "spi", budget: "1s", device: "tpm2", ram: "4 KiB" }, "is no emulated chip"],
    [fit, "glp", { link: "spi", budget: "1s", device: "avr", ram: "17 KiB" }, "at most its own 16,384 B"],
    [fit, "glp", { link: "spi", budget: "1s", device: "avr", ram: "0 KiB" }, "is zero"],
    [fitVehicles, "glp", { senders: 5, seconds: 0.01 }, "is interactive"],
  ].map(([call, ...rest]) => [...rest, call]),
)("%s with %j is refused", async (name, options, message, call) => {
  await expect(call(name, options)).rejects.toMatchObject({
    code: "BAD_ARGUMENT",
    message: expect.stringContaining(message),
  });
});

test("a profile cannot give inherited times another clock", () => {
  expect(() => resolveDevice({ basedOn: "xmega", clock: "8 MHz" })).toThrow("hold for 32 MHz");
  expect(resolveDevice({ basedOn: "xmega", clock: "32 MHz" }).clockHz).toBe(32e6);
});
