import type { Message, Notice } from '../../../core/episode/notification.ts';
import type { Store } from '../../../store/store.ts';
import type { Channel } from '../settings.ts';
import type { Situation } from '../situation.ts';

/** One channel's turn to be brought up to date. */
export interface Briefing {
  channel: Channel;
  situation: Situation;
  /** What it was last told, by topic. */
  notices: ReadonlyMap<string, Notice>;
  store: Store;
}

/** What to remember about a topic from now on, if anything, and what to say about it, if anything. */
export interface News {
  topic: string;
  notice?: Notice;
  message?: Omit<Message, 'id' | 'at' | 'topic'>;
}

export function noticesOf<Type extends Notice['type']>(
  { notices }: Briefing,
  type: Type,
): Map<string, Extract<Notice, { type: Type }>> {
  const isOfType = (entry: [string, Notice]): entry is [string, Extract<Notice, { type: Type }>] =>
    entry[1].type === type;
  return new Map([...notices].filter(isOfType));
}

export function serviceTopic(key: string): string {
  return `service:${key}`;
}
