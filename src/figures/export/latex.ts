import { numericColumns } from '../alignment';
import type { Table } from '../figure';
import { formatValue } from '../numbers';

const REPLACEMENTS = new Map([
  ...[...'&%$#_{}'].map((character) => [character, `\\${character}`] as const),
  // At the start of a row these would be read as arguments of the line break or rule before it.
  ...[...'[]*'].map((character) => [character, `{${character}}`] as const),
  ['\\', '\\textbackslash{}'],
  ['~', '\\textasciitilde{}'],
  ['^', '\\textasciicircum{}'],
  ['`', '\\textasciigrave{}'],
  ['<', '\\textless{}'],
  ['>', '\\textgreater{}'],
  ['|', '\\textbar{}'],
  // The symbols of our own tables that pdfLaTeX lacks, or sets badly, outside a formula.
  ['–', '--'],
  ['−', '$-$'],
  ['±', '$\\pm$'],
  ['×', '$\\times$'],
  ['≤', '$\\le$'],
  ['≥', '$\\ge$'],
  ['⊙', '$\\odot$'],
  ['→', '$\\to$'],
  ['β', '$\\beta$'],
  ['ρ', '$\\rho$'],
  ['χ', '$\\chi$'],
  ['Δ', '$\\Delta$'],
]);

function escapeLatex(text: string): string {
  const characters = [...text.replace(/[\s\p{Cc}]+/gu, ' ')];
  return characters.map((character) => REPLACEMENTS.get(character) ?? character).join('');
}

export function toLatex(table: Table): string {
  const line = (cells: string[]): string => `    ${cells.map(escapeLatex).join(' & ')} \\\\`;
  const { title, caption, columns, rows } = table;
  const alignments = numericColumns(table).map((numeric) => (numeric ? 'r' : 'l'));
  return [
    '% Needs \\usepackage{booktabs}',
    '\\begin{table}',
    '  \\centering',
    `  \\caption{${escapeLatex(caption ? `${title}. ${caption}` : title)}}`,
    `  \\begin{tabular}{${alignments.join('')}}`,
    '    \\toprule',
    line(columns.map((column) => column.title)),
    '    \\midrule',
    ...rows.map((row) => line(columns.map((column, index) => formatValue(row[index], column)))),
    '    \\bottomrule',
    '  \\end{tabular}',
    '\\end{table}\n',
  ].join('\n');
}
