import { messageSigning } from "../shared/signer-schemes.js";
import { crossGuide } from "./guide.js";
import { crossNotes } from "./notes.js";
import { Card } from "./roles.js";

export const cross = messageSigning(
  {
    binding: Card.binding,
    title: "CROSS",
    summary: "A signature that descends from CVE. It was a candidate at NIST, and is no standard. Post-quantum.",
  },
  {
    assumption: "restricted syndrome decoding",
    postQuantum: true,
    notes: crossNotes,
    guide: crossGuide,
    facts: ({ set }) => ({ publicKeyBytes: set.startsWith("rsdpg") ? 54 : 77 }),
  },
);
