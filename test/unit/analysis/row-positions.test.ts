import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rowsInView, trackHeight } from '../../../src/ui/cells/analysis/row-positions';

test('rows cover the view wherever it is, and both ends of any list can be reached', () => {
  const lists = fc.oneof(fc.integer({ min: 6, max: 50 }), fc.integer({ min: 6, max: 1_000_000 }));
  const property = fc.property(lists, fc.double({ min: 0, max: 1, noNaN: true }), (total, share) => {
    const shape = { total, rowHeight: 62, viewHeight: 372 };
    const room = trackHeight(shape) - shape.viewHeight;
    const scrollTop = Math.round(share * room);
    const rows = rowsInView(shape, scrollTop);
    expect(rows.length).toBeLessThan(15);
    expect(rows[0].top).toBeLessThanOrEqual(scrollTop);
    expect(rows.at(-1).top + 62).toBeGreaterThanOrEqual(scrollTop + 372);
    expect(rowsInView(shape, 0)[0]).toEqual({ index: 0, top: 0 });
    expect(rowsInView(shape, room).at(-1)).toEqual({ index: total - 1, top: trackHeight(shape) - 62 });
  });
  fc.assert(property, { seed: 1 });
});

test('a list that has just shrunk under the view still gives rows that exist', () => {
  expect(rowsInView({ total: 0, rowHeight: 62, viewHeight: 372 }, 5000)).toEqual([]);
  expect(rowsInView({ total: 8, rowHeight: 62, viewHeight: 372 }, 5000).at(-1).index).toBe(7);
});
