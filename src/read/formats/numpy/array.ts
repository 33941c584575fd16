import { halfFromBits, type FloatType } from '../../../core/floats';
import { InputError } from '../../../shared/problem';
import { quote } from '../../../shared/text';
import { readBytes, readFully, withStream, type ByteStream } from '../../bytes/stream';
import type { Cell } from '../../cells/cell';
import { checkCellSize, decodeText } from '../../cells/text';
import { damaged } from '../../files/errors';
import { checkColumnCount } from '../../limits';

/** One array in NumPy's `.npy` format, read in blocks. */
export interface NpyArray {
  readonly shape: readonly number[];
  /** Whether the first index varies fastest. */
  readonly fortranOrder: boolean;
  /** One for a plain array; one per field for a structured array. */
  readonly fields: readonly Pick<Field, 'name' | 'type' | 'isList'>[];
  /** Visits the elements in the order stored: `values[field][i]` is element `first + i`. */
  forEachBlock(visit: (values: readonly ArrayLike<Cell>[], first: number, total: number) => void): Promise<void>;
}

/** `size` is the length of the whole `.npy` content, where it is known. */
export async function openNpyArray(path: string, open: () => ByteStream, size?: number): Promise<NpyArray> {
  const { text, dataStart } = await withStream(open(), (stream) => readHeader(path, stream));
  const dimensions = /'shape':\s*\(([\d\s,L]*)\)/.exec(text)?.[1];
  if (dimensions === undefined) throw damaged(path, 'NumPy', 'its header has no shape');
  const shape = dimensions.match(/\d+/g)?.map(Number) ?? [];
  const { fields, itemSize } = elementType(path, text);
  const total = shape.reduce((product, length) => product * length, 1);
  if (itemSize === 0) throw damaged(path, 'NumPy', 'its element type is not valid');
  checkCellSize(itemSize);
  if (dataStart + total * itemSize > (size ?? 2 ** 48))
    throw damaged(path, 'NumPy', 'it is shorter than its shape says');

  const forEachBlock: NpyArray['forEachBlock'] = (visit) =>
    withStream(open(), async (stream) => {
      await stream.skip(dataStart);
      const perBlock = Math.min(total, Math.ceil(BLOCK_BYTES / itemSize));
      const block = Buffer.allocUnsafeSlow(perBlock * itemSize);
      for (let first = 0; first < total; first += perBlock) {
        const bytes = block.subarray(0, Math.min(perBlock, total - first) * itemSize);
        if ((await readFully(stream, bytes)) < bytes.length) throw damaged(path, 'NumPy', 'it ends too early');
        const values = fields.map(({ offset, size, decode }) =>
          decode(size === itemSize ? bytes : gather(bytes, offset, size, itemSize)),
        );
        visit(values, first, total);
      }
    });
  return { shape, fortranOrder: /'fortran_order':\s*True/.test(text), fields, forEachBlock };
}

const BLOCK_BYTES = 1 << 20;
/** Large enough for a structured array with more fields than the limit on columns. */
const HEADER_BYTES = 1 << 23;

async function readHeader(path: string, stream: ByteStream): Promise<{ text: string; dataStart: number }> {
  const start = await readBytes(stream, 8);
  const lengthBytes = await readBytes(stream, start[6] === 1 ? 2 : 4);
  if (start.toString('latin1', 0, 6) !== '\x93NUMPY' || lengthBytes.length < 2)
    throw damaged(path, 'NumPy', 'it has no header');
  const length = lengthBytes.readUIntLE(0, lengthBytes.length);
  if (length > HEADER_BYTES) throw damaged(path, 'NumPy', 'its header is too long');
  return { text: (await readBytes(stream, length)).toString(), dataStart: 8 + lengthBytes.length + length };
}

interface Field {
  readonly name: string;
  readonly type?: FloatType;
  /** Whether each element has several values here, as in `('probs', '<f4', (3,))`. */
  readonly isList?: boolean;
  readonly size: number;
  /** `bytes` must start at offset 0 of its buffer, and may be modified. */
  readonly decode: (bytes: Buffer) => ArrayLike<Cell>;
}

