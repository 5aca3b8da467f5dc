// Cayrel, Günther, Rother and Hoffmann: Stern, Véron and CVE in C and in Java.
import { unique } from "../../common/collections.js";
import { formatBytes } from "../../common/format.js";
import { plainFigure, rowOf, strengthOf, timeOfWork } from "./counterparts.js";
import rows from "./published/codes.json" with { type: "json" };
import type { Claim, Counterpart, Job, Paper, Published } from "./types.js";
import { formatFactor, meanMs, measuredOrder, verdictOf } from "./verdicts.js";

const SCHEMES: Record<string, string> = { Stern: "stern", Véron: "veron", CVE: "cve" };

const SETS: Record<string, string> = {
  "n=1024, r=512, w=32": "fsb-1024-32",
  "n=1024, r=512, w=128": "fsb-1024-128",
  "n=768, r=384, w=76": "paper-768",
  "n=128, r=64, w=49, q=256": "fsb-128",
  "n=256, r=128, w=97, q=256": "fsb-256",
  "n=144, r=72, w=55, q=256": "paper-144",
};

const MATRICES: Record<string, string> = { random: "", "quasi-cyclic": "+qc", "quasi-dyadic": "+qd" };

const [OLDER, NEWER, SIGNATURES, JAVA] = ["older C", "newer C identification", "newer C signatures", "Java"];

const IDENTIFY = { phases: ["identify"] };

const seriesOf = ({ table }: Published): string => table.split(":")[0] ?? table;

function parametersOf({ parameterSet }: Published): { code: string; matrix: string } {
  const [code = "", matrix = "random"] = parameterSet.split(", matrix=");
  return { code, matrix };
}

function targetOf(row: Published): string {
  const { code, matrix } = parametersOf(row);
  const kind = { [JAVA]: "-ts", [SIGNATURES]: "-sig", text: "-sig" }[seriesOf(row)] ?? "";
  return `${SCHEMES[row.scheme]}${kind}/${SETS[code]}${MATRICES[matrix]}`;
}

function oneRound(row: Published): Counterpart {
  const target = targetOf(row);
  if (seriesOf(row) === NEWER) return timeOfWork({ target, options: { rounds: 1 } }, { phase: "identify" });
  const divisor = row.scheme === "CVE" ? 16 : 28;
  return timeOfWork({ target }, { phase: "identify", divisor }, "As in the paper, it is the whole over its rounds.");
}

function meanSignatureSize(job: Job): Counterpart {
  const figure = plainFigure(job.target, "bytes", "measured", (evidence) => rowOf(evidence, job, "sign").sentBytes);
  return { jobs: [job], figure, remark: "Ours sends seeds in place of masks and permutations, and packs its vectors." };
}

function counterpart(row: Published): Counterpart | undefined {
  const job: Job = { target: targetOf(row) };
  const { operation } = row;
  if (operation.startsWith("claimed security")) {
    return strengthOf(job.target, "Ours is the cheapest of key recovery, a collision and, for a signature, a forgery.");
  }
  if (operation === "identification, 1 round") return oneRound(row);
  if (operation.startsWith("identification")) return timeOfWork(job, { phase: "identify" });
  if (operation.startsWith("signature size")) return meanSignatureSize(job);
  const [, phase, mebibytes] = /^(sign|verify), (\d+) MiB message$/.exec(operation) ?? [];
  if (phase === undefined) return undefined;
  const remark = "Ours has all its rounds, and hashes the message once, with SHAKE256.";
  return timeOfWork({ ...job, options: { messageSize: `${mebibytes}MiB` } }, { phase }, remark);
}

const wholeIdentifications = (series: string): Published[] =>
  rows.filter((row) => seriesOf(row) === series && /^identification, \d+ rounds$/.test(row.operation));

function orderOf(subject: string, chosen: Published[], label: (row: Published) => string): Claim {
  const entries = chosen.map((row) => ({ label: label(row), publishedMs: row.value, job: { target: targetOf(row) } }));
  return measuredOrder(subject, entries, IDENTIFY);
}

