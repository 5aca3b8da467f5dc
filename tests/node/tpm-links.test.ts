/** @module-tag full */
// The ways to reach a TPM: tpm2-tools' strings, a device that blocks, a password, and a TPM in lockout.
import { spawn } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { run } from "attestlab";
import { withRealTpm } from "attestlab/real-tpm";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { parseTpmAddress } from "../../dist/node/tpm/address.js";
import { socketLink } from "../../dist/node/tpm/link.js";
import { startCli } from "../support/child.ts";
import { HAS_TPM_TOOLS, startWorkshop } from "../support/genuine-tpm.ts";
import { listenOnLoopback } from "../support/sides.ts";
import { CODES, withSocket } from "../support/tpm-sockets.ts";

const runOn = (where, target = "ecdaa", options = {}) =>
  withRealTpm(where, (standIn) => run(target, { standIn }), options);

test.each([
  ["swtpm:", { kind: "tcp", host: "localhost", port: 2321, isFramed: false }],
  ["mssim", { kind: "tcp", host: "localhost", port: 2321, isFramed: true }],
  ["libtss2-tcti-swtpm.so.0:host=::1,port=9", { kind: "tcp", host: "::1", port: 9, isFramed: false }],
  ["device", { kind: "path", path: "/dev/tpmrm0" }],
  ["device:/dev/tpm1", { kind: "path", path: "/dev/tpm1" }],
  ["./device", { kind: "path", path: "./device" }],
])("%s is read as tpm2-tools reads it", (text, address) => expect(parseTpmAddress(text)).toEqual(address));

test.each([
  ["tabrmd:bus_type=system", /"tabrmd" is not supported/],
  ["cmd:rm x", /"cmd" is not supported/],
  ["swtpm:2321", /takes host=, port= or path=/],
  ["swtpm:port=70000", /from 1 to 65535/],
])("%s is refused with a remedy", (text, words) => expect(() => parseTpmAddress(text)).toThrow(words));

describe.runIf(HAS_TPM_TOOLS)("with swtpm", () => {
  let workshop, chip;
  beforeAll(async () => (chip = await (workshop = startWorkshop()).makeTpm("chip")));
  afterAll(() => workshop.close());

  async function started(path, program, args, options = {}) {
    const child = spawn(program, args, { stdio: "ignore", ...options });
    onTestFinished(() => void child.kill("SIGKILL"));
    await vi.waitUntil(() => existsSync(path), { timeout: 60_000 });
    return path;
  }

  /** A terminal is a character device whose reads block, as those of Linux's TPM driver do. */
  const deviceBefore = (socket, name) =>
    started(workshop.path(name), "socat", [`PTY,link=${workshop.path(name)},rawer`, `UNIX-CONNECT:"${socket}"`]);

  test.each(["swtpm", "mssim"])("%s:port= reaches it over TCP", async (name) => {
    const port = await listenOnLoopback((socket) => {
      const upstream = connect(chip.socket);
      socket
        .on("close", () => upstream.destroy())
        .pipe(upstream)
        .pipe(socket);
    });
    expect((await runOn(`${name}:host=127.0.0.1,port=${port}`)).accepted).toBe(true);
  });

  test("swtpm's control socket is named as the wrong one", async () => {
    mkdirSync(workshop.path("controlled"));
    const flags = "socket --tpm2 --tpmstate dir=. --ctrl type=unixio,path=ctrl".split(" ");
    const control = await started(workshop.path("controlled/ctrl"), "swtpm", flags, {
      cwd: workshop.path("controlled"),
    });
    await expect(runOn(control)).rejects.toThrow(/control channel\. Give the socket or the port of --server/);
  });

  test("a device works, and the resource manager's share is in the label", async () => {
    const { accepted, standIn } = await runOn(`device:${await deviceBefore(chip.socket, "tpmrm0")}`);
    expect([accepted, standIn.label]).toEqual([true, expect.stringContaining("adds a load, a save and a flush")]);
  });

  test("a device that blocks is given up at the time limit, and at Ctrl-C", async () => {
    let onSilence = () => undefined;
    const silentAtCommit = async (command, code) =>
      code === CODES.commit
        ? onSilence()
        : (await socketLink(chip.socket).exchange(command, AbortSignal.timeout(60_000))).response;
    await withSocket(silentAtCommit, async (socket) => {
      await expect(runOn(await deviceBefore(socket, "slow"), "ecdaa", { patienceMs: 3000 })).rejects.toThrow(
        /no response to TPM2_Commit within 3 s/,
      );
      const { child, ended } = startCli(["run", "ecdaa", "--tpm", await deviceBefore(socket, "stuck")]);
      onSilence = () => void child.kill("SIGINT");
      expect(await ended).toMatchObject({ status: 130 });
    });
    await chip.reboot();
  });

  test("a hierarchy's password comes from an option, the environment or a file", async () => {
    const guarded = await workshop.makeTpm("guarded", "maker");
    for (const hierarchy of ["e", "o"]) guarded.tool("changeauth", "-c", hierarchy, "pässword");
    await expect(runOn(guarded.socket)).rejects.toThrow(/endorsement hierarchy has a password/);
    await expect(runOn(guarded.socket, "daa-opt", { password: "other" })).rejects.toThrow(
      /owner hierarchy has another password/,
    );
    expect((await runOn(guarded.socket, "daa-opt", { password: "hex:70c3a47373776f7264" })).accepted).toBe(true);

    writeFileSync(workshop.path("roots.pem"), guarded.roots);
    writeFileSync(workshop.path("password"), "\uFEFFpässword\r\n");
    const args = ["run", "ecdaa", "--tpm", guarded.socket, "--roots", workshop.path("roots.pem")];
    expect(await startCli([...args, "--tpm-password-file", workshop.path("password")]).ended).toMatchObject({
      status: 0,
    });
    expect(await startCli(args, { env: { ...process.env, ATTESTLAB_TPM_PASSWORD: "pässword" } }).ended).toMatchObject({
      status: 0,
    });
  });

  test.each(["ecdaa", "daa-opt"])("%s works while the TPM is locked out", async (scheme) => {
    const locked = await workshop.makeTpm(scheme);
    locked.tool("dictionarylockout", "--setup-parameters", "--max-tries", "1", "-t", "1000", "-l", "1000");
    locked.tool("createprimary", "-G", "ecc", "-p", "right");
    expect(() => locked.tool("create", "-C", "0x80000000", "-P", "wrong")).toThrow();
    for (const kind of ["-t", "-l"]) locked.tool("flushcontext", kind);
    expect(`${locked.tool("getcap", "properties-variable")}`).toMatch(/inLockout: +1/);
    expect((await runOn(locked.socket, scheme)).accepted).toBe(true);
  });
});
