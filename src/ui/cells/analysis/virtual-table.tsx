import type { CSSProperties, ReactElement, ReactNode } from 'react';
import type { Page } from '../../../notebook/analysis/answer-sheet';
import { classNames, Notice } from '../../controls';
import type { LiveQuery } from '../use-query';
import { type RowWindow, rowsInView, trackHeight } from './use-row-window';
import './virtual-table.css';

const HEADER_HEIGHT = 30;

export interface VirtualColumn<Row> {
  title: string;
  /** A CSS grid track. */
  width: string;
  isNumber?: boolean;
  /** Keeps the title for screen readers only. */
  hideTitle?: boolean;
  render(row: Row): ReactNode;
}

interface VirtualTableProps<Row> {
  label: string;
  columns: readonly VirtualColumn<Row>[];
  query: LiveQuery<Page<Row>>;
  window: RowWindow;
  /** What to do when there are no rows. */
  empty: string;
  /** A click anywhere on a row. The row must also hold a button that does the same, for the keyboard. */
  onOpen(row: Row): void;
  isChosen?(row: Row): boolean;
}

/** A table of any length, of which only the rows in view exist. The worker holds the rest. */
export function VirtualTable<Row>(props: VirtualTableProps<Row>): ReactElement {
  const { label, columns, query, window, empty, onOpen, isChosen } = props;
  const { total = 0, start = 0, rows = [] } = query.value ?? {};
  const { rowHeight, viewHeight, position } = window;
  if (query.error) return <Notice tone="error">{query.error}</Notice>;

  function drawRow(index: number): ReactElement {
    const row: Row | undefined = rows[index - start];
    const top = position.track + index * rowHeight - position.list;
    return (
      <tr
        key={index}
        aria-rowindex={index + 2}
        className={classNames(!row && 'waiting', row && isChosen?.(row) && 'chosen')}
        style={{ top, height: rowHeight }}
        // Selecting a row's text to copy it also ends in a click.
        onClick={() => row && getSelection()?.isCollapsed !== false && onOpen(row)}
      >
        {columns.map((column, place) => (
          <td key={place} className={classNames(column.isNumber && 'number')}>
            {row && column.render(row)}
          </td>
        ))}
      </tr>
    );
  }

  const style = { '--columns': columns.map(({ width }) => width).join(' '), maxHeight: viewHeight + HEADER_HEIGHT };
  return (
    <div
      ref={window.scroller}
      className="virtual-table"
      style={style as CSSProperties}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it has to scroll by keyboard too
      tabIndex={0}
      onScroll={() => window.onScroll(total)}
    >
      <table aria-label={label} aria-rowcount={total + 1} aria-busy={query.pending}>
        <thead>
          <tr aria-rowindex={1} style={{ height: HEADER_HEIGHT }}>
            {columns.map(({ title, isNumber, hideTitle }, place) => (
              <th key={place} scope="col" className={classNames(isNumber && 'number')}>
                <span className={classNames(hideTitle && 'visually-hidden')}>{title}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody style={{ height: trackHeight(total, rowHeight) }}>{rowsInView(window, total).map(drawRow)}</tbody>
      </table>
      {total === 0 && <p className="muted">{query.value ? empty : 'Reading the pairs…'}</p>}
    </div>
  );
}
