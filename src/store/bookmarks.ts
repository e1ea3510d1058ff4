import { Queries } from './queries.ts';

export class Bookmarks extends Queries {}
