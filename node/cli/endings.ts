// The format that the ending of an output's name promises to whoever opens it.
import { extname } from "node:path";
import { refuseArgument } from "../../common/errors.js";

/** The formats of ours that each ending may hold. */
const OUR_ENDINGS: Record<string, string[]> = {
  md: ["markdown"],
  markdown: ["markdown"],
  csv: ["csv", "samples"],
  tex: ["latex", "tikz"],
  latex: ["latex"],
  tikz: ["tikz"],
  htm: ["html"],
  html: ["html"],
  svg: ["svg"],
  json: ["json"],
};

const FOREIGN_ENDINGS = [
  ..."pdf ps eps dvi png jpg jpeg gif webp avif bmp tif tiff svgz emf wmf".split(" "),
  ..."doc docx odt rtf epub ppt pptx odp xls xlsx ods tsv parquet sqlite xml yaml yml toml".split(" "),
  ..."zip gz tgz bz2 xz zst tar 7z pem der p12 p7s gpg".split(" "),
];

const endingOf = (path: string): string => extname(path).slice(1).toLowerCase();

/** An ending that names no format, such as .txt or .log, may hold anything. */
export function checkEnding(path: string | undefined, formats: readonly string[]): void {
  const ending = endingOf(path ?? "");
  const ours = Object.entries(OUR_ENDINGS).flatMap(([name, held]) =>
    held.some((own) => formats.includes(own)) ? name : [],
  );
  if (ours.includes(ending) || !(Object.hasOwn(OUR_ENDINGS, ending) || FOREIGN_ENDINGS.includes(ending))) return;
  refuseArgument(
    `Cannot write "${path}": its name promises ${ending.toUpperCase()}, and this command writes ${formats.join(", ")}.`,
  );
}

export const promisesJson = (path = ""): boolean => endingOf(path) === "json";
