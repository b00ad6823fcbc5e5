import { InputError } from '../../base/errors';
import { checkFileSize } from '../limits';
import { choosePart, type Reading } from '../reading';
import { isTar, MAX_NESTING, nestedTooDeep } from './archive-entries';
import { type Member, tarMembers, zipMembers } from './archives';
import { gunzipChunks } from './inflate';
import { hasSignature, refuseOtherBinary } from './signatures';
import { collectBytes } from './streams';

export interface Content {
  kind: 'text' | 'parquet' | 'xlsx';
  bytes: Uint8Array;
}

const CLUTTER = /\/$|(^|\/)(__MACOSX\/|\.[^/.]|~\$|_SUCCESS$|Thumbs\.db$|desktop\.ini$)/;
const NOT_DATA = [
  /(^|\/)(read_?me|licen[cs]e|copying|notice|changelog|citation|dataset_infos?)(?![a-z])[^/]*$/i,
  /\.(md|html?|pdf|rtf|docx?|bib|png|jpe?g|ya?ml|py|ipynb|pl|r|sh)$/i,
];
const OTHER_OFFICE_FILE = /^(word\/document\.xml|ppt\/|content\.xml$|Index\/Document\.iwa|xl\/workbook\.bin)/;

/** Opens archives, by their content, until it reaches a file that is none. */
export async function unpack(file: Uint8Array, reading: Reading): Promise<Content> {
  const { name } = reading;
  let bytes = file;
  for (let depth = 0; depth <= MAX_NESTING; depth++) {
    checkFileSize(name, bytes.length);
    if (hasSignature(bytes, '\x1f\x8b')) {
      bytes = await collectBytes(gunzipChunks([bytes], name, 'gzip'), name);
    } else if (isTar(bytes)) {
      bytes = await chooseMember(tarMembers(bytes, name), reading).read();
    } else if (hasSignature(bytes, 'PK\x03\x04') || hasSignature(bytes, 'PK\x05\x06')) {
      const members = zipMembers(bytes, name);
      if (members.some((member) => member.name === 'xl/workbook.xml')) return { kind: 'xlsx', bytes };
      bytes = await chooseMember(members, reading).read();
    } else {
      refuseOtherBinary(bytes, name);
      return { kind: hasSignature(bytes, 'PAR1\x15') || isWholeParquet(bytes) ? 'parquet' : 'text', bytes };
    }
  }
  throw nestedTooDeep(name);
}

function isWholeParquet(bytes: Uint8Array): boolean {
  return hasSignature(bytes, 'PAR1') && hasSignature(bytes, 'PAR1', bytes.length - 4);
}

function chooseMember(members: Member[], reading: Reading): Member {
  if (members.some((member) => OTHER_OFFICE_FILE.test(member.name))) {
    throw new InputError(
      `${reading.name} is an office document of a kind that cannot be read. Save it as .xlsx or CSV.`,
    );
  }
  const files = members.filter((member) => !CLUTTER.test(member.name));
  const likely = files.filter((member) => !NOT_DATA.some((pattern) => pattern.test(member.name)));
  return choosePart(reading, 'files', files, likely);
}
