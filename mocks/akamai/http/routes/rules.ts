import { AkamaiError } from '../../errors.ts';
import { parse, rulesInput } from '../../input.ts';
import type { Asset, Version } from '../../model.ts';
import { acceptTree, assertLocksKept, elementsOf } from '../../rules/tree.ts';
import { errorsOf, warningsOf } from '../../rules/validation.ts';
import { assertEditable, assertEtag, saveVersion } from '../../rules/versions.ts';
import { type Call, ifMatch, type Routes, tagged, versionOf } from '../call.ts';
import { holderView } from '../views.ts';

/** The rule format that a header names, if it names one. */
function formatIn({ headers }: Call, header: 'accept' | 'content-type'): string | undefined {
  const format = /application\/vnd\.akamai\.papirules\.(.*?)\+json/.exec(headers.get(header) ?? '')?.[1];
  if (format === undefined || /^(latest|v\d{4}-\d\d-\d\d)$/.test(format)) return format;
  const detail = `There is no rule format ${format}.`;
  throw header === 'accept'
    ? new AkamaiError(406, 'http/not-acceptable', detail)
    : new AkamaiError(415, 'http/unsupported-media-type', detail);
}

function rulesView(call: Call, asset: Asset, { number, rules, ruleFormat, note, etags }: Version): object {
  const { store, reply, url } = call;
  const limit = store.settings.elementsPerProperty;
  reply.headers.set('content-type', `application/vnd.akamai.papirules.${ruleFormat}+json`);
  reply.headers.set('x-limit-elements-per-property-limit', String(limit));
  reply.headers.set('x-limit-elements-per-property-remaining', String(limit - elementsOf(rules).length));
  const validates = url.searchParams.get('validateRules') !== 'false';
  const [errors, warnings] = validates ? [errorsOf(asset, rules), warningsOf(store, rules)] : [[], []];
  return {
    ...holderView(asset),
    [`${asset.kind}Version`]: number,
    ...tagged(call, etags.rules),
    ruleFormat,
    comments: note || undefined,
    rules,
    ...(errors.length > 0 && { errors }),
    ...(warnings.length > 0 && { warnings }),
  };
}

export const ruleRoutes: Routes = {
  'GET /:assets/:id/versions/:version/rules': (call) => {
    const { asset, version } = versionOf(call);
    return rulesView(call, asset, { ...version, ruleFormat: formatIn(call, 'accept') ?? version.ruleFormat });
  },
  'HEAD /:assets/:id/versions/:version/rules': (call) => {
    call.reply.status = 204;
    return tagged(call, versionOf(call).version.etags.rules);
  },
  'PUT /:assets/:id/versions/:version/rules': (call) => {
    const { asset, version } = versionOf(call);
    const ruleFormat = formatIn(call, 'content-type') ?? version.ruleFormat;
    const { rules, comments = version.note, etag } = parse(rulesInput, call.input);
    assertEditable(call.store, asset, version);
    assertEtag(version.etags.rules, ifMatch(call) ?? etag);
    const changes = { rules: acceptTree(call.store, rules), ruleFormat, note: comments };
    assertLocksKept(version.rules, changes.rules);
    if (call.url.searchParams.get('dryRun') !== 'true') saveVersion(call.store, version, changes, call.user);
    return rulesView(call, asset, { ...version, ...changes });
  },
};
