import { Database, FileDiff, GitPullRequestArrow, History, LayoutList, Pause } from 'lucide-react';

/** A row here gives a page its tab, its title, its line in the palette, and `g` then its letter. */
export const PAGES = [
  { to: '/', label: 'Fleet', icon: LayoutList, letter: 'f' },
  { to: '/changes', label: 'Changes', icon: FileDiff, letter: 'c' },
  { to: '/activity', label: 'Activity', icon: History, letter: 'a' },
  { to: '/review', label: 'Review', icon: GitPullRequestArrow, letter: 'r' },
  { to: '/holds', label: 'Holds', icon: Pause, letter: 'h' },
  { to: '/sources', label: 'Sources', icon: Database, letter: 's' },
] as const;

/** The tab that a path belongs under. */
export function pageAt(pathname: string): (typeof PAGES)[number] | undefined {
  const top = pathname.replace(/^(\/review)\/.+|^(\/)services\/.+/, '$1$2');
  return PAGES.find(({ to }) => to === top);
}
