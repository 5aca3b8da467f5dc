// The firmware that ships, by the names that definitions give it. Each file is a literal `new URL`, so that bundlers
// find it. They are apart from the definitions, so that only a bundle that emulates holds them.
import type { ChipName } from "../shared/definition.js";

export interface FirmwareFiles {
  /** The index has each image's sizes and the hash of its sources. */
  index: URL;
  /** The emulator counted these figures with the shipped images. */
  figures: URL;
  images: Record<string, URL>;
}

export const FIRMWARE_FILES: Record<ChipName, FirmwareFiles> = {
  avr: {
    index: new URL("../../wasm/prebuilt/avr-firmware.json", import.meta.url),
    figures: new URL("../../wasm/prebuilt/avr-figures.json", import.meta.url),
    images: {
      glp: new URL("../../wasm/prebuilt/glp.avr.bin", import.meta.url),
      bliss: new URL("../../wasm/prebuilt/bliss.avr.bin", import.meta.url),
      "dousti-jalili-256": new URL("../../wasm/prebuilt/dousti-jalili-256.avr.bin", import.meta.url),
      "dousti-jalili-512": new URL("../../wasm/prebuilt/dousti-jalili-512.avr.bin", import.meta.url),
      rings: new URL("../../wasm/prebuilt/rings.avr.bin", import.meta.url),
      "stern-768": new URL("../../wasm/prebuilt/stern-768.avr.bin", import.meta.url),
      "stern-1280": new URL("../../wasm/prebuilt/stern-1280.avr.bin", import.meta.url),
      "veron-768": new URL("../../wasm/prebuilt/veron-768.avr.bin", import.meta.url),
      "veron-1280": new URL("../../wasm/prebuilt/veron-1280.avr.bin", import.meta.url),
      "veron-jkpt-768": new URL("../../wasm/prebuilt/veron-jkpt-768.avr.bin", import.meta.url),
      "veron-jkpt-1280": new URL("../../wasm/prebuilt/veron-jkpt-1280.avr.bin", import.meta.url),
      "cve-144": new URL("../../wasm/prebuilt/cve-144.avr.bin", import.meta.url),
      "cve-256": new URL("../../wasm/prebuilt/cve-256.avr.bin", import.meta.url),
    },
  },
  "cortex-m0": {
    index: new URL("../../wasm/prebuilt/cortex-m0-firmware.json", import.meta.url),
    figures: new URL("../../wasm/prebuilt/cortex-m0-figures.json", import.meta.url),
    images: {
      "rsa-daa-3072": new URL("../../wasm/prebuilt/rsa-daa-3072.cortex-m0.bin", import.meta.url),
      "rsa-daa": new URL("../../wasm/prebuilt/rsa-daa.cortex-m0.bin", import.meta.url),
      "v-ldaa": new URL("../../wasm/prebuilt/v-ldaa.cortex-m0.bin", import.meta.url),
      "ecc-daa-bn-cps": new URL("../../wasm/prebuilt/ecc-daa-bn-cps.cortex-m0.bin", import.meta.url),
      "ecc-daa-bn-p256": new URL("../../wasm/prebuilt/ecc-daa-bn-p256.cortex-m0.bin", import.meta.url),
      "ecc-daa-bls12-381": new URL("../../wasm/prebuilt/ecc-daa-bls12-381.cortex-m0.bin", import.meta.url),
      "ecc-daa-bn-p638": new URL("../../wasm/prebuilt/ecc-daa-bn-p638.cortex-m0.bin", import.meta.url),
      "ecdaa-bn-p256": new URL("../../wasm/prebuilt/ecdaa-bn-p256.cortex-m0.bin", import.meta.url),
      "ecdaa-bn-p638": new URL("../../wasm/prebuilt/ecdaa-bn-p638.cortex-m0.bin", import.meta.url),
      "daa-opt-bn-p256": new URL("../../wasm/prebuilt/daa-opt-bn-p256.cortex-m0.bin", import.meta.url),
      "daa-opt-bn-p638": new URL("../../wasm/prebuilt/daa-opt-bn-p638.cortex-m0.bin", import.meta.url),
      "epid-split-bn-p256": new URL("../../wasm/prebuilt/epid-split-bn-p256.cortex-m0.bin", import.meta.url),
      stern: new URL("../../wasm/prebuilt/stern.cortex-m0.bin", import.meta.url),
      "stern-parallel": new URL("../../wasm/prebuilt/stern-parallel.cortex-m0.bin", import.meta.url),
      "stern-sig": new URL("../../wasm/prebuilt/stern-sig.cortex-m0.bin", import.meta.url),
      veron: new URL("../../wasm/prebuilt/veron.cortex-m0.bin", import.meta.url),
      "veron-parallel": new URL("../../wasm/prebuilt/veron-parallel.cortex-m0.bin", import.meta.url),
      "veron-sig": new URL("../../wasm/prebuilt/veron-sig.cortex-m0.bin", import.meta.url),
      "veron-jkpt": new URL("../../wasm/prebuilt/veron-jkpt.cortex-m0.bin", import.meta.url),
      "veron-jkpt-parallel": new URL("../../wasm/prebuilt/veron-jkpt-parallel.cortex-m0.bin", import.meta.url),
      "veron-jkpt-sig": new URL("../../wasm/prebuilt/veron-jkpt-sig.cortex-m0.bin", import.meta.url),
      cve: new URL("../../wasm/prebuilt/cve.cortex-m0.bin", import.meta.url),
      "cve-parallel": new URL("../../wasm/prebuilt/cve-parallel.cortex-m0.bin", import.meta.url),
      "cve-sig": new URL("../../wasm/prebuilt/cve-sig.cortex-m0.bin", import.meta.url),
      "cross-rsdp-128-fast": new URL("../../wasm/prebuilt/cross-rsdp-128-fast.cortex-m0.bin", import.meta.url),
      "cross-rsdpg-128-fast": new URL("../../wasm/prebuilt/cross-rsdpg-128-fast.cortex-m0.bin", import.meta.url),
      "cross-rsdp-128-balanced": new URL("../../wasm/prebuilt/cross-rsdp-128-balanced.cortex-m0.bin", import.meta.url),
      "cross-rsdpg-128-balanced": new URL(
        "../../wasm/prebuilt/cross-rsdpg-128-balanced.cortex-m0.bin",
        import.meta.url,
      ),
      "cross-rsdp-128-small": new URL("../../wasm/prebuilt/cross-rsdp-128-small.cortex-m0.bin", import.meta.url),
      "cross-rsdpg-128-small": new URL("../../wasm/prebuilt/cross-rsdpg-128-small.cortex-m0.bin", import.meta.url),
      glp: new URL("../../wasm/prebuilt/glp.cortex-m0.bin", import.meta.url),
      bliss: new URL("../../wasm/prebuilt/bliss.cortex-m0.bin", import.meta.url),
      "dousti-jalili": new URL("../../wasm/prebuilt/dousti-jalili.cortex-m0.bin", import.meta.url),
      "schnorr-bn-p256": new URL("../../wasm/prebuilt/schnorr-bn-p256.cortex-m0.bin", import.meta.url),
      "ml-dsa-44": new URL("../../wasm/prebuilt/ml-dsa-44.cortex-m0.bin", import.meta.url),
      "ml-dsa-65": new URL("../../wasm/prebuilt/ml-dsa-65.cortex-m0.bin", import.meta.url),
      "ml-dsa-87": new URL("../../wasm/prebuilt/ml-dsa-87.cortex-m0.bin", import.meta.url),
      "ml-dsa-sig-44": new URL("../../wasm/prebuilt/ml-dsa-sig-44.cortex-m0.bin", import.meta.url),
      "ml-dsa-sig-65": new URL("../../wasm/prebuilt/ml-dsa-sig-65.cortex-m0.bin", import.meta.url),
      "ml-dsa-sig-87": new URL("../../wasm/prebuilt/ml-dsa-sig-87.cortex-m0.bin", import.meta.url),
      "ecdsa-p256": new URL("../../wasm/prebuilt/ecdsa-p256.cortex-m0.bin", import.meta.url),
      "ecdsa-sig-p256": new URL("../../wasm/prebuilt/ecdsa-sig-p256.cortex-m0.bin", import.meta.url),
    },
  },
};
