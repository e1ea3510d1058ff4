import { Failure } from '../core/failure.ts';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/** A method and a path in which `*` stands for one segment. */
export type AllowedCall = `${Method} /${string}`;

/** A path as separate segments, because names may hold slashes. */
export type Segments = readonly (string | number)[];

export function isAllowed(allowList: readonly AllowedCall[], method: Method, path: Segments): boolean {
  return patternOf(allowList, method, path) !== undefined;
}

/** The entry that allows a call. It holds no id or name, so it is how messages and reports name the call. */
export function patternOf(allowList: readonly AllowedCall[], method: Method, path: Segments): AllowedCall | undefined {
  return allowList.find((call) => {
    const [allowedMethod, ...pattern] = call.split(/ ?\//);
    const matches = (part: string, index: number): boolean => part === '*' || part === String(path[index]);
    return allowedMethod === method && pattern.length === path.length && pattern.every(matches);
  });
}

export function encodePath(path: Segments): string {
  // A URL resolves these even when they are percent-encoded, so the call would reach another object.
  if (path.some((segment) => ['', '.', '..'].includes(String(segment)))) {
    throw new Failure('A name or id that is empty, "." or ".." cannot be addressed through the API.');
  }
  return path.map((segment) => `/${encodeURIComponent(String(segment).toWellFormed())}`).join('');
}
