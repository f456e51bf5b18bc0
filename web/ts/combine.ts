// Puts the functions and data of the engine's later parts into its first. `crates/xtask/src/split/` has the format.

const HEADER_BYTES = 8;
export const CODE_SECTION = 10;
const DATA_SECTION = 11;

type Bytes = Uint8Array<ArrayBuffer>;

class Reader {
  private at = 0;

  constructor(private readonly bytes: Bytes) {}

  get isDone(): boolean {
    return this.at >= this.bytes.length;
  }

  /** In LEB128, seven bits to a byte. */
  number(): number {
    for (let value = 0, shift = 0; ; shift += 7) {
      const byte = this.bytes[this.at++] ?? 0;
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  }

  take(length = this.bytes.length - this.at): Bytes {
    return this.bytes.subarray(this.at, (this.at += length));
  }
}

function encodeNumber(value: number): Bytes {
  const bytes = [];
  for (; value >= 0x80; value >>>= 7) bytes.push((value & 0x7f) | 0x80);
  return Uint8Array.of(...bytes, value);
}

function join(pieces: Bytes[]): Bytes {
  const joined = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  pieces.reduce((at, piece) => (joined.set(piece, at), at + piece.length), 0);
  return joined;
}

/** Each section lists every function. A later one's body, unless it is empty, takes the place of the first's. */
function combineCode(sections: Reader[]): Bytes {
  const bodies: Bytes[] = [];
  for (const section of sections) {
    for (let index = 0, count = section.number(); index < count; index++) {
      const length = section.number();
      if (length > 0) bodies[index] = section.take(length);
    }
  }
  return join([encodeNumber(bodies.length), ...bodies.flatMap((body) => [encodeNumber(body.length), body])]);
}

function combineData(sections: Reader[]): Bytes {
  const count = sections.reduce((sum, section) => sum + section.number(), 0);
  return join([encodeNumber(count), ...sections.map((section) => section.take())]);
}

/** A module's sections, each with its id. */
export function* sectionsOf(module: Bytes): Generator<[number, Bytes]> {
  const reader = new Reader(module.subarray(HEADER_BYTES));
  while (!reader.isDone) yield [reader.number(), reader.take(reader.number())];
}

export function combine(first: Bytes, later: WebAssembly.Module[]): Bytes {
  const withLater = (own: Bytes, name: string): Reader[] => {
    const others = later.flatMap((part) => WebAssembly.Module.customSections(part, name));
    return [own, ...others.map((section) => new Uint8Array(section))].map((bytes) => new Reader(bytes));
  };
  const pieces = [first.subarray(0, HEADER_BYTES)];
  for (const [id, own] of sectionsOf(first)) {
    let section = own;
    if (id === CODE_SECTION) section = combineCode(withLater(own, "code"));
    if (id === DATA_SECTION) section = combineData(withLater(own, "data"));
    pieces.push(encodeNumber(id), encodeNumber(section.length), section);
  }
  return join(pieces);
}
