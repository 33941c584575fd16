import { createScanner, findNodeAtLocation, getNodeValue, parseTree, visit, type Node } from 'jsonc-parser';
import { entryOf, isList, isRecord } from '../read/cells/json';
// Edits of JSON with comments that leave every comment with its own key. The library's `modify` drops or moves some.

type Path = readonly string[];

export function nodeAt(text: string, path: Path): Node | undefined {
  const root = parseTree(text);
  return root && findNodeAtLocation(root, [...path]);
}

/** Sets a value, making any missing objects on its path. `undefined` removes it. An object is changed key by key. */
export function withValue(text: string, path: Path, value: unknown): string {
  const node = nodeAt(text, path);
  if (value === undefined) return node?.parent ? withoutProperty(text, node.parent) : text;
  if (!node) {
    const parent = nodeAt(text, path.slice(0, -1));
    const key = path[path.length - 1];
    return parent?.type === 'object'
      ? withProperty(text, parent, key, value)
      : withValue(text, path.slice(0, -1), Object.fromEntries([[key, value]]));
  }
  if (node.type === 'object' && isRecord(value)) {
    const keys = new Set([
      ...Object.keys(value),
      ...(node.children ?? []).map(({ children }) => String(children?.[0].value)),
    ]);
    return [...keys].reduce((edited, key) => withValue(edited, [...path, key], entryOf(value, key)), text);
  }
  const old: unknown = getNodeValue(node);
  // A filter's 65 and "65" mean the same, as do "a" and ["a"], so the user's spelling stays.
  const meaning = (setting: unknown) =>
    JSON.stringify([setting].flat().map((item) => (isRecord(item) ? item : String(item))));
  if (meaning(old) === meaning(value) && (typeof value !== 'number' || typeof old === 'number')) return text;
  const { indent, lineBreak } = layoutAt(text, node.offset);
  const comments = commentsIn(text, node).map((comment) => comment + lineBreak + indent);
  return splice(text, node.offset, node.length, comments.join('') + jsonOf(value, text, indent));
}

function withProperty(text: string, object: Node, key: string, value: unknown): string {
  const last = object.children?.at(-1);
  const closing = object.offset + object.length - 1;
  const end = object.offset + text.slice(object.offset, closing).trimEnd().length;
  const outer = layoutAt(text, object.offset);
  const isOneLine = last !== undefined && !text.slice(object.offset, closing).includes('\n');
  const indent =
    last && text.slice(object.offset, last.offset).includes('\n')
      ? layoutAt(text, last.offset).indent
      : outer.indent + indentUnitOf(text);
  const hasComma = last !== undefined && commaAfter(text, last) !== undefined;
  const property = `${JSON.stringify(key)}: ${jsonOf(value, text, indent)}${hasComma ? ',' : ''}`;
  const added = isOneLine
    ? splice(text, end, 0, ` ${property.replace(/\r?\n\s*/g, ' ')}`)
    : splice(text, end, closing - end, outer.lineBreak + indent + property + outer.lineBreak + outer.indent);
  return last && !hasComma ? splice(added, last.offset + last.length, 0, ',') : added;
}

/** Removes a property and one comma beside it. The comments inside it stay. */
function withoutProperty(text: string, property: Node): string {
  const siblings = property.parent?.children ?? [];
  const commaAfterIt = commaAfter(text, property);
  const before = siblings[siblings.indexOf(property) - 1] as Node | undefined;
  const edited = commaAfterIt === undefined ? text : splice(text, commaAfterIt, 1, '');
  const { indent, lineBreak } = layoutAt(text, property.offset);
  const comments = commentsIn(text, property)
    .map((comment) => comment + lineBreak + indent)
    .join('');
  const end = property.offset + property.length;
  // The whole line goes, unless something else is on it.
  const isAlone = comments === '' && /^[ \t]*\r?\n/.test(edited.slice(end));
  const start =
    property.offset - (isAlone ? (/\r?\n[ \t]*$/.exec(text.slice(0, property.offset))?.[0].length ?? 0) : 0);
  const removed = splice(edited, start, end - start, comments);
  const comma = commaAfterIt === undefined && before ? commaAfter(removed, before) : undefined;
  return comma === undefined ? removed : splice(removed, comma, 1, '');
}

function commaAfter(text: string, { offset, length }: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset + length);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function commentsIn(text: string, { offset, length }: Node): string[] {
  const comments: string[] = [];
  const propertyText = text.slice(offset, offset + length);
  visit(`{${propertyText}}`, { onComment: (at, size) => comments.push(propertyText.slice(at - 1, at - 1 + size)) });
  return comments;
}

/** JSON has no word for an infinity, but a number too large for a double reads back as one. */
function jsonOf(value: unknown, text: string, indent: string): string {
  if (value === Infinity || value === -Infinity) return value > 0 ? '1e999' : '-1e999';
  if (isList(value)) return `[${value.map((item) => JSON.stringify(item)).join(', ')}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const [inner, { lineBreak }] = [indent + indentUnitOf(text), layoutAt(text, 0)];
  const lines = Object.entries(value).map(
    ([key, part]) => `${lineBreak}${inner}${JSON.stringify(key)}: ${jsonOf(part, text, inner)}`,
  );
  return lines.length === 0 ? '{}' : `{${lines.join(',')}${lineBreak}${indent}}`;
}

/** The indentation of the line with an offset, and the file's line break. */
function layoutAt(text: string, offset: number): { indent: string; lineBreak: string } {
  const line = text.slice(text.slice(0, offset).lastIndexOf('\n') + 1);
  return { indent: /^[ \t]*/.exec(line)?.[0] ?? '', lineBreak: text.includes('\r\n') ? '\r\n' : '\n' };
}

function indentUnitOf(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
}

function splice(text: string, offset: number, length: number, content: string): string {
  return text.slice(0, offset) + content + text.slice(offset + length);
}
