// A commit's files, fetched as they are asked for. Git names a folder and a file by its content, so each is fetched once.
import { Cache } from '../../core/cache.ts';
import type { CodeTree } from '../../core/code/code.ts';
import { Failure } from '../../core/failure.ts';
import { quoted } from '../../core/text/words.ts';
import { Absent, ifAbsent } from '../../http/refusal.ts';
import { checkedTree } from '../checked-tree.ts';
import { MAX_FILE_BYTES, partsOf, requireFileSize } from '../file-text.ts';
import { fromBase64 } from './base64.ts';
import type { Calls, Entry } from './host.ts';

const [FOLDER, FILE, LINK, SUBMODULE] = [0o04, 0o10, 0o12, 0o16];

export interface HostedTree extends CodeTree {
  entryOf(path: string): Promise<Entry | undefined>;
}

/** Shared by a repository's tokens. */
export class Objects {
  readonly folders = new Cache<Map<string, Entry>>({ max: 2000 });
  readonly blobs = new Cache<{ size: number; bytes?: Uint8Array }>({ max: 2000 });
}

/** Tells a missing branch from a missing repository, which hosts answer alike. */
export async function headOfBase(calls: Calls, branch: string): Promise<string> {
  const head = await calls.headOf(branch).catch(ifAbsent);
  if (head) return head;
  const usual = await calls.defaultBranch();
  const advice = usual && usual !== branch ? `Its default branch is ${quoted(usual)}.` : 'It may be empty.';
  throw new Absent(`The repository has no branch ${quoted(branch)}. ${advice}`, 404);
}

export function treeAt(calls: Calls, { folders, blobs }: Objects, revision: string): HostedTree {
  async function entriesOf(parts: readonly string[]): Promise<Map<string, Entry>> {
    const entry = parts.length > 0 ? await entryAt(parts) : undefined;
    if (parts.length > 0 && kindOf(entry) !== FOLDER) return new Map();
    const folder = { revision, path: parts.join('/'), id: entry?.id ?? revision };
    return folders.get(folder.id, async () => new Map((await calls.entries(folder)).map((one) => [one.name, one])));
  }

  async function entryAt(parts: readonly string[]): Promise<Entry | undefined> {
    const entry = (await entriesOf(parts.slice(0, -1))).get(parts.at(-1) ?? '');
    const kind = kindOf(entry);
    if (kind !== LINK && kind !== SUBMODULE) return entry;
    const what = kind === LINK ? 'a symbolic link' : 'a submodule';
    throw new Failure(`${quoted(parts.join('/'))} is ${what}, which is not followed.`);
  }

  async function read(path: string): Promise<Uint8Array | undefined> {
    const entry = await entryAt(partsOf(path));
    if (!entry || kindOf(entry) !== FILE) return undefined;
    requireFileSize(path, entry.size ?? 0);
    const { size, bytes } = await blobs.get(entry.id, async () => {
      const { size, content } = await calls.blob(entry.id);
      if (size > MAX_FILE_BYTES) return { size };
      const bytes = fromBase64(content ?? '');
      if (bytes?.length !== size) throw new Failure(`The host did not send the whole of ${quoted(path)}.`);
      return { size, bytes };
    });
    requireFileSize(path, size);
    return bytes;
  }

  /** A link is listed, so that reading it says why it is left out. */
  async function list(folder: string): Promise<string[]> {
    const entries = [...(await entriesOf(partsOf(folder))).values()];
    return entries.filter((entry) => kindOf(entry) === FILE || kindOf(entry) === LINK).map(({ name }) => name);
  }

  return { ...checkedTree(revision, { list, read }), entryOf: async (path) => entryAt(partsOf(path)) };
}

function kindOf(entry: Entry | undefined): number | undefined {
  return entry && Number.parseInt(entry.mode, 8) >> 12;
}
