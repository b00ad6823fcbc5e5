import { type RefObject, useMemo, useRef, useState } from 'react';
import type { RowRange } from '../../../notebook/analysis/answer-sheet';

/** Browsers cap an element's height, Firefox at 17 million pixels. A longer list scrolls faster instead. */
const TALLEST_TRACK = 8_000_000;
/** Rows are fetched in blocks, a block ahead on each side, so that most scrolling asks for nothing. */
const BLOCK = 50;
const SPARE_ROWS = 4;

export interface RowWindow {
  scroller: RefObject<HTMLDivElement | null>;
  rowHeight: number;
  viewHeight: number;
  /** The rows to fetch. */
  range: RowRange;
  /** How far down the list the view starts, and how far down the scroll track: the same unless the list is huge. */
  position: { list: number; track: number };
  onScroll(total: number): void;
  /** Goes back to the top, as a new filter should. */
  rewind(): void;
}

export function trackHeight(total: number, rowHeight: number): number {
  return Math.min(total * rowHeight, TALLEST_TRACK);
}

/** The rows to draw. */
export function rowsInView({ position, rowHeight, viewHeight }: RowWindow, total: number): number[] {
  const first = Math.max(0, Math.floor(position.list / rowHeight) - SPARE_ROWS);
  const end = Math.min(total, Math.ceil((position.list + viewHeight) / rowHeight) + SPARE_ROWS);
  return Array.from({ length: Math.max(0, end - first) }, (_, offset) => first + offset);
}

/** Where a `VirtualTable` is scrolled to. */
export function useRowWindow(rowHeight: number, rowsHigh: number): RowWindow {
  const scroller = useRef<HTMLDivElement>(null);
  const [position, setPosition] = useState({ list: 0, track: 0 });
  const viewHeight = rowHeight * rowsHigh;
  const block = Math.floor(position.list / rowHeight / BLOCK);
  const range = useMemo(() => ({ start: Math.max(0, block - 1) * BLOCK, end: (block + 2) * BLOCK }), [block]);

  function onScroll(total: number): void {
    const track = scroller.current?.scrollTop ?? 0;
    const room = trackHeight(total, rowHeight) - viewHeight;
    setPosition({ track, list: room > 0 ? (track * (total * rowHeight - viewHeight)) / room : 0 });
  }

  function rewind(): void {
    scroller.current?.scrollTo({ top: 0 });
    setPosition({ list: 0, track: 0 });
  }

  return { scroller, rowHeight, viewHeight, range, position, onScroll, rewind };
}
