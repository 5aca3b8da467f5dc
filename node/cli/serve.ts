import type { Command } from "commander";
import { DEFAULT_PORT, serveSite } from "../server.js";
import { parsePort } from "./shared-options.js";

interface ServeFlags {
  port?: number;
  host: string;
  json?: boolean;
}

export function addServeCommand(program: Command, signal: AbortSignal): void {
  program
    .command("serve")
    .description("serve the web app")
    .option("--port <n>", `the port (default: ${DEFAULT_PORT}, or a free one if that is taken)`, parsePort)
    .option("--host <address>", "the address to listen on; 0.0.0.0 opens it to your network", "127.0.0.1")
    .option("--json", "print the address as one line of JSON")
    .action(async ({ host, port, json }: ServeFlags) => {
      const { server, url } = await serveSite(host, port);
      signal.addEventListener("abort", () => server.close().closeAllConnections());
      console.log(json ? JSON.stringify({ url }) : `attestlab is at ${url}\nCtrl-C stops it.`);
    });
}
