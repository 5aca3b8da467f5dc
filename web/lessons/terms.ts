// Lessons link a term's first use as [words](term:id).

export const GLOSSARY: Readonly<Record<string, readonly [term: string, meaning: string]>> = {
  abort: [
    "Abort",
    "The card gives up an attempt without answering, because the answer would tell something about its key. It then starts again with new masks.",
  ],
  attestation: [
    "Attestation",
    "A signed report about a device, such as which software it started, from a chip that the receiver trusts.",
  ],
  basename: [
    "Basename",
    "A name under which a platform signs. Its signatures under one basename can be linked to each other, and to no others.",
  ],
  "bits-of-security": [
    "Bits of security",
    "A scheme has n bits of security if the cheapest known attack takes about 2ⁿ steps. It is an estimate, and falls as attacks improve.",
  ],
  card: ["Card", "The party that holds the secret key and proves that it does. Other texts call it the prover."],
  challenge: ["Challenge", "A random question from the reader. The card must not be able to predict it."],
  commitment: [
    "Commitment",
    "A message that fixes a value without showing it, like a sealed envelope. Here it is mostly a hash of the value and some random bytes. The card's first message in a round is also called so.",
  ],
  completeness: ["Completeness", "The property that an honest card is accepted."],
  "constant-time": [
    "Constant time",
    "Of code: having no branch, no address and no division that depends on a secret. Its time may still vary with public values, and with whatever else the machine is doing.",
  ],
  credential: [
    "Credential",
    "The issuer's signature on a platform's key. The platform keeps it, and only ever proves that it has one.",
  ],
  cycle: [
    "Cycle",
    "One beat of a processor's clock. At 1 MHz there are a million in a second, and a simple instruction takes one or a few.",
  ],
  daa: [
    "Direct Anonymous Attestation (DAA)",
    "A signature that shows that some certified TPM signed, and not which one.",
  ],
  "discrete-logarithm": [
    "Discrete logarithm",
    "The exponent x, given g and gˣ; on a curve, the factor k, given P and [k]P. In well-chosen groups no fast way to find it is known, except on a large quantum computer.",
  ],
  "elliptic-curve": [
    "Elliptic curve",
    "The solutions of an equation such as y² = x³ + 3 modulo a prime, with a rule that adds two such points to give a third. The lessons need only that this addition obeys the usual laws.",
  ],
  "endorsement-key": [
    "Endorsement key",
    "A key that stays in one TPM for life, with a certificate from the TPM's maker. It shows that the TPM is real, and also which one it is.",
  ],
  extractor: [
    "Extractor",
    "A program that computes the key from a card that it may rewind. That one exists shows that a card which often passes must know the key.",
  ],
  "fiat-shamir": [
    "Fiat–Shamir transform",
    "It turns an identification into a signature, by taking the challenges from a hash of the commitments and the message.",
  ],
  "finite-field": [
    "Finite field",
    "A finite set in which one can add, subtract, multiply, and divide by anything but zero. The numbers modulo a prime are one, and there is also one for each power of a prime, such as 8 or 256.",
  ],
  host: [
    "Host",
    "The computer around a TPM. It does the work that does not need the TPM's key. Host and TPM together are a platform.",
  ],
  identity: [
    "Identity",
    "The point O of a curve that changes nothing when it is added, like the number zero. Every multiple of O is O.",
  ],
  instruction: [
    "Instruction",
    "One elementary step of a program, such as adding two numbers or reading one from memory. More instructions mostly take more time, but not all take equally long.",
  ],
  interval: [
    "Interval",
    "A confidence interval: a range around a measured value, built so that it contains the true value in a stated share of experiments. It covers chance, and not mistakes of method.",
  ],
  issuer: ["Issuer", "The party that checks once that a TPM is real, and gives it a credential."],
  lattice: [
    "Lattice",
    "All the sums of whole multiples of some vectors: a regular grid in many dimensions. The integer solutions of A·s = 0 modulo q form one, so finding a short solution is finding a grid point near the origin.",
  ],
  link: ["Link", "The wire or radio channel between two parties. It has nothing to do with linking signatures."],
  lwe: [
    "Learning with errors (LWE)",
    "The problem of finding s from A and A·s + e modulo q, where e is small and unknown. Its hardness keeps a lattice scheme's keys secret.",
  ],
  mask: ["Mask", "A random value that is added to a secret to hide it. It must be used only once."],
  median: ["Median", "The middle value: half of the values are at or below it."],
  nonce: ["Nonce", "A number that is used once. A verifier sends a fresh one, so that an old signature will not do."],
  pairing: [
    "Pairing",
    "A function e of two curve points with e([a]P, [b]Q) = e(P, Q)ᵃᵇ. Here P and Q come from two different groups of points.",
  ],
  "parameter-set": [
    "Parameter set",
    "A choice of sizes for a scheme, which decides its strength and its cost. In stern/toy, the scheme is stern and the set is toy.",
  ],
  pass: ["Pass", "One message of a round."],
  percentile: ["Percentile", "The 95th percentile is the value at or below which 95% of the values lie."],
  "post-quantum": [
    "Post-quantum",
    "Resting on a problem for which no fast algorithm is known, even on a quantum computer. Such schemes run on ordinary computers.",
  ],
  pseudonym: [
    "Pseudonym",
    "A value computed from a platform's key and a basename. It is the same each time for that pair, and does not name the platform.",
  ],
  quote: ["TPM quote", "A TPM's signature on its own report of its registers, made for a verifier's nonce."],
  reader: [
    "Reader",
    "The party that knows the public key, asks the challenges and decides. Other texts call it the verifier.",
  ],
  register: [
    "Register (PCR)",
    "A platform configuration register: a hash in a TPM, into which each program's hash is folded before that program starts. Its value depends on all of them, and on their order.",
  ],
  "rejection-sampling": [
    "Rejection sampling",
    "Drawing values and throwing some away, so that those that are kept have a chosen distribution: here, one that does not depend on the key.",
  ],
  replay: ["Replay", "An attack that sends recorded messages again."],
  response: ["Response", "The card's answer to a challenge."],
  rewinding: [
    "Rewinding",
    "Putting a party back into an earlier state, random choices included, to ask it something else. It is a tool for proofs, and a real card must make it impossible.",
  ],
  ring: [
    "Polynomial ring",
    "Polynomials with d coefficients modulo q, multiplied under the rule xᵈ = −1. Multiplying by x shifts the coefficients up, and the last comes back first with its sign changed.",
  ],
  "rogue-list": [
    "Rogue list",
    "The secret keys that are known to have leaked from TPMs. A verifier refuses signatures that were made with them.",
  ],
  round: [
    "Round",
    "One exchange from commitment to response. Rounds are repeated until a cheat's chance is small enough.",
  ],
  "seed-tree": [
    "Seed tree",
    "Each random seed is hashed into two more, until there is one for each round. Showing one seed opens all the rounds below it, and no others.",
  ],
  "selective-disclosure": [
    "Selective disclosure",
    "Proving that an issuer has signed a list of statements, while showing only some of them.",
  ],
  short: [
    "Short",
    "Of a vector or a polynomial: having entries that are small compared with the modulus q, when each is written between −q/2 and q/2.",
  ],
  "side-channel": [
    "Side channel",
    "Something other than its messages by which a device gives secrets away, such as its time, its use of memory or the power that it draws.",
  ],
  "signature-revocation": [
    "Revocation by signature",
    "Shutting out whoever made a given signature, without learning the signer's key or name. Every later signature proves that it is by someone else.",
  ],
  simulator: [
    "Simulator",
    "A program that makes recordings of a protocol without the secret key, which cannot be told from real ones.",
  ],
  sis: [
    "Short integer solution (SIS)",
    "The problem of finding a short s, other than zero, with A·s = 0 modulo q, or in a close variant with A·s = y. Its hardness stops forgeries, and it is easy if the bound on s is too large for q.",
  ],
  soundness: ["Soundness", "The property that a card without the key is accepted only with a small chance."],
  standard: [
    "Published standard",
    "A final text from a standards body, which fixes a scheme down to its bytes. A candidate has only been submitted to such a body, and a draft may still change.",
  ],
  "syndrome-decoding": [
    "Syndrome decoding",
    "The problem of finding a vector s of a given small weight with Hs = y. It comes from error-correcting codes, where y is called the syndrome, so schemes that rest on it are called code-based.",
  ],
  tick: ["Tick", "The smallest step by which a clock advances."],
  tpm: [
    "Trusted Platform Module (TPM)",
    "A small chip that keeps secret keys and signs with them, and is built not to give them out.",
  ],
  trapdoor: ["Trapdoor", "A secret that makes a hard problem easy for whoever has it."],
  verifier: [
    "Verifier",
    "The party that checks a signature. In DAA it needs only the issuer's public key and its lists of what is revoked.",
  ],
  "warm-up": [
    "Warm-up",
    "The first runs of a program, which are slower while it is still being compiled and caches are filling.",
  ],
  weight: ["Weight", "The number of a vector's entries that are not zero."],
  "zero-knowledge": [
    "Zero knowledge",
    "The property that the reader learns nothing but that the card has the key: whatever it sees, a simulator could have made.",
  ],
};
