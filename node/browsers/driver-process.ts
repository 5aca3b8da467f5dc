// A WebDriver server of our own, on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { browserFailure, lastWords, START_TIMEOUT_MS, type Launching } from "./driven.js";
import { send, type Endpoint } from "./webdriver.js";

const POLL_MS = 100;
const GENTLE_END_MS = 5000;
const KEPT_CHARACTERS = 4096;

export interface DriverProcess {
  endpoint: Endpoint;
  /** Gives the end of what the driver and its browser have printed. */
  lastWords(): string;
  stop(): Promise<void>;
}

async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** The driver gets its own process group and folder, so that its display and browser end with it and leave nothing. */
export async function startDriver(
  title: string,
  commandFor: (port: number) => string[],
  { signal, timeoutMs = START_TIMEOUT_MS }: Launching = {},
): Promise<DriverProcess> {
  const port = await freePort();
  const [program = "", ...args] = commandFor(port);
  const folder = mkdtempSync(join(tmpdir(), "attestlab-"));
  const env = { ...process.env, TMPDIR: folder, XDG_CACHE_HOME: folder, XDG_DATA_HOME: folder };
  const child = spawn(program, args, { detached: true, env, stdio: ["ignore", "pipe", "pipe"] });

  let output = "";
  let hasEnded = false;
  const keep = (text: string): void => void (output = (output + text).slice(-KEPT_CHARACTERS));
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", keep);
  const ended = new Promise((resolve) => {
    child.on("close", resolve).on("error", (error) => resolve(keep(error.message)));
  }).then(() => (hasEnded = true));

  function signalGroup(name: NodeJS.Signals): void {
    try {
      if (child.pid !== undefined && !hasEnded) process.kill(-child.pid, name);
    } catch {
      // It has ended already.
    }
  }
  function discard(): void {
    signalGroup("SIGTERM");
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
  async function stop(): Promise<void> {
    signalGroup("SIGTERM");
    await Promise.race([ended, sleep(GENTLE_END_MS, undefined, { ref: false })]);
    signalGroup("SIGKILL");
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
    process.off("exit", discard);
    discard();
  }
  process.on("exit", discard);

  const endpoint = { url: `http://127.0.0.1:${port}` };
  const answers = (): Promise<boolean> =>
    send(endpoint, { method: "GET", path: "/status", timeoutMs: GENTLE_END_MS }).then(Boolean, () => false);
  const deadline = performance.now() + timeoutMs;
  while (!(await answers())) {
    if (hasEnded || signal?.aborted || performance.now() > deadline) {
      await stop();
      throw browserFailure(`${title} did not start: ${lastWords(output) || "it gave no reason"}.`);
    }
    await sleep(POLL_MS);
  }
  return { endpoint, lastWords: () => lastWords(output), stop };
}
