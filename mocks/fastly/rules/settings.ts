import { FastlyError } from '../errors.ts';
import { datedNow } from '../model.ts';
import { IMAGE_OPTIMIZER_FIELDS, SETTINGS_FIELDS } from '../schema/blocks.ts';
import { applyInput, type Input, type Values } from '../schema/fields.ts';
import { changesBetween, recordEvent } from './events.ts';
import { assertUnlocked, type Scope } from './scope.ts';

const IMAGE_OPTIMIZER_DEFAULTS = applyInput(IMAGE_OPTIMIZER_FIELDS, {});

export function updateSettings(scope: Scope, input: Input): void {
  assertUnlocked(scope);
  scope.version.settings = applyInput(SETTINGS_FIELDS, input, scope.version.settings);
}

export function setHttp3(scope: Scope, isOn: boolean): void {
  const { ctx, version } = scope;
  assertUnlocked(scope);
  version.http3 = isOn ? { ...datedNow(ctx), id: ctx.nextId(), values: { feature_revision: 1 } } : null;
}

/** Settings exist as soon as the product is on, whether or not anyone wrote them. */
export function imageOptimizerOf({ service, version }: Scope): Values | null {
  return version.imageOptimizer ?? (service.products.has('image_optimizer') ? IMAGE_OPTIMIZER_DEFAULTS : null);
}

export function updateImageOptimizer(scope: Scope, input: Input): Values {
  const { ctx, service, version } = scope;
  assertUnlocked(scope);
  const before = version.imageOptimizer ?? IMAGE_OPTIMIZER_DEFAULTS;
  const after = applyInput(IMAGE_OPTIMIZER_FIELDS, input, before);
  if (Number(after.webp_quality) > 100 || Number(after.jpeg_quality) > 100) {
    throw new FastlyError(400, { type: '', title: 'Bad request', detail: 'Quality cannot be above 100.' });
  }
  version.imageOptimizer = after;
  const description = `Image Optimizer settings were updated on Version '${version.number}'`;
  recordEvent(ctx, service, 'io_settings.update', description, changesBetween(before, after));
  return after;
}
