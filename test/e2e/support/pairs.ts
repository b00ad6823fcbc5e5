import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { cellsOfType, newNotebook, openApp } from './app';

/** Thirty labelled pairs. */
export const FEW_PAIRS = readFileSync(new URL('../../fixtures/bundles/pairs.tsv', import.meta.url));

export async function uploadTrainingFile(page: Page, name: string, content: Buffer | string): Promise<void> {
  const file = { name, mimeType: 'text/plain', buffer: Buffer.from(content) };
  await cellsOfType(page, 'data').first().getByLabel('Training file', { exact: true }).setInputFiles(file);
}

/** Opens *Your own data* on a few pairs. */
export async function openWithFewPairs(page: Page, name = 'pairs.tsv'): Promise<void> {
  await openApp(page);
  await newNotebook(page, 'Your own data');
  await uploadTrainingFile(page, name, FEW_PAIRS);
  await expect(page.getByRole('list', { name: 'Datasets' })).toContainText(name);
}