const STRUCTURED_FIELD = /\((?:'([^']*)'|"([^"]*)"),\s*'([^']*)'(?:,\s*\(([\d\s,L]*)\))?\)/g;

/** The fields of an element, each with its offset in bytes. */
function elementType(path: string, header: string): { fields: (Field & { offset: number })[]; itemSize: number } {
  const plain = /'descr':\s*'([^']*)'/.exec(header);
  const list = plain ? `('', '${plain[1]}')` : (/'descr':\s*\[(.*)\]/.exec(header)?.[1] ?? '');
  if (/[^\s,]/.test(list.replace(STRUCTURED_FIELD, '')))
    throw damaged(path, 'NumPy', 'its element type is nested or not valid');
  const fields = [];
  let itemSize = 0;
  for (const match of list.matchAll(STRUCTURED_FIELD)) {
    const [name, descr] = [match.at(1) ?? match[2], match[3]];
    // An aligned structure has unnamed padding between its fields.
    const padding = !plain && name === '' ? /^\|V(\d+)$/.exec(descr) : null;
    const length = (match.at(4)?.match(/\d+/g) ?? []).reduce((product, digits) => product * Number(digits), 1);
    const field = padding ? undefined : asList(fieldOf(name, descr), length);
    if (field) fields.push({ ...field, offset: itemSize });
    itemSize += field?.size ?? Number(padding?.[1]);
  }
  return { fields, itemSize };
}

function asList(field: Field, length: number): Field {
  if (length === 1) return field;
  checkColumnCount(length);
  const decode = (bytes: Buffer) => {
    const values = Array.from(field.decode(bytes));
    return Array.from({ length: values.length / length }, (_, i) => values.slice(i * length, (i + 1) * length));
  };
  return { ...field, isList: true, size: field.size * length, decode };
}

type Numbers = new (buffer: ArrayBufferLike, offset: number, length: number) => ArrayLike<Cell>;
const NUMBERS: Readonly<Partial<Record<string, Numbers>>> = {
  ...{ f4: Float32Array, f8: Float64Array, i1: Int8Array, i2: Int16Array, i4: Int32Array, i8: BigInt64Array },
  ...{ u1: Uint8Array, u2: Uint16Array, u4: Uint32Array, u8: BigUint64Array, M8: BigInt64Array, m8: BigInt64Array },
};

function fieldOf(name: string, descr: string): Field {
  if (/^.?O/.test(descr)) {
    const message =
      'This array holds pickled Python objects, which Cutoff never loads; save it with .astype(float) or .astype(str).';
    throw new InputError('unreadable', message);
  }
  const [, order, kind = '', digits = '0'] = /^([<>|=]?)([a-zA-Z])(\d+)/.exec(descr) ?? [];
  const count = Number(digits);
  const size = kind === 'U' ? count * 4 : count;
  const decode = decoderOf(kind, size);
  if (!decode) {
    throw new InputError('unreadable', `Arrays of type ${quote(descr)} are not read; save it with .astype(float).`);
  }
  const unit = kind === 'U' ? 4 : kind === 'S' ? 1 : size;
  const type = kind === 'f' && size === 4 ? 'float32' : kind === 'f' && size === 2 ? 'float16' : undefined;
  return { name, type, size, decode: (bytes) => decode(order === '>' ? swapped(bytes, unit) : bytes) };
}

function decoderOf(kind: string, size: number): Field['decode'] | undefined {
  const each = (read: (bytes: Buffer, at: number) => Cell) => (bytes: Buffer) =>
    Array.from({ length: bytes.length / size }, (_, i) => read(bytes, i * size));
  const Type = NUMBERS[`${kind}${size}`];
  if (Type) return (bytes) => new Type(bytes.buffer, 0, bytes.length / size);
  if (kind === 'b' && size === 1) return each((bytes, at) => bytes[at] !== 0);
  if (kind === 'f' && size === 2) return each((bytes, at) => halfFromBits(bytes.readUInt16LE(at)));
  if (kind === 'S') return each((bytes, at) => decodeText(bytes, at, at + size).split('\0', 1)[0]);
  return kind === 'U' ? each((bytes, at) => utf32Text(bytes.subarray(at, at + size))) : undefined;
}

function utf32Text(bytes: Buffer): string {
  const units = Buffer.allocUnsafe(bytes.length);
  let length = 0;
  for (let at = 0; at < bytes.length && bytes.readUInt32LE(at) !== 0; at += 4) {
    const point = Math.min(bytes.readUInt32LE(at), 0x10ffff);
    if (point > 0xffff) length += units.write(String.fromCodePoint(point), length, 'utf16le');
    else length = units.writeUInt16LE(point, length);
  }
  return units.toString('utf16le', 0, length);
}

function swapped(bytes: Buffer, unit: number): Buffer {
  return unit === 2 ? bytes.swap16() : unit === 4 ? bytes.swap32() : unit === 8 ? bytes.swap64() : bytes;
}

function gather(bytes: Buffer, offset: number, size: number, stride: number): Buffer {
  const gathered = Buffer.allocUnsafeSlow((bytes.length / stride) * size);
  for (let from = offset, to = 0; to < gathered.length; from += stride, to += size)
    bytes.copy(gathered, to, from, from + size);
  return gathered;
}
