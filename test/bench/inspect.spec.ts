// npx playwright test -c test/bench inspect
import { createRequire } from 'node:module';
import type { Locator } from '@playwright/test';
import { expect, test } from '../e2e/support/fixtures';
import { expectRedrawn, openInspect, QUICK_NETWORK, sentenceBox, typePair } from '../e2e/support/inspect';

/** About as long as MSRP's sentences: 24 and 26 tokens once the ending is typed. */
const FIRST =
  'The council closed the old stone bridge on Tuesday after the river rose two metres overnight and flooded the market square, officials said.';
const SECOND = 'Officials said that the old bridge was shut on Tuesday because the river had risen by two metres';
const ENDING = ' and had flooded all the market square.';

function report(name: string, times: number[]): void {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(0);
  console.log(`${name}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, slowest ${at(1)} ms, of ${times.length}`);
}

/** From the key's own time stamp until after the frame that shows its explanation, in a window 1,000 px high. */
async function timeKeystrokes(inspect: Locator): Promise<number[]> {
  await typePair(inspect, FIRST, SECOND);
  await inspect.evaluate((cell) => cell.scrollIntoView());
  await sentenceBox(inspect, 'Second').press('ControlOrMeta+End');
  const times: number[] = [];
  for (const key of ENDING) {
    const watch = await inspect.locator('.inspection').evaluateHandle((view) => ({
      time: new Promise<number>((resolve) => {
        addEventListener(
          'keydown',
          ({ timeStamp }) => {
            const observer = new MutationObserver(() => {
              if (view.ariaBusy === 'true') return;
              observer.disconnect();
              requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
            });
            observer.observe(view, { attributeFilter: ['aria-busy'] });
          },
          { once: true },
        );
      }),
    }));
    await inspect.page().keyboard.type(key);
    times.push(await watch.evaluate(({ time }) => time));
  }
  await expect(sentenceBox(inspect, 'Second')).toHaveValue(SECOND + ENDING);
  return times;
}

test('from a keystroke to the redrawn Inspect cell', async ({ page }) => {
  await page.setViewportSize({ width: 1440, height: 1000 });
  const inspect = await openInspect(page, [
    QUICK_NETWORK,
    { model: 'bi-cnn-mi', settings: { epochs: 2 } },
    { model: 'bi-cnn-mi-plus', settings: { pretrainEpochs: 1 } },
    { model: 'acnn-lstm', settings: { epochs: 1 } },
  ]);
  for (const [index, name] of [
    [3, 'ACNN-LSTM'],
    [2, 'bi-cnn-mi-plus'],
    [0, 'Bi-CNN-MI'],
  ] as const) {
    await inspect.getByLabel('Run', { exact: true }).selectOption({ index });
    report(name, await timeKeystrokes(inspect));
  }
  await inspect.getByLabel('Beside it').selectOption({ index: 2 });
  await expectRedrawn(inspect);
  report('Two Bi-CNN-MI runs side by side', await timeKeystrokes(inspect));
});

test('for comparison, Plotly redrawing only the twelve heatmaps of one run', async ({ page }) => {
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve('plotly.js-cartesian-dist-min') });
  const times = await page.evaluate(async () => {
    const sides = [25, 10, 10, 27, 10, 10, 17, 6, 6, 4, 2, 2];
    const places = sides.map(() => document.body.appendChild(document.createElement('div')));
    const times: number[] = [];
    for (let round = 0; round <= 12; round++) {
      const start = performance.now();
      for (const [index, side] of sides.entries()) {
        const tickvals = [...Array(side).keys()];
        const z = tickvals.map((row) => tickvals.map((column) => Math.sin(round + row * column)));
        const axis = () => ({ tickvals, ticktext: tickvals.map((at) => `word${at}`) });
        const layout = { width: 380, height: 380, xaxis: axis(), yaxis: axis() };
        await Plotly.react(places[index], [{ type: 'heatmap', z }], layout, { displayModeBar: false });
      }
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      times.push(performance.now() - start);
    }
    // The first round makes the plots; the others only change them.
    return times.slice(1);
  });
  await expect(page.locator('.hm image')).toHaveCount(12);
  report('Plotly', times);
});
