import { Failure } from './failure.ts';

export const MEGABYTE = 1024 * 1024;
export const MAX_STATE_BYTES = 200 * MEGABYTE;
export const MAX_NESTING_DEPTH = 200;
/** A parsed value can take thirty times the room of its text, so size alone does not bound memory. */
export const MAX_JSON_VALUES = 12_000_000;
export const MAX_REQUEST_BYTES = MEGABYTE;

export function stateTooLarge(): Failure {
  return new Failure(
    `The file is larger than the limit of ${MAX_STATE_BYTES / MEGABYTE} MB. Check that it is a state, or move the CDN resources to a state of their own.`,
  );
}

export const LONGEST_HOLD_DAYS = 366;
export const HOLD_TOO_LONG =
  'A hold lasts a year at most. For a path that something else owns, use `ignore` in the configuration.';

export const LONGEST_TOKEN_DAYS = 366;
