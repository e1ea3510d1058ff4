import type { CodeLocation } from './code.ts';

/** As editors and terminals take it, such as `prod/main.tf:12`. */
export function fileAndLine({ file, line }: CodeLocation): string {
  return `${file}:${line}`;
}
