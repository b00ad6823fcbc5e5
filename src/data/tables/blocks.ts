import { quote, type Reading, skip, warn } from '../reading';
import { shareOf } from '../tally';
import { forEachLine } from './split-fields';
import type { Row, Table } from './table';

const REFERENCE_MARK = /^ref(erence)?\.?(\s?sent(ence)?\.?)?(\s?\d+)?\s?:\s*/i;
const BULLET = /^([-–—•*]|\d{1,2}[.)]|\(?[a-h]\))\s+|^[–—•]/;
const SCORE = /(?:#|[([]?\b(?:score|rating|grade) ?[:=])\s*(-?\d+(?:[.,]\d+)?)[)\].]?$/i;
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
  const opensSet = (line: Line, index: number): boolean => {
    const next = lines.at(index + 1);
    return next !== undefined && next.score !== '' && (line.score === '' || (isLed(next) && !isLed(line)));
  };
  const isScored = shareOf(lines, (line) => line.score !== '') >= 0.3 && lines.some(opensSet);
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
  // A reference may itself end in "#1".
  if (line.score !== '') return standsOut && line.afterGap;
  const blendsIn = isLed(line) && !line.afterGap && line.line > 1 && scoredNeighbours.every(isLed);
  return standsOut || (mayOpenSet && !blendsIn);
}

function parseLines(text: string, name: string): Line[] {
  const lines: Line[] = [];
  forEachLine(text, name, (content, line) => {
    const previous = lines.at(-1)?.line ?? 0;
    lines.push(parseLine(content, line, line > previous + 1 || previous === 0));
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
