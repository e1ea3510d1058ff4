import type { Family } from '../kit/family.ts';

export const FAMILIES: readonly Family[] = [];
