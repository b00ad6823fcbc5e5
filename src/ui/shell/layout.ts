import { create } from 'zustand';

export type DialogName = 'backend' | 'storage' | 'shortcuts';

/** Below this width, which shell.css repeats, the sidebar lies over the notebook. */
const roomForSidebar = matchMedia('(min-width: 1100px)');

export const useLayout = create<{ isSidebarOpen: boolean; dialog: DialogName | null }>(() => ({
  isSidebarOpen: roomForSidebar.matches,
  dialog: null,
}));

roomForSidebar.addEventListener('change', ({ matches }) => useLayout.setState({ isSidebarOpen: matches }));

export function toggleSidebar(): void {
  useLayout.setState(({ isSidebarOpen }) => ({ isSidebarOpen: !isSidebarOpen }));
}

export function uncoverNotebook(): void {
  if (!roomForSidebar.matches) useLayout.setState({ isSidebarOpen: false });
}

export function openDialog(dialog: DialogName): void {
  useLayout.setState({ dialog });
}

export function closeDialog(): void {
  useLayout.setState({ dialog: null });
}
