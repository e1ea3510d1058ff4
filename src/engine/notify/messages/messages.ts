import type { Message, Notice, Told } from '../../../core/episode/notification.ts';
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

export type NoticeOf<Type> = Extract<Notice, { type: Type }>;

export function noticesOf<Type extends Notice['type']>(state: ChannelState, type: Type): Map<string, NoticeOf<Type>> {
  return new Map([...state.notices].filter((entry): entry is [string, NoticeOf<Type>] => entry[1].type === type));
}

/** The episodes that the channel knows of, in all services. */
export function toldTo(state: ChannelState): Told[] {
  return [...noticesOf(state, 'service').values()].flatMap(({ episodes }) => episodes);
}
