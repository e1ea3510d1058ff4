import type { Path } from './value.ts';

/** `*` stands for any text, and every other character for itself. Addresses are full of brackets and dots. */
export function matchesGlob(glob: string, text: string): boolean {
  const [first = '', ...rest] = glob.split('*');
  const last = rest.pop();
  if (last === undefined) return glob === text;
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}

/** What each `*` stands for, in a text that the glob matches. Each but the last takes as little as it can. */
export function wildcardsIn(glob: string, text: string): string[] {
  const [first = '', ...rest] = glob.split('*');
  let at = first.length;
  return rest.map((part, index) => {
    const end = index === rest.length - 1 ? text.length - part.length : text.indexOf(part, at);
    const matched = text.slice(at, end);
    at = end + part.length;
    return matched;
  });
}

export function matchesAny(globs: readonly string[], ...texts: string[]): boolean {
  return globs.some((glob) => texts.some((text) => matchesGlob(glob, text)));
}

/** Whether `path` is at or below a path that `pattern` matches, segment by segment. */
export function isUnder(path: Path, pattern: Path): boolean {
  return pattern.length <= path.length && pattern.every((glob, index) => matchesGlob(glob, path[index] ?? ''));
}

/** A path as people type it, such as "backend > * > weight". Undefined if it is none, as with dots between the names. */
export function parsePath(written: string): Path | undefined {
  const segments = written.split(/(?:^|\s+)[>›](?:\s+|$)/).map((segment) => segment.trim());
  return segments.every(Boolean) && !/[.>›]/.test(segments[0] ?? '') ? segments : undefined;
}
