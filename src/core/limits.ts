import { Failure } from './failure.ts';

export const MEGABYTE = 1024 * 1024;
export const MAX_STATE_BYTES = 200 * MEGABYTE;
export const MAX_NESTING_DEPTH = 200;
export const MAX_REQUEST_BYTES = MEGABYTE;

export function stateTooLarge(): Failure {
  return new Failure(
    `The file is larger than the limit of ${MAX_STATE_BYTES / MEGABYTE} MB. Check that it is a state, or move the CDN resources to a state of their own.`,
  );
}
