import { Queries } from './queries.ts';

export class Notices extends Queries {}
