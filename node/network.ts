import { networkInterfaces } from "node:os";
import { urlOf } from "./server.js";

const ANY_ADDRESS = ["0.0.0.0", "::"];

/** Docker's and virtual machines' bridges lead to no phone. */
const VIRTUAL = /^(docker|br-|veth|virbr|vmnet|vboxnet|vEthernet|utun|tun)/i;

export const isLoopback = (host: string): boolean => /^(localhost|127\.[\d.]+|::1)$/i.test(host);

/** Where a server that listens on `host` is opened: on this machine, and by others, the likeliest first. */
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
  return { url: urlOf("127.0.0.1", port), networkUrls: addresses.map(({ address }) => urlOf(address, port)) };
}
