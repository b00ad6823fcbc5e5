import { numericColumns } from '../alignment';
import type { Figure, Table } from '../figure';
import { element, type Markup } from '../markup';
import { formatValue } from '../numbers';
import { plotSvg } from '../svg/plot-svg';

function tableHtml(table: Table): Markup {
  const classes = numericColumns(table).map((numeric) => (numeric ? 'number' : undefined));
  const head = table.columns.map(({ title }, index) => element('th', { scope: 'col', class: classes[index] }, title));
  const body = table.rows.map((row) =>
    table.columns.map((column, index) => element('td', { class: classes[index] }, formatValue(row[index], column))),
  );
  const line = (cells: Markup[]): Markup => element('tr', {}, cells);
  return element('table', {}, element('thead', {}, line(head)), element('tbody', {}, body.map(line)));
}

export function figureHtml(figure: Figure): Markup {
  if (figure.kind === 'note') return element('p', { class: `note ${figure.tone}` }, figure.text);
  return element(
    'figure',
    { class: figure.kind },
    element('figcaption', {}, figure.title),
    figure.kind === 'table' ? tableHtml(figure) : plotSvg(figure),
    figure.caption && element('p', { class: 'muted' }, figure.caption),
  );
}
