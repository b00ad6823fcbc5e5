import { quote, type Reading, skip, warn } from '../reading';
import { shareOf } from '../tally';
import { forEachLine } from './split-fields';
import type { Row, Table } from './table';

const REFERENCE_MARK = /^ref(erence)?\.?(\s?sent(ence)?\.?)?(\s?\d+)?\s?:\s*/i;
const BULLET = /^([-–—•*]|\d{1,2}[.)]|\(?[a-h]\)|(candidate|paraphrase) ?(\d+|[a-h])?:)\s+|^[–—•]|^-(?=\p{L})/iu;
const SCORE_WORD = '(?:score|rating|grade)';
const SCORE_MARKS = [
  '#',
  String.raw`(?: [-–—|] |[,;] )?[([]?\b${SCORE_WORD} ?[:=]`,
  `(?<=[.?!] +)[([]?${SCORE_WORD} `,
  String.raw`(?<=[.?!] +)[([](?=\d\d?\D)`,
  String.raw`\t`,
];
/** As in `#4`, `Score: 4`, `score 4/5`, `(4)`, or a number after a tab. */
const SCORE = new RegExp(String.raw`(?:${SCORE_MARKS.join('|')})\s*(-?\d+(?:[.,]\d+)?)(?: ?/ ?\d+)?[)\].]?$`, 'i');
const UNFILLED_SCORE = new RegExp(String.raw`(?:(?<=[.?!] ?)#|\b${SCORE_WORD}:) ?\S{0,4}$`, 'i');
/** "We are #1", where a score would follow the sentence's last mark. */
const OWN_NUMBER = /\p{L} #\d+\.?$/u;
/** Further back than any score mark reaches, so that a very long line costs no more than a short one. */
const SCORE_REACH = 40;

interface Line {
  line: number;
  text: string;
  /** The text with whatever looked like a score. */
  whole: string;
  score: string;
  marked: boolean;
  bulleted: boolean;
  indented: boolean;
  afterGap: boolean;
}

export function looksLikeBlocks(sample: string, name: string): boolean {
  const lines = parseLines(sample, name);
  if (shareOf(lines, (line) => /\S\t+\S/.test(line.text)) > 0.5) return false;
  // The second half of a table's broken record can look like a candidate and its score.
  const hasTableRow = lines.some((line) => line.text.includes('\t') && /\t[\d.,]+$/.test(line.whole));
  const opensSet = (line: Line, index: number): boolean => {
    const next = lines.at(index + 1);
    if (!next?.score || line.text.includes('\t')) return false;
    return line.score === '' || (isLed(next) && !isLed(line)) || endsInOwnNumber(line, [next]);
  };
  const isScored = !hasTableRow && shareOf(lines, (line) => line.score !== '') >= 0.3 && lines.some(opensSet);
  return isScored || shareOf(lines, (line) => line.marked) >= 0.1;
}

/** Ranking sets as text: a reference, then a line for each candidate that ends in `#4` or `Score: 4`. */
export function readBlocks(text: string, reading: Reading): Table {
  const lines = parseLines(text, reading.name);
  const hasScores = lines.some((line) => line.score !== '');
  const usesGaps = lines.some((line, index) => line.afterGap && index > 1);
  const sets: { reference: Line; candidates: Line[] }[] = [];
  for (const [index, line] of lines.entries()) {
    const current = sets.at(-1);
    const neighbours = [lines[index - 1], lines[index + 1]].filter((other) => other?.score);
    if (isReference(line, neighbours, index === 0 || line.afterGap || (hasScores && !usesGaps))) {
      sets.push({ reference: line, candidates: [] });
    } else if (current) {
      if (line.afterGap && !isLed(line) && current.candidates.length > 0) {
        warn(reading, line.line, `Read as a candidate for line ${current.reference.line}, though it follows a gap.`);
      }
      current.candidates.push(line);
    } else {
      skip(reading, line.line, 'this candidate has no reference above it');
    }
  }

  const rows: Row[] = [];
  let count = 0;
  for (const { reference, candidates } of sets) {
    if (candidates.length === 0) skip(reading, reference.line, `${quote(reference.whole)} has no candidates under it`);
    const usable = candidates.filter((candidate) => candidate.score !== '' || !hasScores);
    for (const { line, score } of candidates) {
      if (hasScores && score === '') skip(reading, line, `this candidate for line ${reference.line} has no score`);
    }
    if (usable.length > 0) count++;
    // A dash or a number that opens only some of the candidates belongs to their sentences.
    const isList = shareOf(candidates, (candidate) => candidate.bulleted) > 0.5;
    for (const { line, text, score } of usable) {
      rows.push({
        line,
        cells: [String(count), reference.whole, isList ? text.replace(BULLET, '').trim() : text, score],
      });
    }
  }
  return { columns: ['set', 'reference', 'candidate', 'score'], named: true, rows };
}

function isLed(line: Line): boolean {
  return line.bulleted || line.indented;
}

function isReference(line: Line, scoredNeighbours: Line[], mayOpenSet: boolean): boolean {
  if (line.marked) return true;
  const standsOut = !isLed(line) && scoredNeighbours.length > 0 && scoredNeighbours.every(isLed);
  if (line.score !== '') return line.afterGap && (standsOut || endsInOwnNumber(line, scoredNeighbours));
  if (!line.afterGap && UNFILLED_SCORE.test(line.text.slice(-SCORE_REACH))) return false;
  const blendsIn = isLed(line) && !line.afterGap && line.line > 1 && scoredNeighbours.every(isLed);
  return standsOut || (mayOpenSet && !blendsIn);
}

function endsInOwnNumber(line: Line, scoredNeighbours: Line[]): boolean {
  const endsSo = ({ whole }: Line): boolean => OWN_NUMBER.test(whole.slice(-SCORE_REACH));
  return endsSo(line) && scoredNeighbours.length > 0 && !scoredNeighbours.some(endsSo);
}

function parseLines(text: string, name: string): Line[] {
  const lines: Line[] = [];
  let previous = 0;
  forEachLine(text, name, (content, line) => {
    const parsed = parseLine(content, line, line > previous + 1 || previous === 0);
    const above = lines.at(-1);
    const isScoreAlone = parsed.text === '' && parsed.score !== '' && !parsed.afterGap;
    if (isScoreAlone && above && above.score === '' && !above.afterGap && !above.marked) above.score = parsed.score;
    else lines.push(parsed);
    previous = line;
  });
  return lines;
}

function parseLine(content: string, line: number, afterGap: boolean): Line {
  const trimmed = content.trim();
  const marked = REFERENCE_MARK.test(trimmed);
  const bulleted = BULLET.test(trimmed);
  const whole = trimmed.replace(REFERENCE_MARK, '');
  const scored = marked ? null : SCORE.exec(whole.slice(-SCORE_REACH));
  const text = whole.slice(0, whole.length - (scored?.[0].length ?? 0)).trim();
  return { line, text, whole, score: scored?.[1] ?? '', marked, bulleted, indented: /^\s/.test(content), afterGap };
}
