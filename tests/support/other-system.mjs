// Loaded with --import, it makes Node behave as on a system that the JSON in OTHER_SYSTEM describes.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { basename } from "node:path";

/** `inUse` gives, for a file's name, how many tries find it open in another program. */
const { windows, inUse = {}, largeIds } = JSON.parse(process.env.OTHER_SYSTEM);
const real = { ...fs };
const UNSHARED = 0x1000_0000;

function fail(code) {
  throw Object.assign(new Error(code), { code });
}

const isInProc = (path) => String(path).startsWith("/proc/");
fs.existsSync = (path) => !isInProc(path) && real.existsSync(path);
fs.readFileSync = (path, ...rest) => (isInProc(path) ? fail("ENOENT") : real.readFileSync(path, ...rest));

if (windows) {
  Object.defineProperty(process, "platform", { value: "win32" });
  Atomics.wait = () => "timed-out";
  const isInUse = (path) => inUse[basename(path)]-- > 0;
  fs.renameSync = (from, to) => (isInUse(to) ? fail("EPERM") : real.renameSync(from, to));
  fs.openSync = (path, flags, mode) => {
    if (typeof flags !== "number") return real.openSync(path, flags, mode && 0o666);
    return flags & UNSHARED && isInUse(path) ? fail("EBUSY") : real.openSync(path, flags & ~UNSHARED);
  };
}

if (largeIds) {
  const ids = [];
  fs.statSync = (path, options) => {
    const stats = real.statSync(path, options);
    if (!stats) return stats;
    if (!ids.includes(Number(stats.ino))) ids.push(Number(stats.ino));
    const id = 2n ** 62n + BigInt(ids.indexOf(Number(stats.ino)));
    return Object.assign(stats, { ino: options?.bigint ? id : Number(id) });
  };
}

syncBuiltinESMExports();
