// Messages to and from a webview, and stored values, go through JSON, which turns an infinity into `null`.

const MARK = '$infinity';

export function toWire(value: unknown): unknown {
  if (value === Infinity || value === -Infinity) return { [MARK]: Math.sign(value) };
  return mapParts(value, toWire);
}

export function fromWire(value: unknown): unknown {
  if (typeof value === 'object' && value !== null && MARK in value) return Number(value[MARK]) * Infinity;
  return mapParts(value, fromWire);
}

function mapParts(value: unknown, map: (part: unknown) => unknown): unknown {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return value.map(map);
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, map(part)]));
}
