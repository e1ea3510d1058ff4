import { Queries } from './queries.ts';

export class Outbox extends Queries {}
