// A private swtpm, with its state and its socket in a temporary folder.
import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { createConnection } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../common/errors.js";
import { tpmFailure } from "./failure.js";

const SOCKET = "socket";
const POLL_MS = 10;

/** swtpm runs inside the folder, since its options could not quote a comma in a path. */
const ARGUMENTS = `socket --tpm2 --tpmstate dir=. --server type=unixio,path=${SOCKET} --flags not-need-init,startup-clear`;

const MISSING = 'swtpm is not installed, or not on the PATH. On Debian, "apt-get install swtpm" provides it.';

function isListening(path: string): Promise<boolean> {
  return new Promise((resolve) => {
    const probe = createConnection({ path }, () => probe.end(() => resolve(true)));
    probe.on("error", () => resolve(false));
  });
}

function makeFolder(): string {
  try {
    return mkdtempSync(join(tmpdir(), "attestlab-tpm-"));
  } catch (cause) {
    throw tpmFailure(`Cannot make a temporary folder for swtpm: ${messageOf(cause)}.`, cause);
  }
}

export class Swtpm {
  readonly #folder = makeFolder();
  readonly socket = join(this.#folder, SOCKET);
  readonly #process = spawn("swtpm", ARGUMENTS.split(" "), { cwd: this.#folder, stdio: ["ignore", "ignore", "pipe"] });
  readonly #ended: Promise<void>;
  #endedBecause: string | undefined;
  #complaints = "";

  readonly #discard = (): void => {
    this.#kill();
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  };

  constructor() {
    process.on("exit", this.#discard);
    this.#process.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.#complaints = (this.#complaints + text).slice(-500);
    });
    this.#ended = new Promise<string>((resolve) => {
      this.#process.on("error", (error: NodeJS.ErrnoException) => {
        resolve(error.code === "ENOENT" ? MISSING : `Cannot start swtpm: ${error.message}.`);
      });
      this.#process.on("close", (status, signal) => {
        resolve(`swtpm ended at its start, with ${signal ?? `status ${status}`}. ${this.#complaints}`.trim());
      });
    }).then((reason) => void (this.#endedBecause = reason));
  }

  async waitUntilReady(patienceMs: number, signal: AbortSignal | undefined): Promise<void> {
    const deadline = performance.now() + patienceMs;
    while (!(existsSync(this.socket) && (await isListening(this.socket)))) {
      if (this.#endedBecause !== undefined) throw tpmFailure(this.#endedBecause);
      if (performance.now() > deadline) throw tpmFailure(`swtpm opened no socket within ${patienceMs / 1000} s.`);
      if (signal?.aborted) return;
      await sleep(POLL_MS);
    }
  }

  /** The TPM's state is thrown away, so nothing needs a gentle shutdown. A process that never started has no id. */
  #kill(): void {
    if (this.#process.pid !== undefined) this.#process.kill("SIGKILL");
  }

  async stop(): Promise<void> {
    this.#kill();
    this.#process.stderr.destroy();
    await this.#ended;
    this.#discard();
    process.off("exit", this.#discard);
  }
}
