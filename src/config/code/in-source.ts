import { innermostBrackets, plainNumber, type Assignment } from './assignment';
import { boundNames, ENV_BINDINGS, JAVASCRIPT_BINDINGS, PYTHON_BINDINGS, R_BINDINGS, type Bindings } from './bindings';

// Finds assignments in source code and in line-based settings, without running or fully parsing them.

interface Syntax {
  /** Comments and strings. */
  readonly ignored: RegExp;
  /** Its first group is the name, and it ends with the operator. */
  readonly assignment: RegExp;
  /** The other ways to give a name a value, none of which gives it a plain number. */
  readonly bindings?: Bindings;
  /** Whether a value may go on in the next line without any mark at the end of its own. */
  readonly continuesLines?: boolean;
}

const ONE_LINE_STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const LONG_STRING = String.raw`"""[^]*?"""|'''[^]*?'''`;
/** An operator such as `+=` makes the value more than a plain number. */
const PLAIN_OR_OTHER = String.raw`(?<other>[-+*/%^@|?&]{1,2}|<<|>>>?)?=(?![=>])`;
/** A name starts a statement and is followed by its type. After `else:` comes a statement, not a type. */
const PYTHON_TYPE = String.raw`(?<=(?:^|[;:])[ \t]*(?!(?:else|try|except|finally)\b)[\w.]+[ \t]*):[^=\n]+`;

export const PYTHON: Syntax = {
  ignored: new RegExp(`#.*|${LONG_STRING}|${ONE_LINE_STRING}`, 'g'),
  assignment: new RegExp(String.raw`\b([A-Za-z_]\w*)[ \t]*(?:${PYTHON_TYPE})?${PLAIN_OR_OTHER}`, 'gm'),
  bindings: PYTHON_BINDINGS,
};

export const R: Syntax = {
  ignored: /#.*|"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'/g,
  assignment: /(?<![\w.])([A-Za-z.][\w.]*)[ \t]*(?:<<?-|=(?!=))/g,
  bindings: R_BINDINGS,
};

export const JAVASCRIPT: Syntax = {
  ignored: new RegExp(String.raw`//.*|/\*[^]*?\*/|\x60(?:[^\x60\\]|\\[^])*\x60|${ONE_LINE_STRING}`, 'g'),
  assignment: new RegExp(
    String.raw`(?<![\w$])([A-Za-z_$][\w$]*)[ \t]*(?:(?::[ \t]*[A-Za-z][\w.<>| ]*)?${PLAIN_OR_OTHER}|(?<=[{,]\s*[\w$]+[ \t]*):(?=\s*[-.\d]))`,
    'g',
  ),
  bindings: JAVASCRIPT_BINDINGS,
  continuesLines: true,
};

export const TOML: Syntax = { ignored: PYTHON.ignored, assignment: /(?<![\w.-])([\w.-]+)[ \t]*=/g };

/** Every value of a `.env` file is a text, so quotes around a number mean nothing there. */
export const ENV: Syntax = {
  ignored: /(?<=^|\s)#.*|["']/gm,
  assignment: /\b(?<=^[ \t]*(?:export[ \t]+)?)([\w.]+)[ \t]*=/gm,
  bindings: ENV_BINDINGS,
};

export function assignmentsInSource(text: string, syntax: Syntax): Assignment[] {
  // Blanking keeps every offset. A string leaves a mark, so that it is not taken for nothing.
  const code = text.replace(syntax.ignored, (found) => found.replace(/[^\n]/g, /^["'`]./s.test(found) ? '"' : ' '));
  const bracketAt = innermostBrackets(code);
  const tables = syntax === TOML ? [...code.matchAll(/^[ \t]*\[+([\w. -]+)\]+[ \t\r]*$/gm)] : [];
  const assignedAt = new Set<number>();
  const assignments = [...code.matchAll(syntax.assignment)].flatMap((match): Assignment[] | Assignment => {
    const bracket = bracketAt(match.index);
    // An argument of a call, or a parameter's default, is not the name's own value.
    if (bracket === '(' || bracket === '[') return [];
    assignedAt.add(match.index);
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
  const others = syntax.bindings ? boundNames(text, code, syntax.bindings) : [];
  return [...assignments, ...others.filter(({ start }) => !assignedAt.has(start))].sort((a, b) => a.start - b.start);
}
