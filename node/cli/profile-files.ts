// --link and --device take a preset's name or the path of a file.
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { AttestlabError, messageOf } from "../../common/errors.js";
import type { FileKind } from "../../common/user-file.js";
import { DEVICE_FILE, type Device } from "../../sizing/devices/device.js";
import { DEVICES, resolveDevice } from "../../sizing/devices/presets.js";
import { LINK_FILE, type Link } from "../../sizing/links/link.js";
import { LINKS, resolveLink } from "../../sizing/links/presets.js";
import { readUserFile } from "../user-files.js";

const LONGEST_NAME = 60;

/** A preset wins over a file of the same name. The slash in a rate such as 1Mbit/s makes no path. */
function isPath(text: string, presets: readonly { name: string }[]): boolean {
  if (presets.some(({ name }) => name === text.trim().toLowerCase())) return false;
  return text === "-" || existsSync(text) || /\.json$/i.test(text) || /[\\/](?!s(ec)?\s*$)/i.test(text);
}

async function fromFile<Content extends { name?: string | undefined }, Result>(
  kind: FileKind<Content>,
  path: string,
  signal: AbortSignal,
  resolve: (content: Content) => Result,
): Promise<Result> {
  const content = await readUserFile(kind, path, signal);
  try {
    return resolve({ name: basename(path).slice(0, LONGEST_NAME), ...content });
  } catch (cause) {
    throw new AttestlabError("BAD_FILE", `Cannot use the ${kind.noun} "${path}". ${messageOf(cause)}`, { cause });
  }
}

export async function linkFrom(text: string, signal: AbortSignal): Promise<Link> {
  return isPath(text, LINKS) ? fromFile(LINK_FILE, text, signal, resolveLink) : resolveLink(text);
}

export async function deviceFrom(text: string, signal: AbortSignal): Promise<Device> {
  return isPath(text, DEVICES) ? fromFile(DEVICE_FILE, text, signal, resolveDevice) : resolveDevice(text);
}
