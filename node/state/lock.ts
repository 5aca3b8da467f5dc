// Keeps a second process from a file. Node has no flock, so each claimant leaves its name in the folder FILE.lock and
// then looks for others. Of two that race, at least one sees the other. A dead claimant's name is simply removed.
import { randomBytes, randomInt } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AttestlabError } from "../../common/errors.js";
import { removeFile } from "../files.js";
import { onceFree } from "../windows.js";
import { holdPort, isPortFree } from "./sign-of-life.js";

const ATTEMPTS = 4;
const LONGEST_PAUSE_MS = 40;

/** These fields of /proc/PID/stat are counted from the one after the program's name. */
const STAT = { state: 0, startTime: 19 };

const UNKNOWN_START = "0";

/** On Linux this tells a process from a later one with its id. A process that is gone has none. */
function startTimeOf(pid: number): string | undefined {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EPERM") return undefined;
  }
  try {
    const stat = fs.readFileSync(`/proc/${pid}/stat`, "latin1");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return fields[STAT.state] === "Z" ? undefined : (fields[STAT.startTime] ?? UNKNOWN_START);
  } catch {
    return UNKNOWN_START;
  }
}

/**
 * Where /proc is missing, or hides other users' processes, a claim holds the number of a port that its claimant keeps.
 * A claim without a number counts as alive.
 */
async function hasLeftItsPort(claim: string): Promise<boolean> {
  const port = Number(await fs.promises.readFile(claim, "latin1").catch(() => ""));
  return port > 0 && isPortFree(port);
}

async function liveHolder(folder: string, own: string): Promise<number | undefined> {
  for (const name of fs.readdirSync(folder)) {
    const [, pid, claimedStart] = /^([1-9]\d{0,8})-(\d+)-[0-9a-f]+$/.exec(name) ?? [];
    if (name === own || pid === undefined) continue;
    const [claim, start] = [join(folder, name), startTimeOf(Number(pid))];
    const isInDoubt = start !== undefined && [start, claimedStart].includes(UNKNOWN_START);
    if (isInDoubt ? !(await hasLeftItsPort(claim)) : start === claimedStart) return Number(pid);
    removeFile(claim);
  }
  return undefined;
}

function ignoring(codes: string[], work: () => void): boolean {
  try {
    onceFree(work);
    return true;
  } catch (error) {
    if (codes.includes((error as NodeJS.ErrnoException).code ?? "")) return false;
    throw error;
  }
}

/** Returns the function that unlocks. `name` is the path as the user gave it. */
export async function lockFile(path: string, name: string): Promise<() => void> {
  const folder = `${path}.lock`;
  const own = `${process.pid}-${startTimeOf(process.pid)}-${randomBytes(6).toString("hex")}`;
  const sign = fs.existsSync("/proc/1/stat") ? undefined : await holdPort();
  const withdraw = (): void => {
    removeFile(join(folder, own));
    ignoring(["ENOTEMPTY", "EEXIST", "ENOENT"], () => fs.rmdirSync(folder));
  };
  const unlock = (): void => {
    sign?.release();
    withdraw();
  };
  let holder: number | undefined;
  try {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      ignoring(["EEXIST"], () => fs.mkdirSync(folder, 0o700));
      // Someone who unlocks may take the empty folder away just now.
      if (!ignoring(["ENOENT"], () => fs.writeFileSync(join(folder, own), String(sign?.port ?? "")))) continue;
      holder = await liveHolder(folder, own);
      if (holder === undefined) return unlock;
      withdraw();
      await sleep(randomInt(LONGEST_PAUSE_MS));
    }
    throw new AttestlabError("LOCKED", `The state file "${name}" is in use by process ${holder ?? "of another user"}.`);
  } catch (error) {
    unlock();
    throw error;
  }
}
