// A version that has served can never change, so it is read once and kept across restarts.
import { contentHash } from '../../core/json.ts';
import { type Group, isGroup, type Path, Value } from '../../core/value.ts';
import type { Archive } from '../provider.ts';

/** Raise it when a version's normal form changes, or what it masks: an older copy would differ from state. */
const NORMAL_FORM = 1;

export interface FrozenVersion {
  id: string;
  version: number;
  /** Where its content is masked, beyond what is always secret. */
  secretPaths: readonly Path[];
}

export async function readFrozen(
  archive: Archive | undefined,
  { id, version, secretPaths }: FrozenVersion,
  read: () => Promise<Group>,
): Promise<Group> {
  const service = { provider: 'akamai', id };
  const key = `v${version} ${contentHash([NORMAL_FORM, secretPaths])}`;
  const kept = Value.safeParse(await archive?.get(service, key)).data;
  if (isGroup(kept)) return kept;
  const content = await read();
  await archive?.put(service, key, content);
  return content;
}
