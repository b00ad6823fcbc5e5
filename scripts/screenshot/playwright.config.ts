import { defineConfig } from '@playwright/test';
import benchmarks from '../../test/bench/playwright.config';

export default defineConfig({ ...benchmarks, testDir: '.' });
