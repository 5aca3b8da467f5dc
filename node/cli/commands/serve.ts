import { once } from "node:events";
import type { AddressInfo } from "node:net";
import type { Command } from "commander";
import { formatBytes, plural } from "../../../common/format.js";
import { exportSite } from "../../export-site.js";
import { isLoopback, LOOPBACK, reachAt } from "../../sockets/addresses.js";
import { DEFAULT_PORT, serveSite } from "../../sockets/site-server.js";
import { addPluginFlag, filesForPage, type PluginFlags } from "../custom-flags.js";
import { parsePort } from "../parsers.js";
import { colours, printable, printOutcome, say } from "../terminal.js";

interface ServeFlags extends PluginFlags {
  port?: number;
  /** Commander gives true for --host with no address. */
  host?: string | true;
  json?: boolean;
}

/** Blocks are the light modules, so the colours are fixed against a light terminal. */
async function qrCode(url: string): Promise<string> {
  const { renderUnicodeCompact } = await import("uqr");
  const lines = renderUnicodeCompact(url, { border: 3 }).split("\n");
  return lines.map((line) => colours.bgBlack(colours.whiteBright(line))).join("\n");
}

async function describeReach(host: string, { url, networkUrls }: ReturnType<typeof reachAt>): Promise<string[]> {
  const [first, ...others] = networkUrls;
  if (first === undefined) {
    const reason = isLoopback(host) ? "--host with no address opens it to your network" : "it is on no network";
    return [`Only this machine can open it: ${reason}.`, await qrCode(url)];
  }
  const alternatives = others.length > 0 ? ` (or ${others.join(", ")})` : "";
  return [`On your network it is at ${colours.bold(first)}${alternatives}`, await qrCode(first)];
}

export function addServeCommand(program: Command, signal: AbortSignal): void {
  addPluginFlag(program.command("serve"))
    .description("serve the web app")
    .option("--port <n>", `the port (default: ${DEFAULT_PORT}, or a free one if that is taken)`, parsePort)
    .option("--host [address]", "open it to your network, or listen on one address, and print a QR code")
    .option("--json", "print the addresses as one line of JSON")
    .action(async (flags: ServeFlags) => {
      const host = flags.host === true ? "0.0.0.0" : flags.host || LOOPBACK;
      const { server } = await serveSite(host, flags.port, await filesForPage(flags));
      const reach = reachAt(host, (server.address() as AddressInfo).port);
      const forOthers = flags.json || flags.host === undefined ? [] : await describeReach(host, reach);
      const lines = [`attestlab is at ${reach.url}`, ...forOthers, "Ctrl-C stops it."];
      if (flags.json) console.log(JSON.stringify(reach));
      else say(lines.join("\n"));
      if (!signal.aborted) await once(signal, "abort");
      server.close().closeAllConnections();
    });

  addPluginFlag(program.command("export-site"))
    .description("write the web app as static files, which work under any path of any web server")
    .argument("<dir>", "the folder, which is made if it is missing")
    .option("--json", "print JSON")
    .action(async (folder: string, flags: PluginFlags & { json?: boolean }) => {
      const { files, bytes } = exportSite(folder, await filesForPage(flags));
      const written = `${plural(files, "file")}, ${formatBytes(bytes)}, to ${printable(folder)}`;
      printOutcome(flags, { folder, files, bytes }, `Wrote ${written}. Put them on any web server.`);
    });
}
