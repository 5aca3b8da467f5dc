// A file of expected values is what tpm2_pcrread prints: a bank's name, and a line for each register.
import { viewBytesOrText, type BytesOrText } from "../../../common/bytes.js";
import { AttestlabError, messageOf } from "../../../common/errors.js";
import { checkFileSize, decodeText, LIKELY_UTF_16 } from "../../../common/user-file.js";
import { readPcrValues, REGISTERS } from "./pcrs.js";

export const PCR_FILE = { noun: "file of expected values", limitBytes: 64 * 1024 };

function valuesIn(text: string): Record<number, string> {
  if (text.includes("\0")) throw new Error(LIKELY_UTF_16);
  const values: Record<number, string> = {};
  let bank = "sha256";
  for (const [at, line] of text.split(/\r\n?|\n/).entries()) {
    const content = line.replace(/#.*/, "").trim();
    const heading = /^(s(?:ha|m3)[\w-]*)\s*:$/i.exec(content)?.[1];
    const [, register, value] = /^(\d+)\s*[:=]\s*(\w+)$/.exec(content) ?? [];
    if (heading !== undefined) bank = heading.toLowerCase().replace("-", "");
    else if (content === "") continue;
    else if (value === undefined)
      throw new Error(`line ${at + 1} is not like "7 : 0x3D45…", as tpm2_pcrread prints it`);
    else if (bank !== "sha256") continue;
    else if (Number(register) >= REGISTERS) throw new Error(`line ${at + 1} has a register above ${REGISTERS - 1}`);
    else if (Number(register) in values) throw new Error(`it has register ${Number(register)} twice`);
    else values[Number(register)] = value;
  }
  if (Object.keys(values).length === 0) throw new Error("it has no register of the bank sha256");
  return readPcrValues(values);
}

/** Gives the values of the bank sha256 in hex, and skips other banks. It throws BAD_FILE, naming the file and the cause. */
export function parsePcrValues(content: BytesOrText, name = "values"): Record<number, string> {
  const bytes = viewBytesOrText(content, `The ${PCR_FILE.noun}`);
  checkFileSize(PCR_FILE, name, bytes.length);
  try {
    return valuesIn(decodeText(bytes));
  } catch (cause) {
    const reason = messageOf(cause)
      .replace(/^./, (first) => first.toLowerCase())
      .replace(/\.?$/, ".");
    throw new AttestlabError("BAD_FILE", `Cannot read the ${PCR_FILE.noun} "${name}": ${reason}`, { cause });
  }
}

export function formatPcrValues(values: Record<number, string>): string {
  const lines = Object.entries(values).map(
    ([register, value]) => `  ${register.padEnd(2)}: 0x${value.toUpperCase()}\n`,
  );
  return `sha256:\n${lines.join("")}`;
}
