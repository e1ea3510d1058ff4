import { create } from 'zustand';
import { persist } from 'zustand/middleware';

/** Speech input and a tremor both press keys by accident, so single keys can be turned off (WCAG 2.1.4). */
export const useSingleKeys = create<{ areOn: boolean }>()(
  persist((): { areOn: boolean } => ({ areOn: true }), { name: 'driftline-single-keys' }),
);

type Overlay = 'palette' | 'sheet';

export const useOverlay = create<{ open?: Overlay }>(() => ({}));

export function openOverlay(open: Overlay): void {
  useOverlay.setState({ open });
}

export function closeOverlay(): void {
  useOverlay.setState({ open: undefined });
}

export const useNotice = create<{ text?: string }>(() => ({}));

const NOTICE_MS = 4000;
let noticeTimer: ReturnType<typeof setTimeout> | undefined;

/** Says what came of a key, where the screen would not show it. */
export function notify(text: string): void {
  clearTimeout(noticeTimer);
  useNotice.setState({ text });
  noticeTimer = setTimeout(() => useNotice.setState({ text: undefined }), NOTICE_MS);
}
