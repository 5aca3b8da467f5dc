import { useState, type JSX } from "react";
import { toHex } from "../../common/bytes.js";
import { formatBytes } from "../../common/format.js";
import { usePage } from "./Pager.js";

const MOST_SHOWN_AT_FIRST = 80;
const PREVIEW_BYTES = 40;
const PAGE_BYTES = 512;

/** Groups the digits in words of four bytes, between which a line may break. */
export const inWords = (hex: string): string => hex.replace(/.{8}(?=.)/g, "$& ");

export function Hex({ bytes }: { bytes: Uint8Array }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const { start, end, pager } = usePage(bytes.length, PAGE_BYTES, "bytes");
  const isLong = bytes.length > MOST_SHOWN_AT_FIRST;
  const isCut = isLong && !isOpen;
  return (
    <div className="hex">
      <code>{inWords(toHex(isCut ? bytes.subarray(0, PREVIEW_BYTES) : bytes.subarray(start, end)))}</code>
      {isOpen && pager}
      {isLong && (
        <button type="button" className="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? "Show less" : `Show all ${formatBytes(bytes.length)}`}
        </button>
      )}
    </div>
  );
}
