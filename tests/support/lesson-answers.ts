// What a student types into each exercise: first a wrong answer, then the right one.
export const ANSWERS = {
  proving: {
    hashed: ["preimage", "replays"],
    respond: ["30", "8"],
    guess: ["1/23", "1 in 11"],
    reuse: ["2", "x = 9"],
    recording: ["present", "anyone"],
  },
  stern: {
    search: ["1000101000000000", "0000 0000 1000 1000"],
    odds: ["1/3", "0.666…"],
    rounds: ["27", "28 rounds"],
    extract: ["1101000111101001", "0 1 0 1 0 0 0 0 0 0 0 0 0 0 0 0"],
  },
  signatures: {
    five: ["0.5", "0,571"],
    offline: ["key", "retry"],
    trials: ["85 223", "11,1 million"],
    enough: ["80", "137"],
  },
  aborts: { edge: ["1", "−1"], keep: ["9/13", "9/11"], attempts: ["0.135", "7,4"], clamp: ["safe", "leaks"] },
  cost: {
    bytes: ["2617 bits", "2 617"],
    cycles: ["150 s", "0.15 s"],
    faster: ["257", "411 ms"],
    tail: ["39.5%", "15.6%"],
  },
  attestation: {
    link: ["always", "same-basename"],
    credential: ["27", "5"],
    rogues: ["16100", "16100 ms"],
    identity: ["group", "refuse"],
  },
  vehicles: {
    solve: ["12", "-5"],
    length: ["50000", "3791√512"],
    condition: ["prime", "bound"],
    airtime: ["0.205", "1,64 s"],
  },
  benchmarks: {
    cold: ["4", "7.6"],
    ticks: ["0", "150 µs"],
    median: ["7.4", "5"],
    verdict: ["slower", "cannot-tell"],
    pool: ["average", "ratios"],
  },
  standards: {
    key: ["1280", "1.312 kB"],
    mask: ["5", "2^5"],
    rounds: ["192", "32 × 192 = 6144 bytes"],
    proof: ["336", "528 B"],
    choose: ["cross", "ml-dsa"],
  },
  quotes: {
    certificate: ["chips", "anyone"],
    extend: ["again", "never"],
    vouches: ["clean", "some"],
    collision: ["224", "112 bits of security"],
    list: ["16000", "360 + 100*160"],
  },
  timing: {
    products: ["13", "11 multiplications"],
    ones: ["5", "6 ones"],
    bits: ["01010000", "1010 1111"],
    noise: ["safe", "average"],
    table: ["equal", "cache"],
  },
};
