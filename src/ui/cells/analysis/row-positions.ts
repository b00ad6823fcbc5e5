/** Browsers cap an element's height, Firefox at 17 million pixels. A longer list scrolls faster instead. */
const TALLEST_TRACK = 8_000_000;
const SPARE_ROWS = 2;

export interface ListShape {
  total: number;
  rowHeight: number;
  viewHeight: number;
}

export function trackHeight({ total, rowHeight }: ListShape): number {
  return Math.min(total * rowHeight, TALLEST_TRACK);
}

/** How far down the whole list the view starts: the scroll position itself, unless the track is shorter than the list. */
export function listOffset(shape: ListShape, scrollTop: number): number {
  const room = trackHeight(shape) - shape.viewHeight;
  if (room <= 0) return 0;
  return Math.round(Math.min(1, scrollTop / room) * (shape.total * shape.rowHeight - shape.viewHeight));
}

/** The rows to draw, each with its distance from the top of the track. */
export function rowsInView(shape: ListShape, scrollTop: number): { index: number; top: number }[] {
  const { total, rowHeight, viewHeight } = shape;
  const offset = listOffset(shape, scrollTop);
  const first = Math.max(0, Math.floor(offset / rowHeight) - SPARE_ROWS);
  const end = Math.min(total, Math.ceil((offset + viewHeight) / rowHeight) + SPARE_ROWS);
  return Array.from({ length: end - first }, (_, place) => {
    const index = first + place;
    return { index, top: index * rowHeight - offset + Math.round(scrollTop) };
  });
}
