import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type Theme = 'light' | 'dark';
export type ThemeChoice = Theme | 'system';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

export const useThemeChoice = create<{ choice: ThemeChoice }>()(
  persist(() => ({ choice: 'system' as ThemeChoice }), { name: 'paraphrase-lab-theme', version: 1 }),
);

const useShownTheme = create<{ theme: Theme }>(() => ({ theme: 'light' }));

/** The theme on screen. The tokens have already changed when this does, so a plot can read them as it redraws. */
export function useTheme(): Theme {
  return useShownTheme((state) => state.theme);
}

function showTheme(): void {
  const { choice } = useThemeChoice.getState();
  const isDark = choice === 'system' ? systemIsDark.matches : choice === 'dark';
  const theme = isDark ? 'dark' : 'light';
  document.documentElement.dataset.theme = theme;
  useShownTheme.setState({ theme });
}

export function followTheme(): void {
  showTheme();
  useThemeChoice.subscribe(showTheme);
  systemIsDark.addEventListener('change', showTheme);
}
