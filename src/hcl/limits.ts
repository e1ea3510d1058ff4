// Far above what people write, and low enough that no repository can exhaust the server.
import { MEGABYTE } from '../core/limits.ts';

export const MAX_FILE_LENGTH = 2 * MEGABYTE;
export const MAX_TOTAL_LENGTH = 32 * MEGABYTE;
export const MAX_FILES = 5000;
export const MAX_MODULES = 500;
export const MAX_MODULE_DEPTH = 20;
export const MAX_INSTANCES = 100_000;
/** Of brackets, blocks and operators in one file, and of one value. */
export const MAX_DEPTH = 100;
/** Of expressions that wait for one another, across locals, variables and outputs. */
export const MAX_EVALUATION_DEPTH = 600;
/** Counted in elements, and in characters by the 16. */
export const MAX_VALUE_SIZE = 1_000_000;
export const MAX_TEXT_LENGTH = 4 * MEGABYTE;
export const MAX_STEPS = 10_000_000;
/** One instance is evaluated without a pause, so this bounds how long the server waits. */
export const MAX_STEPS_AT_ONCE = 1_000_000;
