import { visit as visitJson, type JSONPath } from 'jsonc-parser';
import { plainNumber, type Assignment } from './assignment';

export function assignmentsInJson(text: string): Assignment[] {
  const found: Assignment[] = [];
  const add = (value: unknown, start: number, length: number, path: JSONPath) =>
    void found.push({
      name: path.join('.'),
      value: typeof value === 'number' ? value : undefined,
      start,
      end: start + length,
    });
  visitJson(text.replace(/^\uFEFF/, ' '), {
    onLiteralValue: (value: unknown, start, length, _line, _column, path) => add(value, start, length, path()),
    onObjectBegin: (start, length, _line, _column, path) => add(undefined, start, length, path()),
    onArrayBegin: (start, length, _line, _column, path) => add(undefined, start, length, path()),
  });
  return found;
}

export async function assignmentsInYaml(text: string): Promise<Assignment[]> {
  const { isNode, isPair, isScalar, parseAllDocuments, visit } = await import('yaml');
  const found: Assignment[] = [];
  for (const document of parseAllDocuments(text, { uniqueKeys: false })) {
    visit(document, {
      Pair(_, pair, parents) {
        const { value } = pair;
        if (!isNode(value) || !value.range) return;
        const keys = [...parents.filter((parent) => isPair(parent)), pair].map(({ key }) =>
          isScalar(key) ? String(key.value) : '',
        );
        const [start, end] = value.range;
        found.push({
          name: keys.join('.'),
          value: isScalar(value) ? plainNumber(text.slice(start, end)) : undefined,
          start,
          end,
        });
      },
    });
  }
  return found;
}
