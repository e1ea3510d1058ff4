// A version that has served can never change, so it is read once and kept across restarts.
import { contentHash } from '../../../core/value/json.ts';
import { type Group, isGroup, type Path, Value } from '../../../core/value/value.ts';
import type { Archive } from '../../provider.ts';

/** Raise it when a version's normal form changes, or what it masks: an older copy would differ from state. */
const NORMAL_FORM = 3;

export interface FrozenVersion {
  id: string;
  version: number;
  /** Where its content is masked, beyond what is always secret. */
  secretPaths: readonly Path[];
}

export async function readFrozen(
  archive: Archive | undefined,
  frozen: FrozenVersion,
  read: () => Promise<Group>,
): Promise<Group> {
  return (await keptFrozen(archive, frozen)) ?? replaceFrozen(archive, frozen, read);
}

export async function replaceFrozen(
  archive: Archive | undefined,
  frozen: FrozenVersion,
  read: () => Promise<Group>,
): Promise<Group> {
  const content = await read();
  await archive?.put({ provider: 'akamai', id: frozen.id }, keyOf(frozen), content);
  return content;
}

export async function keptFrozen(archive: Archive | undefined, frozen: FrozenVersion): Promise<Group | undefined> {
  const kept = Value.safeParse(await archive?.get({ provider: 'akamai', id: frozen.id }, keyOf(frozen))).data;
  return isGroup(kept) ? kept : undefined;
}

function keyOf({ version, secretPaths }: FrozenVersion): string {
  return `v${version} ${contentHash([NORMAL_FORM, secretPaths])}`;
}
