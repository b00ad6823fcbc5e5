/// <reference types="vite-plugin-pwa/vanillajs" />
import { registerSW } from 'virtual:pwa-register';
import { create } from 'zustand';

/** `install` is set once a newer version of the app has been fetched. It reloads the page. */
export const useUpdate = create<{ install: (() => void) | null }>(() => ({ install: null }));

export function workOffline(): void {
  const install = registerSW({ onNeedRefresh: () => useUpdate.setState({ install: () => void install() }) });
}
