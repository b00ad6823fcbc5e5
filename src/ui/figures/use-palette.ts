import { DARK, LIGHT, type Palette } from '../../figures/colours';
import { useTheme } from '../state/theme';

export function usePalette(): Palette {
  return useTheme() === 'dark' ? DARK : LIGHT;
}
