import { InputError } from '../../base/errors';
import { AmbiguityError, quote, type Reading, warn } from '../reading';
import { hasSignature, refuseOtherText } from './signatures';

/** What a decoder leaves where it met bytes that the encoding does not allow. */
export const REPLACEMENT = '\ufffd';

const SAMPLE_BYTES = 65_536;

/** The file's text with `\n` for every line end. Unicode's other separators, such as U+2028, end no line. */
export async function decodeText(bytes: Uint8Array, reading: Reading): Promise<string> {
  const { name, options, layout } = reading;
  const stated = options.encoding ?? markedEncoding(bytes);
  let text = decode(bytes, stated ?? 'utf-8');
  layout.encoding = stated ?? 'utf-8';
  refuseNonText(text, name);
  if (!stated && !isMostlyUtf8(text)) text = await decodeLegacy(bytes, reading);
  // Windows' `copy a+b` ends a file with Ctrl-Z.
  if (text.endsWith('\x1a')) text = text.slice(0, -1);
  return text.replace(/\r+\n|\r+/g, (ends) => (ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length)));
}

function decode(bytes: Uint8Array, encoding: string): string {
  let decoder: TextDecoder;
  try {
    decoder = new TextDecoder(encoding);
  } catch {
    throw new InputError(`${quote(encoding)} is not a known encoding. Try utf-8, utf-16le or windows-1252.`);
  }
  if (decoder.encoding === 'utf-8') return decoder.decode(bytes);
  // Without `stream`, Node 20 decodes Windows-1252 as Latin-1 and loses its quotes, dashes and euro sign.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

/** By the byte-order mark, or by the zero halves that UTF-16 gives to separators and Latin letters. */
function markedEncoding(bytes: Uint8Array): string | undefined {
  if (hasSignature(bytes, '\xef\xbb\xbf')) return 'utf-8';
  if (hasSignature(bytes, '\xff\xfe')) return 'utf-16le';
  if (hasSignature(bytes, '\xfe\xff')) return 'utf-16be';
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const zeros = [0, 0];
  for (const [index, byte] of sample.entries()) if (byte === 0) zeros[index % 2]++;
  const [even, odd] = zeros;
  if (Math.max(even, odd) <= Math.max(sample.length * 0.03, 8 * Math.min(even, odd))) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

function refuseNonText(text: string, name: string): void {
  if (!/\S/.test(text)) throw new InputError(`${name} is empty. If it was downloaded or exported, do that again.`);
  refuseOtherText(text, name);
  if (text.endsWith('\0'.repeat(64))) {
    throw new InputError(`${name} is binary or incomplete: it ends in zero bytes, as an unfinished download does.`);
  }
  const sample = text.slice(0, SAMPLE_BYTES);
  const controls = sample.match(/[^\P{Cc}\t\n\r\f\u0085]/gu)?.length ?? 0;
  if (controls > Math.max(2, sample.length * 0.02)) {
    throw new InputError(`${name} is a binary file of an unknown kind, not text. Save the data as CSV or TSV.`);
  }
}

/** Text in another encoding is almost never valid UTF-8 by chance, so a few bad bytes among good ones are damage. */
function isMostlyUtf8(text: string): boolean {
  if (!text.includes(REPLACEMENT)) return true;
  let balance = 0;
  for (let index = 0; index < text.length; index++) {
    if (text.charCodeAt(index) > 0x7f) balance += text[index] === REPLACEMENT ? -1 : 1;
  }
  return balance >= 0;
}

/** Western text has its accents one or two at a time. Longer runs mean another script, which is not guessed at. */
async function decodeLegacy(bytes: Uint8Array, reading: Reading): Promise<string> {
  const text = decode(bytes, 'windows-1252');
  const start = Math.max(0, text.search(/\P{ASCII}/u));
  const runs = text.slice(start, start + SAMPLE_BYTES).match(/\P{ASCII}+/gu) ?? [];
  const lengthOf = (items: string[]): number => items.join('').length;
  if (lengthOf(runs.filter((run) => run.length > 3)) > lengthOf(runs) / 3) {
    const { analyse } = await import('chardet');
    const guesses = analyse(bytes.subarray(start, start + SAMPLE_BYTES)).map((match) => match.name.toLowerCase());
    const candidates = new Set([...guesses.filter((guess) => !/^(utf|ascii)/.test(guess)).slice(0, 5), 'windows-1252']);
    reading.layout.encoding = undefined;
    const cause = `${reading.name} is not UTF-8, UTF-16 or Western European text, so choose its encoding.`;
    throw new AmbiguityError(cause, 'encoding', [...candidates]);
  }
  reading.layout.encoding = 'windows-1252';
  const example = quote(text.slice(Math.max(0, start - 20), start + 20));
  warn(
    reading,
    null,
    `The text is not UTF-8, so it was read as Windows-1252. Check that this looks right: ${example}.`,
  );
  return text;
}
