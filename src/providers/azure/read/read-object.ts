// One of Azure's objects in normal form. A field of an unexpected form is left out, and the others are still read.

import type { Mask } from '../../../core/secrets/mask.ts';
import { type Group, group } from '../../../core/value/value.ts';
import type { ArmObject } from '../api/schemas.ts';
import { type Layout, SHAPES } from '../fields/layouts.ts';
import { misfitIn } from '../fields/misfits.ts';
import { isOpen } from '../fields/places.ts';
import { flatten, inListedOrder, readArm } from '../fields/read.ts';
import { type ArmId, type Kind, listPattern, titleOf } from '../ids.ts';

export interface ReadObject {
  fields: Group;
  /** The fields again, with what only a plan compares, such as the order of a list. */
  listed?(): Group;
  provisioning: string;
  /** The fields that were left out. */
  unread: string[];
  /** Why it can be neither compared nor written. */
  fault?: string;
}

export function readObject(id: ArmId, layout: Layout, arm: ArmObject, mask: Mask): ReadObject {
  const shape = SHAPES[layout];
  if (!isOpen(arm.properties)) {
    const unread = Object.keys(shape.fields);
    return { fields: group([]), provisioning: '', unread, fault: misread(id, 'properties') };
  }
  const flat = flatten(arm);
  const rows = Object.entries(shape.fields).map(([name, row]) => ({ name, row, misfit: misfitIn(row, flat) }));
  const table = Object.fromEntries(rows.flatMap(({ name, row, misfit }) => (misfit ? [] : [[name, row]])));
  const provisioning = arm.properties.provisioningState ?? 'Succeeded';
  const misfit = typeof provisioning === 'string' ? rows.find((one) => one.misfit)?.misfit : 'provisioningState';
  return {
    fields: readArm({ ...shape, fields: table }, flat, mask),
    listed: () => readArm({ ...shape, fields: inListedOrder(table) }, flat, mask),
    provisioning: typeof provisioning === 'string' ? provisioning : '',
    unread: rows.filter((one) => one.misfit).map(({ name }) => name),
    fault: misfit && misread(id, misfit),
  };
}

export function misread(id: ArmId, property: string): string {
  return notUnderstood(`read ${titleOf(id)}`, id.kind, `${property} is not of the form that was expected`);
}

/** `what` completes "Asked to …". */
export function notUnderstood(what: string, kind: Kind, problem: string): string {
  return `Asked to ${what} (GET ${listPattern(kind)}), Azure gave an answer that Driftline does not understand: ${problem}. Please report it, with the file from \`driftline doctor --support-file\`.`;
}
