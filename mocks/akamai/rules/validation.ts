import { problemType } from '../errors.ts';
import type { Asset, Hostname, Rule } from '../model.ts';
import { digest, type Store } from '../store.ts';
import { behaviorsNamed, elementsOf } from './tree.ts';

export interface Problem {
  readonly type: string;
  readonly title: string;
  readonly detail: string;
  readonly errorLocation: string;
  readonly behaviorName?: string;
}

function problem(slug: string, title: string, detail: string, errorLocation = '#/rules'): Problem {
  return { type: problemType(slug), title, detail, errorLocation };
}

/** Errors do not stop a tree from being saved, only from being activated. An include relies on its parents. */
export function errorsOf(asset: Asset, tree: Rule): Problem[] {
  return asset.kind === 'include' ? [] : [...missingBehaviors(tree), ...undeclaredVariables(tree)];
}

/** Like a tree's errors, these are saved and only stop an activation. */
export function hostnameErrorsOf(hostnames: readonly Hostname[]): Problem[] {
  return hostnames.flatMap(({ certProvisioningType, ccmCertificates, mtls, tlsConfiguration }, index) => {
    const fits =
      certProvisioningType === 'CCM'
        ? ccmCertificates?.rsaCertId || ccmCertificates?.ecdsaCertId
        : !ccmCertificates && !mtls && !tlsConfiguration;
    const detail = 'A CCM hostname needs a certificate, and only such a hostname has TLS settings.';
    return fits
      ? []
      : [problem('validation/hostname', 'Certificate settings do not fit', detail, `#/hostnames/${index}`)];
  });
}

function missingBehaviors(tree: Rule): Problem[] {
  return ['cpCode', 'origin']
    .filter((required) => !tree.behaviors.some(({ name }) => name === required))
    .map((behaviorName) => ({
      ...problem(
        'errors/validation.required_behavior',
        'Required behavior missing',
        `The default rule needs the ${behaviorName} behavior.`,
      ),
      behaviorName,
    }));
}

function undeclaredVariables(tree: Rule): Problem[] {
  const declared = new Set(tree.variables?.map(({ name }) => name));
  return elementsOf(tree).flatMap(({ element: { options }, location }) =>
    typeof options.variableName === 'string' && !declared.has(options.variableName)
      ? [
          problem(
            'validation/undefined_variable',
            'Unknown variable',
            `${options.variableName} is not declared.`,
            location,
          ),
        ]
      : [],
  );
}

export function warningsOf({ settings }: Store, tree: Rule): Problem[] {
  const detail =
    'This origin has its own certificate checks. Try them on staging first: a mistake cuts the origin off.';
  return [
    ...behaviorsNamed(tree, 'origin')
      .filter(({ element }) => element.options.verificationMode === 'CUSTOM')
      .map(({ location }) =>
        problem(
          'validation/validation_message.ssl_custom_warning_test_staging',
          'Custom origin verification',
          detail,
          location,
        ),
      ),
    ...settings.warnings.map((text) => problem('validation/validation_message.general', 'Warning', text)),
  ];
}

/** What a client quotes to acknowledge a warning. */
export function messageId({ detail, errorLocation }: Problem): string {
  return `msg_${digest(errorLocation + detail)}`;
}
