// The message "members", which an issuer writes a page at a time so that a long list never lies in its memory.
import { bigEndian32, joinBytes } from "../../common/bytes.js";
import type { Accepted, Field } from "../../wasm/bindings/outcome.js";

/** wasm/src/schemes/daa/members.c has the same number. */
export const MEMBERS_PER_PAGE = 8192;

/** A member's id, and a byte that is 1 once it has joined. */
export const LISTED_MEMBER_BYTES = 33;

export function gatherMembers(pageFrom: (first: Uint8Array) => Accepted): Accepted {
  const pages: Accepted[] = [];
  const isFull = ({ bytes }: Accepted): boolean => bytes.length === MEMBERS_PER_PAGE * LISTED_MEMBER_BYTES;
  do pages.push(pageFrom(bigEndian32(pages.length * MEMBERS_PER_PAGE)));
  while (pages.every(isFull));
  const fields = pages.flatMap((page, index) =>
    page.fields.map(({ name, end }): Field => ({ name, end: end + index * MEMBERS_PER_PAGE * LISTED_MEMBER_BYTES })),
  );
  return { accepted: true, name: "members", bytes: joinBytes(...pages.map(({ bytes }) => bytes)), fields };
}
