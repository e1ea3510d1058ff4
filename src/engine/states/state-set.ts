import type { Fault } from '../../api/views.ts';
import { oncePerObject } from '../../core/collections.ts';
import type { Labelling } from '../../core/diff/report.ts';
import type { Resource, StateLock } from '../../core/value/resource.ts';
import type { ParsedState } from './parse-state.ts';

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
  /** About its place beside other states. */
  warnings?: string[];
}

export interface SourceStatus {
  name: string;
  type: string;
  /** Why it could not be listed. */
  fault?: string;
}

/** Every state that the sources yield at one moment. */
export interface StateSet {
  sources: SourceStatus[];
  states: State[];
  /** These two rest on what the states held before, so a single look has neither. */
  ownership?: Ownership;
  formerStates?: FormerState[];
}

export interface Ownership {
  /** What is compared: first from listed states, then from each sender of pushed ones. */
  groups: Resource[][];
  /** By service key. */
  services: ReadonlyMap<string, ServiceStates>;
}

export interface ServiceStates {
  /** The names of the states that have a say in it. */
  admitted: string[];
  labelling: Labelling;
  /** False where its name comes from a pushed state that the configuration does not name as its owner. */
  isNameTrusted: boolean;
  leftOut: LeftOut[];
}

export interface LeftOut {
  resource: Resource;
  reason: string;
}

/** A state that services have left, with their names. */
export interface FormerState {
  name: string;
  services: string[];
}

export const PUSH_SOURCE: SourceStatus = { name: 'Pushed and dropped', type: 'push' };

export function isPushed({ source }: Pick<State, 'source'>): boolean {
  return source === PUSH_SOURCE.name;
}

export function warningsOf({ content, warnings = [] }: Pick<State, 'content' | 'warnings'>): string[] {
  return [...(content?.warnings ?? []), ...warnings];
}

export function believedStates({ states }: StateSet): (State & { content: ParsedState })[] {
  return states.flatMap(({ content, ...state }) => (content && !state.fault ? [{ ...state, content }] : []));
}

const statesByName = oncePerObject(({ states }: StateSet) => new Map(states.map((state) => [state.name, state])));
const byAddress = oncePerObject(({ resources }: ParsedState) => new Map(resources.map((one) => [one.address, one])));

export function stateNamed(stateSet: StateSet, name: string): State | undefined {
  return statesByName(stateSet).get(name);
}

/** By address. */
export function resourcesOfState(stateSet: StateSet, name: string): ReadonlyMap<string, Resource> {
  const content = stateNamed(stateSet, name)?.content;
  return content ? byAddress(content) : new Map();
}

/** A source that cannot be listed is one fault, however many states it had. */
export function faultsOf({ sources, states }: StateSet): Fault[] {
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
