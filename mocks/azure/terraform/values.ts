import type { Attributes } from '../../shared/state-document.ts';
import { parseId } from '../ids.ts';
import { at, isObject, type Json, textAt } from '../json.ts';

export function isOn(value: unknown, path: string): boolean {
  return at(value, path) === 'Enabled';
}

export function numberAt(value: unknown, path: string): number {
  return Number(at(value, path) ?? 0);
}

/** A block that appears once or not at all. */
export function block(value: unknown, attributes: (value: Json) => Attributes): Attributes[] {
  return isObject(value) ? [attributes(value)] : [];
}

export function commaListAt(value: unknown, path: string): string[] {
  return textAt(value, path).split(',').filter(Boolean);
}

/** The provider respells every id that it reads. */
export function respell(id: string): string {
  return parseId(id)?.id ?? id;
}
