/** Text that means something in one of the formats. */
export const HOSTILE_LABELS = [
  "=1+1",
  "<script>alert(1)</script>",
  "50%_a&b",
  "@SUM(A1)",
  "-2+3",
  "+ item",
  "1. item",
  'a,"b"',
  "a | b",
  "**bold** `code` [x](y) ![x](y) ~~z~~ $x$",
  "&amp; ]]> <!-- </svg></style></title>",
  "\\input{x} #1 ^^5c ~ }",
  "[1em] *",
  "# Véron",
];
