import { chunksOf, withStream } from '../../bytes/stream';
import { checkCellSize } from '../../cells/text';
import type { ZipEntry } from '../zip';

// Parses the subset of XML that workbooks use. Namespace prefixes are ignored, and an element must not contain another
// of the same name.

/** An element, with its attributes and content unparsed. */
export interface XmlElement {
  readonly name: string;
  readonly attributes: string;
  readonly content: string;
}

/** A quoted value may hold `>`. */
const ATTRIBUTES = `[^<>"']*(?:(?:"[^<"]*"|'[^<']*')[^<>"']*)*`;

/**
 * Returns a function that lists the elements with these names, given as `a|b`. It also lists the opening tags of the
 * enclosing element named by `around`.
 */
export function elementFinder(names: string, around = ''): (xml: string) => XmlElement[] {
  const opening = new RegExp(`<((?:\\w+:)?(${around ? `${names}|${around}` : names}))(?=[\\s/>])(${ATTRIBUTES})>`, 'g');
  return (xml) => {
    const found: XmlElement[] = [];
    opening.lastIndex = 0;
    for (let match = opening.exec(xml); match; match = opening.exec(xml)) {
      const [, tag, name, attributes] = match;
      if (name === around || attributes.endsWith('/')) {
        found.push({ name, attributes, content: '' });
        continue;
      }
      let end = xml.indexOf(`</${tag}`, opening.lastIndex);
      while (end >= 0 && !/[\s>]/.test(xml[end + tag.length + 2])) end = xml.indexOf(`</${tag}`, end + 1);
      if (end < 0) throw new Error(`an element ${name} is never closed`);
      found.push({ name, attributes, content: xml.slice(opening.lastIndex, end) });
      opening.lastIndex = end;
    }
    return found;
  };
}

/** Returns a function that finds this attribute's value in an element. */
export function attributeFinder(name: string): (element: XmlElement) => string | undefined {
  const attribute = new RegExp(`[\\s:]${name}\\s*=\\s*(?:"([^"]*)"|'([^']*)')`);
  return ({ attributes }) => {
    const match = attribute.exec(attributes);
    return match ? unescaped(match.at(1) ?? match[2]) : undefined;
  };
}

/** Visits a part's text in chunks. Each ends just before an element of this name, so no such element is split. */
export function forEachChunk(entry: ZipEntry, name: string, visit: (xml: string) => void): Promise<void> {
  const opening = new RegExp(`<(?:\\w+:)?${name}[\\s/>]`, 'y');
  const lastOpening = (text: string) => {
    for (let at = text.lastIndexOf('<'); at > 0; at = text.lastIndexOf('<', at - 1)) {
      opening.lastIndex = at;
      if (opening.test(text)) return at;
    }
    return -1;
  };
  return withStream(entry.open(), async (stream) => {
    const decoder = new TextDecoder();
    let pending = '';
    for await (const chunk of chunksOf(stream)) {
      const text = decoder.decode(chunk, { stream: true });
      const cut = lastOpening(text);
      if (cut >= 0) visit(pending + text.slice(0, cut));
      pending = cut >= 0 ? text.slice(cut) : pending + text;
      // Up to one chunk of the pending text may be tags or the next element, so that much is not counted.
      checkCellSize(pending.length - chunk.length);
    }
    visit(pending);
  });
}

/** Undoes XML's escapes and CDATA sections, and Excel's own for the characters that XML forbids. */
export function unescaped(text: string): string {
  if (!text.includes('&') && !text.includes('_x') && !text.includes('<')) return text;
  return text.replace(ESCAPE, (whole, entity?: string, hex?: string, verbatim?: string) => {
    if (verbatim !== undefined) return verbatim;
    const point = hex ? parseInt(hex, 16) : Number(entity?.replace('#', '0'));
    return point <= 0x10ffff ? String.fromCodePoint(point) : (ENTITIES.get(whole) ?? whole);
  });
}

const ESCAPE = /&(#?\w+);|_x([\dA-F]{4})_|<!\[CDATA\[([^]*?)(?:\]\]>|$)/g;
const ENTITIES = new Map(Object.entries({ '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&apos;': "'" }));
