import { Failure } from '../core/failure.ts';

/** The file is empty or cut off. It may have been caught mid-write, so another read may succeed. */
export class Unfinished extends Failure {}
