// Finds where a text stops being JSON. Engines word that differently, and some give no place but quote the content.

const TOKEN = /[ \t\r\n]*(?:([{}[\]:,"])|(true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)(?![\w.+-]))?/y;

/** Each match is short, so that no length of a string can overflow the engine's stack. */
const IN_STRING = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})|[^ !#-[\]-\uffff]/g;

const CUT_SHORT = "it is cut short";

/** The first of these that matches the text at the fault names it. */
const SLIPS: [sign: RegExp, slip: string][] = [
  [/^(\/[/*]|#)/, "a comment, and JSON allows none"],
  [/^['‘’“”„]/, 'another quotation mark than "'],
  [/^[^\S \t\r\n]/, "a special space, such as a non-breaking one"],
];

const WANTED = {
  key: "something else where a key in double quotes belongs",
  colon: "a key with no colon after it",
  value: "something else where a value belongs. Text needs double quotes",
  comma: "something else where a comma or a closing bracket belongs",
  end: "more text after the end",
};

export const lineAt = (text: string, at: number): number => text.slice(0, at).split(/\r\n?|\n/).length;

function fault(text: string, at: number, slip: string): string {
  return `it is not valid JSON: line ${lineAt(text, at)} has ${slip}`;
}

/** Gives the place after a string's closing quote, or else what is wrong with the string. */
function endOfString(text: string, start: number): number | string {
  IN_STRING.lastIndex = start;
  for (let found = IN_STRING.exec(text); found; found = IN_STRING.exec(text)) {
    const [mark] = found;
    if (mark === '"') return IN_STRING.lastIndex;
    if (mark.length > 1) continue;
    if (/^\\?(u[\da-f]{0,3})?\s*$/i.test(text.slice(found.index))) break;
    const slip = mark === "\\" ? "a lone backslash. Write it twice" : "a tab or a line break inside quotes";
    return fault(text, found.index, slip);
  }
  return CUT_SHORT;
}

/** Completes "Cannot read …: ". It never quotes the text, which may be secret. Valid JSON gives undefined. */
export function describeJsonFault(text: string): string | undefined {
  const closers: string[] = [];
  let wanted: keyof typeof WANTED = "value";
  let previous = { token: "", at: 0 };
  for (let next = 0; ;) {
    TOKEN.lastIndex = next;
    const [whole = "", mark, literal] = TOKEN.exec(text) ?? [];
    const token = mark ?? literal ?? "";
    next += whole.length;
    const at = next - token.length;
    if (at === text.length) return wanted === "end" ? undefined : CUT_SHORT;

    const closes = token === closers.at(-1);
    if (closes && previous.token === ",") return fault(text, previous.at, "a comma with nothing after it");
    let endsValue = false;
    if (token === '"' && (wanted === "key" || wanted === "value")) {
      const end = endOfString(text, next);
      if (typeof end === "string") return end;
      next = end;
      endsValue = wanted === "value";
      wanted = "colon";
    } else if (closes && (wanted === "comma" || previous.token === "{" || previous.token === "[")) {
      closers.pop();
      endsValue = true;
    } else if (wanted === "value" && (token === "{" || token === "[")) {
      closers.push(token === "{" ? "}" : "]");
      wanted = token === "{" ? "key" : "value";
    } else if (wanted === "value" && literal !== undefined) endsValue = true;
    else if (wanted === "colon" && token === ":") wanted = "value";
    else if (wanted === "comma" && token === ",") wanted = closers.at(-1) === "}" ? "key" : "value";
    else if (wanted === "value" && /^[\w.+-]+\s*$/.test(text.slice(at))) return CUT_SHORT;
    else return fault(text, at, SLIPS.find(([sign]) => sign.test(text.slice(at, at + 2)))?.[1] ?? WANTED[wanted]);

    if (endsValue) wanted = closers.length > 0 ? "comma" : "end";
    previous = { token, at };
  }
}
