// Whether any code names a resource. Outputs, `depends_on` and `import` blocks do so without being evaluated.
import { siteOf } from '../../core/codegen/address.ts';
import type { Range } from '../parse/syntax.ts';
import type { Code } from '../trace/code.ts';
import { linesOf } from './format-lines.ts';

const REFERENCE = /(?<![\w.-])([A-Za-z_][\w-]*\.[A-Za-z_][\w-]*)(\["(?:[^"\\]|\\.)*"\])?/g;

/** Looks in the code as it is after the patch, in which what is removed no longer refers to anything. */
export function referenceFinder(
  after: Code,
): (address: string, declared: Range, isWholeBlock: boolean) => Range | undefined {
  const found = new Map<string, Range>();
  for (const file of after.files.values()) {
    if (!/\.(tf|tofu)$/.test(file.path)) continue;
    for (const { first, end, comment } of linesOf(file.text)) {
      const code = file.text.slice(first, comment ?? end);
      for (const { 0: whole, 1: name = '', index } of /^(#|\/[/*])/.test(code) ? [] : code.matchAll(REFERENCE)) {
        const range = { file, start: first + index, end: first + index + whole.length };
        for (const key of [name, whole]) if (!found.has(folderOf(range) + key)) found.set(folderOf(range) + key, range);
      }
    }
  }
  return (address, declared, isWholeBlock) => {
    const { name, key, module } = siteOf({ address, type: '' });
    const [type] = address.slice(module ? module.length + 1 : 0).split('.');
    return found.get(`${folderOf(declared)}${type}.${name}${isWholeBlock ? '' : `[${key}]`}`);
  };
}

function folderOf({ file }: Range): string {
  return file.path.replace(/[^/]*$/, '');
}
