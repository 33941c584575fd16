export type MediaKind = 'image' | 'audio';

const SIGNATURES: readonly (readonly [start: RegExp, type: `${MediaKind}/${string}`])[] = [
  [/^\x89PNG/, 'image/png'],
  [/^\xff\xd8\xff/, 'image/jpeg'],
  [/^GIF8[79]a/, 'image/gif'],
  [/^RIFF.{4}WEBP/s, 'image/webp'],
  [/^BM.{4}\0{4}/s, 'image/bmp'],
  [/^.{4}ftypavif/s, 'image/avif'],
  [/^RIFF.{4}WAVE/s, 'audio/wav'],
  // eslint-disable-next-line no-control-regex -- the signature has these bytes
  [/^(ID3[\x02-\x04]|\xff[\xf2\xf3\xfa\xfb])/, 'audio/mpeg'],
  [/^fLaC/, 'audio/flac'],
  [/^OggS\0/, 'audio/ogg'],
  [/^.{4}ftypM4A/s, 'audio/mp4'],
];

/** The media type of an image or a sound that a browser can show, by its first bytes. */
export function mediaTypeOf(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  return SIGNATURES.find(([signature]) => signature.test(start))?.[1];
}

/** What a cell says in place of an embedded image or sound, whose bytes are read only to show it. */
export function embeddedMediaText(type: string, size: number): string {
  return `${type}, ${Math.ceil(size / 1024)} kB`;
}

export function embeddedMediaKind(text: string): MediaKind | undefined {
  return /^(image|audio)\/\w+, \d+ kB$/.test(text) ? (text.startsWith('image') ? 'image' : 'audio') : undefined;
}

/** Some of these formats cannot be shown, and get a placeholder. */
export function mediaKindOfPath(text: string): MediaKind | undefined {
  if (text.length > 2000 || text.includes('\n')) return undefined;
  if (/\.(png|jpe?g|gif|webp|bmp|avif|tiff?)$/i.test(text)) return 'image';
  return /\.(wav|mp3|flac|ogg|opus|m4a)$/i.test(text) ? 'audio' : undefined;
}
