import { plainNumber, type Assignment } from './assignment';

// Finds assignments in source code and in line-based settings, without running or fully parsing them.

interface Syntax {
  /** Comments and strings. */
  readonly ignored: RegExp;
  /** Its first group is the name, and it ends with the operator. */
  readonly assignment: RegExp;
  /** Whether a value may go on in the next line without any mark at the end of its own. */
  readonly continuesLines?: boolean;
}

const ONE_LINE_STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const LONG_STRING = String.raw`"""[^]*?"""|'''[^]*?'''`;
/** An operator such as `+=` makes the value more than a plain number, as does a list of names. */
const PLAIN_OR_OTHER = String.raw`(?<other>(?:\s*,\s*\w+)+[ \t]*|[-+*/|?&]{1,2})?=(?![=>])`;

export const PYTHON: Syntax = {
  ignored: new RegExp(`#.*|${LONG_STRING}|${ONE_LINE_STRING}`, 'g'),
  assignment: new RegExp(
    String.raw`\b([A-Za-z_]\w*)[ \t]*(?:(?<=^[ \t]*[\w.]+[ \t]*):[^=\n]+)?${PLAIN_OR_OTHER}`,
    'gm',
  ),
};

export const R: Syntax = {
  ignored: /#.*|"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'/g,
  assignment: /(?<![\w.])([A-Za-z.][\w.]*)[ \t]*(?:<<?-|=(?!=)|(?<=->[ \t]*[\w.]+)(?<other>(?![\w.])))/g,
};

export const JAVASCRIPT: Syntax = {
  ignored: new RegExp(String.raw`//.*|/\*[^]*?\*/|\x60(?:[^\x60\\]|\\[^])*\x60|${ONE_LINE_STRING}`, 'g'),
  assignment: new RegExp(
    String.raw`(?<![\w$])([A-Za-z_$][\w$]*)[ \t]*(?:(?::[ \t]*[A-Za-z][\w.<>| ]*)?${PLAIN_OR_OTHER}|(?<=[{,]\s*[\w$]+[ \t]*):(?=\s*[-.\d]))`,
    'g',
  ),
  continuesLines: true,
};

export const TOML: Syntax = { ignored: PYTHON.ignored, assignment: /(?<![\w.-])([\w.-]+)[ \t]*=/g };

/** Every value of a `.env` file is a text, so quotes around a number mean nothing there. */
export const ENV: Syntax = {
  ignored: /(?<=^|\s)#.*|["']/gm,
  assignment: /^[ \t]*(?:export[ \t]+)?([\w.]+)[ \t]*=/gm,
};

export function assignmentsInSource(text: string, syntax: Syntax): Assignment[] {
  // Blanking keeps every offset. A string leaves a mark, so that it is not taken for nothing.
  const code = text.replace(syntax.ignored, (found) => found.replace(/[^\n]/g, /^["'`]./s.test(found) ? '"' : ' '));
  const bracketAt = innermostBrackets(code);
  const tables = syntax === TOML ? [...code.matchAll(/^[ \t]*\[+([\w. -]+)\]+[ \t\r]*$/gm)] : [];
  return [...code.matchAll(syntax.assignment)].flatMap((match) => {
    const bracket = bracketAt(match.index);
    // An argument of a call, or a parameter's default, is not the name's own value.
    if (bracket === '(' || bracket === '[') return [];
    const from = match.index + match[0].length;
    const isListed = bracket === '{' && (syntax === TOML || syntax === JAVASCRIPT);
    const rest = code.slice(from, from + 400);
    const [whole = '', space = '', value = ''] =
      (isListed || syntax === JAVASCRIPT
        ? /^(\s*)(.*?)(?: as const)?[ \t\r]*(?=[,;}\n]|$)/
        : /^([ \t]*)(.*?)[ \t\r]*(?=[;}\n]|$)/
      ).exec(rest) ?? [];
    const isContinued = syntax.continuesLines && /^\s*[-+*/?.]/.test(rest.slice(whole.length));
    const table = tables.findLast(({ index }) => index < match.index)?.[1].trim();
    const start = from + space.length;
    return {
      name: table ? `${table}.${match[1]}` : match[1],
      value: match.groups?.other !== undefined || isContinued ? undefined : plainNumber(value),
      start,
      end: start + value.length,
    };
  });
}

/** Returns a function from an offset to the bracket that is open there. The offsets must ascend. */
function innermostBrackets(code: string): (offset: number) => string | undefined {
  const open: string[] = [];
  let at = 0;
  return (offset) => {
    for (; at < offset; at++) {
      if ('([{'.includes(code[at])) open.push(code[at]);
      else if (')]}'.includes(code[at])) open.pop();
    }
    return open.at(-1);
  };
}
