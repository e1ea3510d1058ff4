// Reads and parses the files of one tree, within the limits, and nothing outside it.
import type { CodeTree } from '../../core/code/code.ts';
import { oncePerObject } from '../../core/collections.ts';
import { explain, Failure } from '../../core/failure.ts';
import { MEGABYTE } from '../../core/limits.ts';
import type { Files, Reading } from '../evaluate/run.ts';
import { MAX_FILE_LENGTH, MAX_FILES, MAX_TOTAL_LENGTH } from '../limits.ts';
import { parseJson } from '../parse/json.ts';
import { failureAt } from '../parse/location.ts';
import { parseHcl, parseTemplate } from '../parse/parse.ts';
import type { Body, SourceFile } from '../parse/syntax.ts';

/** A path from the top of the tree, which is itself ''. Undefined when it leads outside. */
export function resolvePath(folder: string, path: string): string | undefined {
  if (/^([/\\~]|[a-z]:)/i.test(path)) return undefined;
  const segments: string[] = [];
  for (const segment of `${folder}/${path}`.split(/[/\\]/)) {
    if (segment === '..') {
      if (segments.pop() === undefined) return undefined;
    } else if (segment !== '' && segment !== '.') segments.push(segment);
  }
  return segments.join('/');
}

const templateOf = oncePerObject(parseTemplate);

const bodyOf = oncePerObject(async (file: SourceFile): Promise<Body> => {
  if (!file.path.endsWith('.json')) return parseHcl(file);
  const document = parseJson(file);
  if (document.kind !== 'object') throw failureAt(document, 'a file of variables must hold an object');
  const attributes = document.items.map(({ key, ...item }) => ({
    ...item,
    name: key.kind === 'literal' ? String(key.value) : '',
  }));
  return { file, start: document.start + 1, end: document.end - 1, attributes, blocks: [] };
});

export class Sources {
  readonly files = new Map<string, SourceFile>();
  readonly tree: CodeTree;
  readonly #earlier: ReadonlyMap<string, SourceFile>;
  #reads = 0;
  #length = 0;

  /** A file that is as in `earlier` is not parsed again. */
  constructor(tree: CodeTree, earlier: ReadonlyMap<string, SourceFile> = new Map()) {
    this.tree = tree;
    this.#earlier = earlier;
  }

  async body(path: string): Promise<Body> {
    const file = await this.#read(path);
    this.#checkTotals();
    if (!file) throw new Failure(`The code has no file ${path}.`);
    return bodyOf(file);
  }

  /** For `file()` and `templatefile()`, where a file that cannot be read spoils only the values made from it. */
  from(folder: string): Files {
    const reading = async <T>(written: string, parse: (file: SourceFile) => T | Promise<T>): Promise<Reading<T>> => {
      this.#checkTotals();
      const path = resolvePath(folder, written);
      if (path === undefined) return { reason: 'it is read from a file outside the repository' };
      try {
        const file = await this.#read(path);
        return file
          ? { content: await parse(file) }
          : { reason: 'it is read from a file that is not in the repository', isMissing: true };
      } catch (error) {
        return { reason: `its file cannot be read (${explain(error).replace(/\.$/, '')})` };
      }
    };
    return { text: (path) => reading(path, (file) => file), template: (path) => reading(path, templateOf) };
  }

  async #read(path: string): Promise<SourceFile | undefined> {
    if (this.files.has(path)) return this.files.get(path);
    this.#reads++;
    const text = await this.tree.read(path);
    if (text === undefined) return undefined;
    if (text.length > MAX_FILE_LENGTH)
      throw new Failure(`${path} is larger than the limit of ${MAX_FILE_LENGTH / MEGABYTE} MB.`);
    this.#length += text.length;
    const earlier = this.#earlier.get(path);
    const file = earlier?.text === text ? earlier : { path, text };
    this.files.set(path, file);
    return file;
  }

  #checkTotals(): void {
    if (this.#reads > MAX_FILES || this.#length > MAX_TOTAL_LENGTH) {
      throw new Failure(
        `The code is over the limit of ${MAX_FILES} files or ${MAX_TOTAL_LENGTH / MEGABYTE} MB for one root module.`,
      );
    }
  }
}
