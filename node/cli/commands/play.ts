import { InvalidArgumentError, Option, type Command } from "commander";
import { SHEET_FORMATS } from "../../../common/sheet/sheet.js";
import { DEFAULT_MESSAGE } from "../../../schemes/shared/local-inputs.js";
import type { Address } from "../../sockets/connections.js";
import { addPluginFiles, addPluginFlag } from "../custom-flags.js";
import { parsePort, secondsUpTo } from "../parsers.js";
import { addNames, addPartyFlags } from "../party-flags.js";
import { refuseBothBasenames } from "../shared-options.js";
import { addOutputFlags } from "../sheet-output.js";
import type { SideFlags } from "./play-run.js";

const LONGEST_TIMEOUT_SECONDS = 86_400;

function parseAddress(text: string): Address {
  const typed = text.trim();
  if (/^wss?:\/\//i.test(typed) && URL.canParse(typed)) return { url: typed };
  const [, bracketed, named, port] = /^(?:(?:\[([^\]]+)\]|([^\s:/]*)):)?(\d{1,5})$/.exec(typed) ?? [];
  if (!(Number(port) >= 1 && Number(port) <= 65535)) {
    throw new InvalidArgumentError("Give PORT, HOST:PORT or ws://HOST:PORT, with a port from 1 to 65535.");
  }
  return { host: (bracketed ?? named) || "127.0.0.1", port: Number(port) };
}

function addOrigin(text: string, earlier: string[] = []): string[] {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) {
    throw new InvalidArgumentError("Give a page's origin, such as http://localhost:5173.");
  }
  return [...earlier, new URL(text).origin];
}

export function addPlayCommand(program: Command, signal: AbortSignal): void {
  const ofListener = (flags: string, description: string): Option =>
    new Option(flags, description).conflicts("connect");
  const command = program.command("play").description("play one side of a run, against another process");
  addOutputFlags(command, SHEET_FORMATS, { json: "print JSON; with --serve, a line for each run" });
  addPluginFlag(addPartyFlags(refuseBothBasenames(command)))
    .addOption(ofListener("--listen <port>", "wait for the other side; 0 takes any free port").argParser(parsePort))
    .option("--connect <address>", "go to the other side, at PORT, HOST:PORT or ws://HOST:PORT", parseAddress)
    .option("--phase <names>", "play only these phases, with commas", addNames)
    .option("--state <file>", "keep this side's keys, credentials and lists here")
    .addOption(ofListener("--serve", "as an issuer, a verifier or a reader, take many clients until stopped"))
    .option("--max-pending <n>", "with --serve, the most runs open at once (default: 128)")
    .option("--admit-anyone", "admit every TPM or card that offers its key")
    .addOption(ofListener("--host <address>", "listen here in place of loopback; nothing is encrypted"))
    .addOption(ofListener("--websocket", "listen for WebSockets in place of plain TCP"))
    .option("--origin <url>", "with --websocket, let pages from here connect; may be repeated", addOrigin)
    .option(
      "--timeout <seconds>",
      "the longest wait for each message (default: 30)",
      secondsUpTo(LONGEST_TIMEOUT_SECONDS),
    )
    .option("--message <text>", `what to sign, the same on both sides (default: "${DEFAULT_MESSAGE}")`)
    .option("--basename <text>", "signatures under it can be linked; the same on both sides (default: none)")
    .option("--no-basename", "go without one, even if the verifier lists an order")
    .addOption(new Option("--attestation <file>", 'keep the signature for "attestlab link"').conflicts("serve"))
    .option("--no-simd", "use the scalar build")
    .action(async (name: string, flags: SideFlags) => {
      await addPluginFiles(flags);
      const { playCommand } = await import("./play-run.js");
      await playCommand(name, flags, signal);
    });
}