/** The schemes are ranked on a random matrix, and on each one's larger set where the series has two. */
function orderOfSchemes(subject: string, series: string): Claim {
  const random = wholeIdentifications(series).filter((row) => parametersOf(row).matrix === "random");
  const larger = new Map(random.map((row) => [row.scheme, row]));
  return orderOf(subject, [...larger.values()], (row) => row.scheme);
}

function orderOfMatrices(scheme: string): Claim {
  const chosen = wholeIdentifications(NEWER).filter((row) => row.scheme === scheme);
  return orderOf(`${scheme}'s matrices in the newer C`, chosen, (row) => parametersOf(row).matrix);
}

/** Each structured row of the newer C is paired with the random one of its scheme. */
const STRUCTURED = wholeIdentifications(NEWER).flatMap((row, _, all) => {
  const random = all.find((other) => other.scheme === row.scheme && parametersOf(other).matrix === "random");
  if (!random || random === row) return [];
  return { job: { target: targetOf(row) }, plain: { target: targetOf(random) }, slowdown: row.value / random.value };
});

/** "Little" is read as no more than the paper's own worst case. */
const structureIsCheap: Claim = {
  claim: "Quasi-cyclic and quasi-dyadic matrices save much storage, and cost little time.",
  jobs: STRUCTURED.flatMap(({ job, plain }) => [job, plain]),
  test(evidence) {
    const stored = (job: Job): number => evidence.timed(job).target.facts.matrixBytes ?? Number.NaN;
    const time = (job: Job): number => meanMs(evidence, job, IDENTIFY);
    const worst = Math.max(...STRUCTURED.map(({ job, plain }) => time(job) / time(plain)));
    const publishedWorst = Math.max(...STRUCTURED.map(({ slowdown }) => slowdown));
    const savings = STRUCTURED.map(({ job, plain }) => `${formatBytes(stored(job))} for ${formatBytes(stored(plain))}`);
    const areSmaller = STRUCTURED.every(({ job, plain }) => stored(job) < stored(plain));
    return {
      verdict: verdictOf([areSmaller, worst <= publishedWorst]),
      evidence:
        `They store ${unique(savings).join(", and ")}. At worst they take ${formatFactor(worst)} as long as a ` +
        `random matrix, and in the paper ${formatFactor(publishedWorst)}. Keys do not shrink here, since any matrix ` +
        "comes from a seed, and structure also helps an attacker.",
    };
  },
};

const SERIES_TITLES = {
  [OLDER]: "C with FSB",
  [NEWER]: "C with Keccak",
  [SIGNATURES]: "signatures in C with Keccak",
  [JAVA]: "Java, beside plain TypeScript",
};

const TABLE_TITLES = Object.entries(SERIES_TITLES).flatMap(([series, title]) =>
  Object.keys(SCHEMES).map((scheme): [string, string] => [`${series}: ${scheme}`, `${scheme}, ${title}`]),
);

export const codesPaper: Paper = {
  id: "codes",
  title: "Code-based identification and signatures",
  citation: "Cayrel, Günther, Rother and Hoffmann (2011)",
  preface:
    "The paper gives no message formats. Ours add a salt and openings to the commitments and send seeds, and both " +
    "roles' times are added up. Plain TypeScript with the same bytes as the C stands where the paper has Java. " +
    "Its sets are not equally strong, so an order of the schemes is one of these sets.",
  tableTitles: { ...Object.fromEntries(TABLE_TITLES), text: "figures in the text" },
  rows,
  seconds: 0.4,
  counterpart,
  claims: [
    orderOfSchemes("The schemes in the newer C", NEWER),
    orderOfSchemes("The schemes in the older C, on the larger sets", OLDER),
    orderOfSchemes("The schemes in Java, on the larger sets", JAVA),
    ...Object.keys(SCHEMES).map(orderOfMatrices),
    structureIsCheap,
  ],
};
