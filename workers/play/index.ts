export type { Connection } from "./channel.js";
export type { AttestationRecord, PartyKey, RevocationList } from "./documents.js";
export type { StateStore } from "./memory.js";
export type { KeyTaken, Linked, Member } from "./operator.js";
export {
  Party,
  play,
  type PartyOptions,
  type PlayOptions,
  type PlayServer,
  type ServerOptions,
  type SideOptions,
} from "./party.js";
export type { Removable, Removed } from "./removal.js";
export type { PlayedMessage, PlayResult } from "./result.js";
export type { Revoked } from "./revocations.js";
