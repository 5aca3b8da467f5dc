// A real TPM 2.0 in a scheme's tpm role. The host's commands go to it unchanged, and so do its responses
// back. Steps, messages and fields have the names that the software TPM gives them.
import { roleError } from "../../common/errors.js";
import type { TpmCurve } from "../../schemes/shared/definition.js";
import type { Field, Reply } from "../../wasm/bindings/outcome.js";
import type { Player } from "../../workers/player.js";
import type { TpmConnection, LoadedKey } from "./connection.js";
import { isCommand, ResponseReader, type CommandName } from "./wire.js";

/** A layout gives each field's length in bytes, or how to find it. */
type Layout = Record<string, number | "sized" | "rest">;

const PASSED_ON: Record<string, { command: CommandName; layout: Layout }> = {
  commit: {
    command: "TPM2_Commit",
    layout: { parameterSize: 4, K: "sized", L: "sized", E: "sized", counter: 2, session: "rest" },
  },
  hash: { command: "TPM2_Hash", layout: { digest: "sized", ticket: "rest" } },
  sign: { command: "TPM2_Sign", layout: { parameterSize: 4, scheme: 4, nT: "sized", s: "sized", session: "rest" } },
};

function fieldsOf(reader: ResponseReader, layout: Layout): Field[] {
  for (const [name, length] of Object.entries(layout)) {
    if (length === "sized") reader.takeSized(name);
    else if (length === "rest") reader.takeRest(name);
    else reader.take(name, length);
  }
  return reader.fields;
}

function reply(name: string, bytes: Buffer, fields: Field[], spans: Reply["spans"]): Reply {
  return { outcome: { accepted: true, name, bytes: new Uint8Array(bytes), fields }, spans };
}

async function passOn(connection: TpmConnection, step: string, bytes: Buffer): Promise<Reply> {
  const passed = PASSED_ON[step];
  if (!passed) throw roleError("BAD_ARGUMENT", "a real TPM has no such step", { role: "tpm", step });
  const { command, layout } = passed;
  // A message that was tampered with must not reach someone's TPM as a different command.
  if (!isCommand(bytes, command)) return { outcome: { accepted: false, failedCheck: "tpm-code" }, spans: [] };
  const { response, ms } = await connection.send(command, bytes);
  const fields = fieldsOf(new ResponseReader(response, command), layout);
  return reply(`${step}-response`, response, fields, [{ name: command, ms }]);
}

function loadedKeyReply({ handle, point, ms }: LoadedKey): Reply {
  const bytes = Buffer.concat([handle, point]);
  const fields = [
    { name: "handle", end: handle.length },
    { name: "tpk", end: bytes.length },
  ];
  return reply("loaded-key", bytes, fields, [{ name: "Key Generation", ms }]);
}

export function realTpmPlayer(connection: TpmConnection, curve: TpmCurve): Player {
  let key: LoadedKey | undefined;
  return {
    async call(step, [input = new Uint8Array()]) {
      if (step === "generateKey") return loadedKeyReply((key = await connection.createKey(curve)));
      if (!key) throw roleError("OUT_OF_ORDER", "it has no key yet", { role: "tpm", step });
      if (step === "publicKey") return reply("tpm-key", key.point, [{ name: "tpk", end: key.point.length }], []);
      return passOn(connection, step, Buffer.from(input));
    },
  };
}
