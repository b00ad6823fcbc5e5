import { readFileSync } from 'node:fs';
import { expect, type Locator, type Page } from '@playwright/test';
import { cellNamed, chooseFile, chooseFromMenu } from './app';

/** Opens a notebook of these cells. Each is `[type, name, settings, inputs]`, and its name is also its id. */
export async function openCells(page: Page, cells: [string, string, object?, object?][]): Promise<void> {
  const listed = cells.map(([type, name, settings, inputs]) => ({ id: name, type, name, settings, inputs }));
  await openNotebook(page, { id: 'test', title: 'Analysis', cells: listed });
}

export async function openNotebook(page: Page, notebook: object): Promise<void> {
  const before = await page.getByRole('main').getAttribute('data-notebook');
  const file = JSON.stringify({ format: 'paraphrase-lab', version: 1, notebooks: [{ version: 1, notebook }] });
  const open = () => chooseFromMenu(page, 'File', 'Open a notebook file…');
  await chooseFile(page, open, 'notebook.json', Buffer.from(file));
  await expect(page.getByRole('main')).not.toHaveAttribute('data-notebook', before ?? '');
}

export async function upload(page: Page, cellName: string, label: string, name: string, content: string | Buffer) {
  const cell = cellNamed(page, cellName);
  await cell
    .getByLabel(label, { exact: true })
    .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
  await expect(cell.getByRole('button', { name: `Remove ${name}` })).toBeVisible({ timeout: 120_000 });
}

export function figureNamed(cell: Locator, name: string | RegExp): Locator {
  return cell.getByRole('figure', { name, exact: true });
}

export function bodyRows(figure: Locator): Locator {
  return figure.locator('tbody tr');
}

export function tableOf(figure: Locator): Promise<string[][]> {
  return figure
    .locator('tr')
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));
}

/** The first sets of the built-in sample, as a user's own file. */
export function rankingFile(sets: number): string {
  const blocks = readFileSync('public/sample/ranking-sets.txt', 'utf8')
    .trim()
    .split(/\n\s*\n/);
  return `${blocks.slice(0, sets).join('\n\n')}\n`;
}
