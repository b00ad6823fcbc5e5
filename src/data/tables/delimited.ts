import { namesSentences } from '../columns/names';
import { isValue } from '../columns/values';
import type { Format } from '../read-options';
import { type Reading, skip, warn } from '../reading';
import { shareOf, tally } from '../tally';
import { HEADER_ROWS, tableOfGrid } from './header';
import { type QuotedReading, splitLiterally, splitWithQuotes } from './split-fields';
import { filledWidth, isBlank, type Row, type Table } from './table';

/** In order of trust: a comma is the likeliest to be part of a sentence. */
const SEPARATORS = { tsv: '\t', pipes: '|', semicolons: ';', csv: ',' } satisfies Partial<Record<Format, string>>;
export type DelimitedFormat = keyof typeof SEPARATORS;

const MARKDOWN_RULE = /^:?-{3,}:?$|^$/;

/** The separator under which `sample` has a known header, or else the most even rows. Undefined if it is no table. */
export function detectSeparator(sample: string, name: string): DelimitedFormat | undefined {
  const fits = (Object.keys(SEPARATORS) as DelimitedFormat[]).map((format) => {
    const readings = [
      splitLiterally(sample, SEPARATORS[format], name),
      splitWithQuotes(sample, SEPARATORS[format], name).rows,
    ];
    const known = readings.some((rows) => rows.slice(0, HEADER_ROWS).some((row) => namesSentences(row.cells)));
    const isProse = isPunctuation(SEPARATORS[format], sample, readings[0]);
    return { format, known, evenness: isProse ? 0 : Math.max(...readings.map(evenness)) };
  });
  const isTabbed = shareOf(splitLiterally(sample, '\t', name), (row) => filledWidth(row.cells) > 1) >= 0.8;
  const best = Math.max(...fits.map((fit) => fit.evenness));
  const even = fits.find((fit) => fit.evenness >= Math.max(0.5, best - 0.25));
  return fits.find((fit) => fit.known)?.format ?? (isTabbed ? 'tsv' : even?.format);
}

/** In running text a space follows nearly every comma, and no part of a line is a label. */
function isPunctuation(separator: string, sample: string, rows: Row[]): boolean {
  const spaced = shareOf(
    sample.split(separator).slice(1),
    (rest) => /^[\s\d]|^["'”’] /.test(rest) && !rest.startsWith(' "'),
  );
  return (
    ',;'.includes(separator) &&
    spaced > 0.9 &&
    shareOf(rows, (row) => row.cells.some((cell) => cell !== '' && isValue(cell))) < 0.5
  );
}

/** The share of rows with the commonest number of cells. Rows with more count as half, as some corpora are ragged. */
function evenness(all: Row[]): number {
  const rows = all.filter((row) => !isBlank(row));
  const split = rows.filter((row) => filledWidth(row.cells) > 1);
  const [[width] = [0]] = tally(split.map((row) => row.cells.length));
  if (split.length < rows.length / 2) return 0;
  return shareOf(rows, (row) => row.cells.length === width) + shareOf(rows, (row) => row.cells.length > width) / 2;
}

export function readDelimited(text: string, format: DelimitedFormat, reading: Reading): Table {
  const rows = splitRows(text, SEPARATORS[format], reading);
  const isRule = (row: Row): boolean => format === 'pipes' && row.cells.every((cell) => MARKDOWN_RULE.test(cell));
  const grid = rows.filter((row) => !isRule(row));
  return { ...tableOfGrid(grid, reading), isUnended: !text.endsWith('\n') };
}

function splitRows(text: string, separator: string, reading: Reading): Row[] {
  const { name, options, layout } = reading;
  if (options.quotes === 'literal' || !text.includes('"')) {
    layout.quotes = options.quotes;
    return splitLiterally(text, separator, name);
  }
  const quoted = splitWithQuotes(text, separator, name);
  layout.quotes = options.quotes ?? (quotesAreQuoting(text, quoted, separator, name) ? 'quoting' : 'literal');
  if (layout.quotes === 'literal') {
    if (quoted.fields.wrapped > 0 && signsOfLiteralQuotes(quoted) === 0) {
      warn(
        reading,
        null,
        'Some cells stand in quotes that they do not need. The quotes were kept as part of the text.',
      );
    }
    return splitLiterally(text, separator, name);
  }
  for (const line of quoted.malformed) skip(reading, line, 'a quote opens a cell and does not close it');
  for (const { line, last, whole } of quoted.spans) {
    if (separator === '\t' || whole) warn(reading, line, `A quoted cell runs on to line ${last}: read as one record.`);
  }
  return quoted.rows;
}

function signsOfLiteralQuotes({ malformed, spans, fields }: QuotedReading): number {
  return malformed.length + spans.filter((span) => span.whole).length + fields.bareWithQuote;
}

/** Decided once for the file. CSV quotes by convention; a tab-separated file must show that its writer does. */
function quotesAreQuoting(text: string, quoted: QuotedReading, separator: string, name: string): boolean {
  const { fields } = quoted;
  const against = signsOfLiteralQuotes(quoted);
  if (separator === ',' || separator === ';') return fields.escaped > 0 || fields.wrapped >= against;
  const quotesAllText = fields.bareWithSpace === 0;
  const quotesAllCommas = fields.wrappedWithComma > 0 && fields.bareWithComma === 0;
  const systematic = quotesAllText || (quotesAllCommas && against === 0);
  if (fields.escaped + (systematic ? fields.wrapped : 0) <= against) return false;
  // Literal quotes in two cells can pass for one quoted cell, but then their row loses its shape.
  const uneven = countUneven(quoted.rows);
  return uneven === 0 || uneven <= countUneven(splitLiterally(text, separator, name));
}

function countUneven(rows: Row[]): number {
  const widths = rows.filter((row) => !isBlank(row)).map((row) => row.cells.length);
  const [[, even] = [0, 0]] = tally(widths);
  return widths.length - even;
}
