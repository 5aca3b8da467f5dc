export type { Connection } from "./wire/channel.js";
export type { AttestationRecord, PartyKey, RevocationList } from "./operator/documents.js";
export type { StateStore } from "./state/memory.js";
export type { KeyTaken, Linked, Member } from "./operator/keys.js";
export {
  Party,
  play,
  type PartyOptions,
  type PlayOptions,
  type PlayServer,
  type ServerOptions,
  type SideOptions,
} from "./party.js";
export type { Removable, Removed } from "./operator/removal.js";
export type { PlayedMessage, PlayResult } from "./play/result.js";
export type { Revoked } from "./operator/revocations.js";
