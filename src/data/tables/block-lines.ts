import { isProse, numberOf, SAMPLE_ROWS } from '../columns/values';
import { shareOf } from '../tally';
import { forEachLine } from './split-fields';
import { isBlank, type Row, sampleOf } from './table';

/** A line of ranking blocks, before it is known to be a reference or a candidate. */
export interface Line {
  line: number;
  text: string;
  /** The text with whatever looked like a score. */
  whole: string;
  score: string;
  /** It opens with `Reference:` or the like. */
  marked: boolean;
  bulleted: boolean;
  indented: boolean;
  afterGap: boolean;
}

const REFERENCE_MARK = /^\*{0,2}ref(erence)?\.?(\s?sent(ence)?\.?)?(\s?\d+)?\s?(\*\*:|:\*\*|:)\s*/i;
export const BULLET =
  /^([-–—•*+]|\(?(\d{1,2}|[a-h])[.):]|(cand(idate)?|paraphrase) ?(\d+|[a-h])?:)\s+|^[–—•]|^-(?=\p{L})/iu;

/** Further back than any score mark reaches, so that a very long line costs no more than a short one. */
export const SCORE_REACH = 40;
export const SCORE_WORD = '(?:score|rating|grade)';
const SCORE_MARKS = [
  '#',
  String.raw`(?: [-–—|] |[,;] )?(?:[([]|\*\*)?\b${SCORE_WORD} ?[:=](?:\*\*)?`,
  `(?<=[.?!] +)[([]?${SCORE_WORD} `,
  String.raw`(?<=[.?!] +)[([](?=\d\d?\D)`,
  String.raw`\t`,
];
const OUT_OF = String.raw`(?: ?/ ?\d+)?`;
const SMALL_SCORE = String.raw`(\d\d?(?:[.,]\d+)?)${OUT_OF}`;

/** Splits a line into its sentence and its score, which is empty if it has none. */
type Notation = (whole: string) => [text: string, score: string];

function scoreLast(pattern: string): Notation {
  const ending = new RegExp(`${pattern}$`, 'i');
  return (whole) => {
    const [found, score] = ending.exec(whole.slice(-SCORE_REACH)) ?? ['', ''];
    return [whole.slice(0, whole.length - found.length).trim(), score];
  };
}

/** As in `#4`, `Score: 4`, `score 4/5`, `(4)`, or a number after a tab. */
const markedScore = scoreLast(String.raw`(?:${SCORE_MARKS.join('|')})\s*(-?\d+(?:[.,]\d+)?)${OUT_OF}(?:[)\].]|\*\*)?`);
/** As in `It rained. 4` or `It rained - 4`. */
const bareScore = scoreLast(`(?:(?<=[.?!])|[:=]| [-–—]| ->) +${SMALL_SCORE}`);

/** As in `4 It rained.`, `[4]`, `4:` or `Score 4 -`. Before a full stop or a lone bracket, a number is a list's. */
const OPENING_SCORE = new RegExp(
  String.raw`^(?:[-–•*] )?(?:${SCORE_WORD}:? ?|#|[([])?${SMALL_SCORE}(?:(?<=[([].+)[)\]])?(?::| [-–—])?\s+`,
  'i',
);
const scoreFirst: Notation = (whole) => {
  const [found, score] = OPENING_SCORE.exec(whole) ?? ['', ''];
  return [whole.slice(found.length), score];
};

const LEAST_UNMARKED_SCORES = 3;
const SPACED_CELLS = /\S {2,}\S|" "/;

/** One notation serves the whole file. Those without a mark count only where the lines fall into scored sets. */
export function linesOfText(text: string, name: string): Line[] {
  const sample = sampleOf(text);
  const fits = (notation: Notation): boolean => {
    const lines = parseLines(sample, name, notation);
    if (notation === markedScore) return formScoredSets(lines);
    const scored = lines.filter((line) => line.score !== '');
    const isTable = shareOf(scored, (line) => SPACED_CELLS.test(line.text)) > 0.5;
    return scored.length >= LEAST_UNMARKED_SCORES && !isTable && formScoredSets(lines);
  };
  return parseLines(text, name, [markedScore, bareScore, scoreFirst].find(fits) ?? markedScore);
}

/** A sheet of blocks has one sentence on each row, and a number beside each candidate. Undefined for any other. */
export function linesOfGrid(grid: Row[]): Line[] | undefined {
  const parts = ({ cells }: Row): [texts: string[], numbers: string[]] => [
    cells.filter((cell) => cell !== '' && numberOf(cell) === undefined),
    cells.filter((cell) => numberOf(cell) !== undefined),
  ];
  const isOneSentence = (row: Row): boolean => parts(row)[0].length === 1 && parts(row)[1].length <= 1;
  if (!grid.every((row) => isBlank(row) || isOneSentence(row))) return undefined;
  const rows = grid.filter((row) => !isBlank(row));
  const lines = rows.map((row, index) => {
    const [[text], [score = '']] = parts(row);
    const afterGap = index === 0 || row.line > rows[index - 1].line + 1;
    return parseLine(text, row.line, afterGap, (whole) => [whole, score]);
  });
  const sample = lines.slice(0, SAMPLE_ROWS);
  return shareOf(sample, (line) => isProse(line.text)) > 0.5 && formScoredSets(sample) ? lines : undefined;
}

/** Most lines have a score, references stand among them, and the scores do not just count the lines. */
function formScoredSets(lines: Line[]): boolean {
  const scored = [...lines.entries()].filter(([, line]) => line.score !== '');
  const opening = scored.filter(([index]) => lines[index - 1]?.score === '').length;
  const counting = shareOf(scored, ([index, { score }]) => Number(score) === Number(lines[index - 1]?.score) + 1);
  return scored.length >= lines.length / 2 && opening >= lines.length / 20 && lines[0]?.score === '' && counting < 0.8;
}

function parseLines(text: string, name: string, notation: Notation): Line[] {
  const lines: Line[] = [];
  let previous = 0;
  forEachLine(text, name, (content, line) => {
    const parsed = parseLine(content, line, line > previous + 1 || previous === 0, notation);
    const above = lines.at(-1);
    const isScoreAlone = parsed.text === '' && parsed.score !== '' && !parsed.afterGap;
    if (isScoreAlone && above && above.score === '' && !above.afterGap && !above.marked) above.score = parsed.score;
    else lines.push(parsed);
    previous = line;
  });
  return lines;
}

function parseLine(content: string, line: number, afterGap: boolean, notation: Notation): Line {
  const trimmed = content.trim();
  const marked = REFERENCE_MARK.test(trimmed);
  const whole = trimmed.replace(REFERENCE_MARK, '');
  const [text, score] = marked ? [whole, ''] : notation(whole);
  return { line, text, whole, score, marked, bulleted: BULLET.test(text), indented: /^\s/.test(content), afterGap };
}
