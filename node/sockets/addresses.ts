import { networkInterfaces } from "node:os";
import { messageOf } from "../../common/errors.js";

const ANY_ADDRESS = ["0.0.0.0", "::"];

/** Docker's and virtual machines' bridges lead to no phone. */
const VIRTUAL = /^(docker|br-|veth|virbr|vmnet|vboxnet|vEthernet|utun|tun)/i;

export const LOOPBACK = "127.0.0.1";

const PROBLEMS: Record<string, string> = {
  EACCES: "the system does not allow that. A port above 1023 needs no privilege",
  EADDRINUSE: "the port is in use. Choose another",
  EADDRNOTAVAIL: "that address is not one of this machine's",
  ECONNREFUSED: "nothing listens there",
  ENOTFOUND: "there is no such host",
};

export function explainSocketError(error: unknown): string {
  return PROBLEMS[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
}

export const joinAddress = (host = "", port = 0): string => `${host.includes(":") ? `[${host}]` : host}:${port}`;

export const urlOf = (host: string, port: number): string => `http://${joinAddress(host, port)}/`;

export const isLoopback = (host: string): boolean => /^(localhost|127\.[\d.]+|::1)$/i.test(host);

/** Gives the URLs of a server that listens on `host`: one for this machine, and those for others, the likeliest first. */
export function reachAt(
  host: string,
  port: number,
  interfaces = networkInterfaces(),
): { url: string; networkUrls: string[] } {
  if (!ANY_ADDRESS.includes(host))
    return { url: urlOf(host, port), networkUrls: isLoopback(host) ? [] : [urlOf(host, port)] };
  const cards = Object.entries(interfaces).sort(
    ([one], [other]) => Number(VIRTUAL.test(one)) - Number(VIRTUAL.test(other)),
  );
  const addresses = cards
    .flatMap(([, own = []]) => own)
    .filter(({ family, internal }) => family === "IPv4" && !internal);
  return { url: urlOf(LOOPBACK, port), networkUrls: addresses.map(({ address }) => urlOf(address, port)) };
}
