// Takes docs/inspect.png: npm run build && npx playwright test -c scripts/screenshot
import { cellsOfType } from '../../test/e2e/support/app';
import { expect, test } from '../../test/e2e/support/fixtures';
import { heatmap, hoverCell, runNotebook, sentenceBox, typePair } from '../../test/e2e/support/inspect';

const FIRST = 'The council closed the old bridge after the river rose two metres in the night.';
const SECOND = 'After the river climbed two metres overnight, the council shut the old bridge.';
const MOST_BYTES = 400_000;

const CELLS = [
  { id: 'data', type: 'data', name: 'Data' },
  { id: 'pretrain', type: 'pretrain', name: 'Pretrain', inputs: { data: ['data'] } },
  { id: 'train', type: 'train', name: 'Train', inputs: { data: ['data'], init: ['pretrain'] } },
  { id: 'inspect', type: 'inspect', name: 'Inspect', inputs: { train: ['train'] } },
];

test.use({ viewport: { width: 1440, height: 1700 }, deviceScaleFactor: 1.25 });

test('Inspect, on a Bi-CNN-MI trained on the built-in sample', async ({ page }) => {
  await runNotebook(page, 'Screenshot', CELLS);
  const inspect = cellsOfType(page, 'inspect');
  await typePair(inspect, FIRST, SECOND);
  await sentenceBox(inspect, 'Second').blur();
  await inspect.evaluate((cell) => cell.scrollIntoView());
  const level = inspect.locator('[data-level="sn"]');
  await hoverCell(heatmap(level, 'Pooling grid'), [3, 8], [10, 10]);

  const [cell, last] = [await inspect.boundingBox(), await level.boundingBox()];
  if (!cell || !last) throw new Error('Inspect is not on the screen.');
  const clip = { ...cell, height: last.y + last.height + 15 - cell.y };
  const png = await page.screenshot({ path: 'docs/inspect.png', clip });
  expect(png.length).toBeLessThan(MOST_BYTES);
});
