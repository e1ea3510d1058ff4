import type { Fault } from '../../api/views.ts';
import type { StateLock } from '../../core/resource.ts';
import type { ParsedState } from '../parse-state.ts';

/** A state that is there, but not as it was. Its resources are withheld until it mends or someone accepts it. */
export type Suspicion = 'emptied' | 'went-back' | 'replaced';

export interface State {
  name: string;
  source: string;
  /** One that is caught mid-write has no content, but its lock matters all the more. */
  lock: StateLock;
  modifiedAt?: number;
  content?: ParsedState;
  /** Why it cannot be read, or is not believed. */
  fault?: string;
  condition?: Suspicion | 'vanished';
}

export interface SourceStatus {
  name: string;
  type: string;
  /** Why it could not be listed. */
  fault?: string;
}

/** Every state that the sources yield at one moment. */
export interface Estate {
  sources: SourceStatus[];
  states: State[];
}

export function believedStates({ states }: Estate): (State & { content: ParsedState })[] {
  return states.flatMap(({ content, ...state }) => (content && !state.fault ? [{ ...state, content }] : []));
}

/** A source that cannot be listed is one fault, however many states it had. */
export function faultsOf({ sources, states }: Estate): Fault[] {
  const failed = new Set(sources.filter(({ fault }) => fault).map(({ name }) => name));
  return [...sources, ...states.filter(({ source }) => !failed.has(source))].flatMap(({ name, fault }) =>
    fault ? [{ scope: 'state' as const, name, message: fault }] : [],
  );
}

/** Names a state's very content, for people and for binding a confirmation to it. */
export function revisionOf({ content }: State): string {
  if (!content) return 'unreadable';
  return content.serial === undefined ? content.digest : `serial ${content.serial} (${content.digest})`;
}
