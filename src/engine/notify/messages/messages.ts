import type { Message, Notice } from '../../../core/episode/notification.ts';
import type { Store } from '../../../store/store.ts';
import type { FleetState } from '../fleet-state.ts';
import type { Channel } from '../settings.ts';

/** One channel's turn to be brought up to date. */
export interface ChannelState {
  channel: Channel;
  fleetState: FleetState;
  /** What it was last told, by topic. */
  notices: ReadonlyMap<string, Notice>;
  store: Store;
}

export type Content = Omit<Message, 'id' | 'at' | 'topic'>;

/** What to remember about a topic from now on, if anything, and what to say about it, if anything. */
export interface TopicUpdate {
  topic: string;
  notice?: Notice;
  message?: Content;
}

export function noticesOf<Type extends Notice['type']>(
  { notices }: ChannelState,
  type: Type,
): Map<string, Extract<Notice, { type: Type }>> {
  const isOfType = (entry: [string, Notice]): entry is [string, Extract<Notice, { type: Type }>] =>
    entry[1].type === type;
  return new Map([...notices].filter(isOfType));
}

export function serviceTopic(key: string): string {
  return `service:${key}`;
}
