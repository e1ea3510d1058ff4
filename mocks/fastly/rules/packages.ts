// A Compute service's package: a gzipped tar with a `fastly.toml` in it.
import { sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex, concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { badRequest } from '../errors.ts';
import { datedNow } from '../model.ts';
import type { Values } from '../schema/fields.ts';
import { assertUnlocked, type Scope } from './scope.ts';

export interface PackageUpload {
  readonly name: string;
  /** Stands for the package's files: equal sources give equal hashes. */
  readonly source: string;
}

const TAR_BLOCK = 512;

const hashOf = (bytes: Uint8Array): string => bytesToHex(sha512(bytes));
const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes).replace(/\0.*/s, '');

export function setPackage(scope: Scope, metadata: Values | undefined): void {
  const { ctx, service, version } = scope;
  assertUnlocked(scope);
  if (service.type !== 'wasm') throw badRequest('Only a Compute service can have a package');
  if (!metadata) throw badRequest('Failed to extract metadata from package');
  version.package = { ...datedNow(ctx), id: ctx.nextId(), values: metadata };
}

export function metadataOfSource({ name, source }: PackageUpload): Values {
  const manifest = `name = "${name}"\nauthors = ["edge@example.com"]\nlanguage = "rust"`;
  return metadataOf(manifest, utf8ToBytes(name + source), utf8ToBytes(source));
}

/** Undefined for what is no package. */
export async function metadataOfArchive(archive: Blob): Promise<Values | undefined> {
  const tar = await new Response(archive.stream().pipeThrough(new DecompressionStream('gzip')))
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0));
  const files = filesIn(new Uint8Array(tar)).sort((a, b) => (a.path < b.path ? -1 : 1));
  const manifest = files.find(({ path }) => /(^|\/)fastly\.toml$/.test(path));
  if (!manifest) return undefined;
  const contents = concatBytes(...files.map(({ content }) => content));
  return metadataOf(textOf(manifest.content), new Uint8Array(await archive.arrayBuffer()), contents);
}

/** `contents` is every file, in order of path. The Terraform provider hashes the same bytes. */
function metadataOf(manifest: string, archive: Uint8Array, contents: Uint8Array): Values {
  const strings = (key: string): string[] => {
    const line = new RegExp(`^${key}\\s*=.*`, 'm').exec(manifest)?.[0] ?? '';
    return line.match(/"[^"]*"/g)?.map((quoted) => quoted.slice(1, -1)) ?? [];
  };
  const texts = ['name', 'description', 'language', 'cloned_from'].map((key) => [key, strings(key)[0] ?? '']);
  return {
    ...Object.fromEntries(texts),
    authors: strings('authors'),
    size: archive.length,
    hashsum: hashOf(archive),
    files_hash: hashOf(contents),
  };
}

function filesIn(tar: Uint8Array): { path: string; content: Uint8Array }[] {
  const files = [];
  for (let at = 0; tar[at]; ) {
    const header = (from: number, length: number): string => textOf(tar.subarray(at + from, at + from + length));
    const [size, start] = [Math.max(0, Number.parseInt(header(124, 12), 8) || 0), at + TAR_BLOCK];
    const isFile = ['', '0'].includes(header(156, 1));
    if (isFile) files.push({ path: header(0, 100), content: tar.subarray(start, start + size) });
    at = start + Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
  return files;
}
