import { InputError } from '../../base/errors';

/** `signature` has one character for each byte. */
export function hasSignature(bytes: Uint8Array, signature: string, offset = 0): boolean {
  return [...signature].every((character, index) => bytes[offset + index] === character.charCodeAt(0));
}

const UNPACK = 'Unpack it first: only gzip, zip and tar are opened here.';
const EXPORT = 'Save the data as CSV, JSON Lines or Parquet.';

const BINARY_KINDS: [signature: string, kind: string, advice: string][] = [
  ['\xd0\xcf\x11\xe0', 'an old or password-protected Office file (.xls)', 'Save it as plain .xlsx or CSV.'],
  ['%PDF-', 'a PDF document', EXPORT],
  ['{\\rtf', 'a rich-text (RTF) document', 'Save it as plain text.'],
  ['\x89PNG', 'a PNG image', 'Choose a file of text.'],
  ['\xff\xd8\xff', 'a JPEG image', 'Choose a file of text.'],
  ['SQLite format 3', 'an SQLite database', EXPORT],
  ['ARROW1', 'an Arrow file', EXPORT],
  ['\xff\xff\xff\xff', 'a binary file, perhaps an Arrow stream', EXPORT],
  ['\x80\x04\x95', 'a Python pickle', EXPORT],
  ['\x80\x05\x95', 'a Python pickle', EXPORT],
  ['\x93NUMPY', 'a NumPy array', EXPORT],
  ['BZh', 'a bzip2 archive', UNPACK],
  ['\xfd7zXZ', 'an xz archive', UNPACK],
  ['\x28\xb5\x2f\xfd', 'a Zstandard archive', UNPACK],
  ['7z\xbc\xaf', 'a 7-Zip archive', UNPACK],
  ['Rar!\x1a', 'a RAR archive', UNPACK],
  ['\xff\xfe\0\0', 'UTF-32 text', 'Save it as UTF-8.'],
  ['\0\0\xfe\xff', 'UTF-32 text', 'Save it as UTF-8.'],
];

const DOWNLOAD = 'Download the raw file again.';

const SERVER_ERROR = "a server's error message";
/** A sentence or a vector's word may be a tag, but then its line goes on with a cell or with numbers. */
const DATA_LINE = /^<\w+>[^<\n]*(\t\S|( -?\d+\.\d+){2})/;

const TEXT_KINDS: [start: RegExp, kind: string, advice: string][] = [
  [
    /^(<\?xml[^>]*>\s*)?<(!doctype html|!--|(html|head|body|meta|script|style|title|h1|div|table|center)[\s>])/i,
    'a web page (HTML)',
    DOWNLOAD,
  ],
  [/^(.*\n){1,20}<(!doctype html[^>]*>\s*<|html[^>]*>\s*<(head|body))/i, 'a web page (HTML)', DOWNLOAD],
  [/^HTTP\/[\d.]+ \d{3}\b/, "a server's reply with its headers", DOWNLOAD],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer', 'Fetch the real file with "git lfs pull".'],
  [/^\/annex\/objects\/|^(\.\.\/)*\.git\/annex\//, 'a git-annex pointer', 'Fetch the real file with "git annex get".'],
  [/^<\?xml|^<Error>/, 'an XML document', `If it is a server's error message, download the file again. ${EXPORT}`],
  [/^(error:? )?(\d{3}:? )?((\w+ )?not found|forbidden|unauthorized|access denied)\W*$/i, SERVER_ERROR, DOWNLOAD],
  [/^([45]\d\d:? [a-z ]+|too many requests|invalid username or password)\W*$/i, SERVER_ERROR, DOWNLOAD],
  [/^(access to \w+ \S+ is restricted|[a-z ]+\. redirecting to )[^\t\n]*\s*$/i, SERVER_ERROR, DOWNLOAD],
  [
    /^\{\s*("(status|code|statusCode|success|timestamp)"[^,]*,\s*)*"(error|message|detail)"\s*:[^[]*\}\s*$/,
    SERVER_ERROR,
    DOWNLOAD,
  ],
];

/** Names the common things that get saved in place of data. */
export function refuseOtherBinary(bytes: Uint8Array, name: string): void {
  const found = BINARY_KINDS.find(([signature]) => hasSignature(bytes, signature));
  if (found) throw new InputError(`${name} is ${found[1]}, which cannot be read. ${found[2]}`);
}

export function refuseOtherText(text: string, name: string): void {
  const start = text.slice(0, 2000).trimStart();
  if (DATA_LINE.test(start)) return;
  const found = TEXT_KINDS.find(([pattern]) => pattern.test(start));
  if (found) throw new InputError(`${name} is ${found[1]}, not a data file. ${found[2]}`);
}
