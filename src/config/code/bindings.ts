import { innermostBrackets, type Assignment } from './assignment';

// The ways in which code gives a name a value other than by `NAME = value`. They only ever refuse a link, so they err on
// the side of finding too many.

/** In each pattern, the group `names` is a stretch of text in which every name is bound. */
export interface Bindings {
  /** Where a name may have other characters than letters, digits, `_` and `$`. */
  readonly name?: RegExp;
  readonly inCode: readonly RegExp[];
  /** For a statement that would be a list of arguments if it stood in brackets, as `K, T = 3, 1` would. */
  readonly outsideBrackets?: readonly RegExp[];
  /** For a name that stands in a string, as in `assign("T", 1)`. */
  readonly inStrings?: readonly RegExp[];
}

/** `code` is the text with its comments and strings blanked. The offsets are those of the names. */
export function boundNames(text: string, code: string, bindings: Bindings): Assignment[] {
  const { inCode, outsideBrackets = [], inStrings = [] } = bindings;
  const isCode = ({ index }: RegExpExecArray) => code[index] === text[index];
  const matches = [
    ...inCode.flatMap((pattern) => [...code.matchAll(pattern)]),
    ...outsideBrackets.flatMap((pattern) => {
      const bracketAt = innermostBrackets(code);
      return [...code.matchAll(pattern)].filter(({ index }) => bracketAt(index) === undefined);
    }),
    ...inStrings.flatMap((pattern) => [...text.matchAll(pattern)].filter(isCode)),
  ];
  const byOffset = new Map<number, Assignment>();
  for (const { groups, indices } of matches) {
    const [from = 0] = indices?.groups?.names ?? [];
    const names = (groups?.names ?? '').replace(ONLY_READ, (found) => ' '.repeat(found.length));
    for (const { 0: name, index } of names.matchAll(bindings.name ?? /[A-Za-z_$][\w$]*/g)) {
      const start = from + index;
      byOffset.set(start, { name, value: undefined, start, end: start + name.length });
    }
  }
  return [...byOffset.values()];
}

/** In a list of targets: the index in `rows[T]`, the old name in `T as U`, and the key in `{ T: U }`. */
const ONLY_READ = /(?<=[\w$\])])\[[^\]]*\]|(?<![\w$.])[\w$.]+(?:\s+as\s|[ \t]*:)/g;

function patterns(...sources: string[]): RegExp[] {
  return sources.map((source) => new RegExp(source, 'dgm'));
}

/** Brackets with at most one level of brackets inside. */
const BRACKETED = String.raw`[([{](?:[^()[\]{}]|[([{][^()[\]{}]*[)\]}])*[)\]}]`;
const EQUALS = String.raw`=(?![=>])`;

/** Names, attributes and bracketed lists of them, with commas between. */
const PYTHON_TARGETS = String.raw`(?:[\w.*, \t]|\\\r?\n|${BRACKETED})`;

export const PYTHON_BINDINGS: Bindings = {
  outsideBrackets: patterns(
    String.raw`(?:^|(?<=[;:=]))(?<names>(?=[ \t]*[([]|[^=\n]{0,400},)${PYTHON_TARGETS}{1,400})${EQUALS}`,
  ),
  inCode: patterns(
    String.raw`(?<![\w.])(?<names>\w+)\s*:=`,
    String.raw`\bfor\s(?<names>[^:=]{1,200}?)\sin\b`,
    String.raw`\b(?:as|def|class|case)[ \t]+(?<names>\w+|${BRACKETED})`,
    String.raw`\b(?:import|del)[ \t]+(?<names>\([^()]*\)|(?:[\w., \t]|\\\r?\n)+)`,
    String.raw`\b(?:globals|vars)\(\)\.update\([^()]*?(?<names>\w+)=`,
  ),
  inStrings: patterns(
    String.raw`\b(?:globals|vars)\(\)\[["'](?<names>\w+)["']\]\s*${EQUALS}`,
    String.raw`\bsetattr\([^,\n]+,\s*["'](?<names>\w+)["']`,
  ),
};

export const R_BINDINGS: Bindings = {
  name: /[\w.]+/g,
  inCode: patterns(
    String.raw`(?<![\w.])(?<names>[\w.]+)\x60?(?:\[+[^\]\n]*\]+)?\s*(?:<<?-|%<>%)`,
    String.raw`(?<![\w.])(?<names>[\w.]+)(?:\x60|\[+[^\]\n]*\]+)[ \t]*${EQUALS}`,
    String.raw`(?<![\w.][ \t]*)\(\s*(?<names>[\w.]+)\s*${EQUALS}`,
    String.raw`->>?\s*\x60?(?<names>[\w.]+)`,
    String.raw`\bfor\s*\(\s*(?<names>[\w.]+)`,
  ),
  inStrings: patterns(
    String.raw`\bassign\(\s*(?:x\s*=\s*)?["'](?<names>[\w.]+)["']`,
    String.raw`"(?<names>[\w.]+)"\s*<<?-`,
  ),
};

/** What follows a parameter's default: the rest of the list, and then a body or a type. */
const ENDS_PARAMETERS = String.raw`(?:[^()]|\([^()]*\)){0,400}\)\s*(?:[{:]|=>)`;
const JAVASCRIPT_ASSIGNS = String.raw`(?:[-+*/%^|?&]{1,2})?=(?![=>{"])`;

export const JAVASCRIPT_BINDINGS: Bindings = {
  inCode: patterns(
    String.raw`(?<![\w$\])])(?<names>(?=[[{])${BRACKETED})\s*${EQUALS}`,
    // An assignment is an expression, so it may stand in brackets. An attribute in JSX has a brace or a quote for its value.
    String.raw`(?<![\w$])(?<names>[\w$]+)\s*${JAVASCRIPT_ASSIGNS}(?<=[(,[?&|>]\s*[\w$]+\s*[^\w\s]+)(?!${ENDS_PARAMETERS})`,
    String.raw`\b(?:if|while|for|switch)\s*\(+\s*(?:(?:let|var|const)\s+)?(?<names>[\w$]+)\s*${JAVASCRIPT_ASSIGNS}`,
    String.raw`\bfor\s*(?:await\s*)?\(\s*(?<names>[^;()]{1,200}?)\s(?:of|in)\s`,
    String.raw`(?<![\w$])(?<names>[\w$]+)[ \t]*(?:\+\+|--)`,
    String.raw`(?:\+\+|--)(?<names>[\w$]+)`,
    String.raw`\b(?:function|class)[ \t]+(?<names>[\w$]+)`,
    String.raw`\bimport\s(?<names>[\w$\s,*{}]{1,2000}?)\sfrom\b`,
  ),
};

export const ENV_BINDINGS: Bindings = {
  inCode: patterns(String.raw`(?<![^\s;&])(?<names>\w+)(?:[+:?]?=|:[ \t])`, String.raw`\bunset[ \t]+(?<names>\w+)`),
};
