// Where a TPM is: a path, or a TCTI string as tpm2-tools takes it.
import { refuseArgument } from "../../common/errors.js";

export type TpmAddress =
  | { kind: "private" }
  | { kind: "path"; path: string }
  /** The simulator of Microsoft and IBM puts a frame around each command. */
  | { kind: "tcp"; host: string; port: number; isFramed: boolean };

const DEFAULT_PORT = 2321;
const DEFAULT_DEVICE = "/dev/tpmrm0";
const TCTI = /^(?:libtss2-tcti-)?(swtpm|mssim|device|tabrmd|cmd|libtpms|pcap|tbs)(?:\.so[.\d]*)?(?::(.*))?$/s;

function socketAddress(name: string, configuration: string): TpmAddress {
  const settings = new Map<string, string>();
  for (const item of configuration.split(",").filter((each) => each.trim() !== "")) {
    const [, key, value] = /^\s*(host|port|path)\s*=\s*(\S.*?)\s*$/.exec(item) ?? [];
    if (!key || !value)
      refuseArgument(`"${name}:" takes host=, port= or path=, as in ${name}:port=2321, and not "${item}".`);
    settings.set(key, value);
  }
  const path = settings.get("path");
  if (path !== undefined && name === "swtpm") return { kind: "path", path };
  if (path !== undefined) refuseArgument(`"${name}:" takes a host and a port, and no path.`);
  const port = settings.get("port") ?? String(DEFAULT_PORT);
  if (!/^\d+$/.test(port) || Number(port) < 1 || Number(port) > 65535) {
    refuseArgument(`The TPM's port must be from 1 to 65535, but got "${port}".`);
  }
  return { kind: "tcp", host: settings.get("host") ?? "localhost", port: Number(port), isFramed: name === "mssim" };
}

export function parseTpmAddress(where: unknown): TpmAddress {
  if (typeof where !== "string" || where === "") {
    refuseArgument('The TPM must be "swtpm", the path of a socket or a device, or a TCTI such as "swtpm:port=2321".');
  }
  if (where === "swtpm") return { kind: "private" };
  const [, name, configuration = ""] = TCTI.exec(where) ?? [];
  if (name === undefined) return { kind: "path", path: where };
  if (name === "device") return { kind: "path", path: configuration || DEFAULT_DEVICE };
  if (name === "swtpm" || name === "mssim") return socketAddress(name, configuration);
  return refuseArgument(
    `The TCTI "${name}" is not supported. Give device:${DEFAULT_DEVICE}, swtpm: or mssim: in its place.`,
  );
}
