// What is wrong with a service's use of the WAF, where no difference says so.

import { z } from 'zod';
import { oncePerObject } from '../../../core/collections.ts';
import type { Finding } from '../../../core/diff/finding.ts';
import type { ServiceReport } from '../../../core/diff/report.ts';
import { everyDifferenceIn } from '../../../core/diff/report-queries.ts';
import { Failure } from '../../../core/failure.ts';
import { quoted } from '../../../core/text/words.ts';
import { isUnder } from '../../../core/value/glob.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { isWithin, numberAt, type Path, textAt, valueAt } from '../../../core/value/value.ts';
import type { Reader } from '../../../http/gateway.ts';
import type { ServiceCheck } from '../../kit/family.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import type { ManagedService } from '../../provider.ts';
import { FastlyClient } from '../api/client.ts';
import { PRODUCTS } from '../fields/service.ts';
import { platformOf } from '../kinds/index.ts';
import { UNMANAGED_PRODUCT } from '../read/unmanaged.ts';
import { findWorkspace } from './api.ts';
import { modeFindings, WAF_LOGS_ONLY, WAF_OFF } from './findings.ts';

const PRODUCT = [PRODUCTS, 'ngwaf'];
const [PRODUCT_OFF, RAMPED_DOWN, MOVED] = ['fastly/waf-product-off', 'fastly/waf-ramped-down', 'fastly/waf-moved'];

/** A service's WAF product as it is live. */
interface Use {
  isOn: boolean;
  workspace?: string;
  ramp?: number;
  /** The workspace that it is meant to be on: the one in state, or else the first that it was seen on. */
  expected?: string;
}

export const CHECKS: ServiceCheck[] = [
  check('whether the WAF inspects all of its traffic', [PRODUCT_OFF, RAMPED_DOWN, MOVED], productFindings),
  check('whether its WAF workspace blocks', [WAF_LOGS_ONLY, WAF_OFF], workspaceFindings),
];

function check(
  what: string,
  rules: string[],
  find: (use: Use, context: ReadContext) => Finding[] | Promise<Finding[]>,
): ServiceCheck {
  return {
    what,
    rules,
    async findings(service, report, context): Promise<Finding[]> {
      const main = service.resources.find(platformOf);
      if (!main) return [];
      const use = await (valueAt(main.fields, ...PRODUCT) === undefined
        ? context.once(`use by ${service.id}`, () => undeclaredUse(service, report, context))
        : declaredUse(main, report));
      const findings = use ? await find(use, context) : [];
      const told = report.resources.find(({ key }) => key === main.key)?.differences ?? [];
      const isNews = ({ path }: Finding): boolean =>
        !told.some((one) => isWithin(path, one.path)) && !main.ignores.some((one) => isUnder(path, one.path));
      return findings.filter(isNews);
    },
  };
}

/** It was compared just now, so live is state with the differences. */
function declaredUse({ key, fields }: Resource, { resources }: ServiceReport): Use {
  const differences = resources.filter((one) => one.key === key).flatMap(everyDifferenceIn);
  const declared = valueAt(fields, ...PRODUCT);
  const live = (name: string): ReturnType<typeof valueAt> =>
    differences.find(({ path }) => isWithin(path, [...PRODUCT, name]))?.live ?? valueAt(declared, name);
  const expected = textAt(declared, 'workspace_id');
  // The settings of a product that state has as off are not read.
  const settings = valueAt(declared, 'enabled') === true && {
    workspace: textAt(live('workspace_id')),
    ramp: numberAt(live('traffic_ramp')),
  };
  return { isOn: live('enabled') === true, expected, ...settings };
}

const Configuration = z.object({ workspace_id: z.string(), traffic_ramp: z.coerce.number().nullish() });
const FirstSeen = z.object({ workspace: z.string() });

/** The scan has listed the services that have the product, so one that never had it costs no call. */
async function undeclaredUse(
  { id }: ManagedService,
  { resources }: ServiceReport,
  { cache, inTurn }: ReadContext,
): Promise<Use | undefined> {
  const isListed = resources.some(({ findings }) =>
    findings.some(({ rule, path }) => rule === UNMANAGED_PRODUCT && isWithin(path, PRODUCT)),
  );
  const stored = cache.stored(id, 'first WAF workspace', FirstSeen);
  // Spares the store a query at each scan for each service that has no WAF.
  const neverHad = cache.slot<true>(`absence of a WAF on ${id}`);
  if (!isListed && neverHad.get()) return undefined;
  const first = await stored.get();
  neverHad.set((!isListed && !first) || undefined);
  if (!isListed && !first) return undefined;

  const use = await inTurn(`use by ${id}`, String(isListed), (http) => readUse(id, http));
  if (!first && use.workspace) await stored.set({ workspace: use.workspace });
  return { ...use, expected: first?.workspace };
}

async function readUse(service: string, http: Reader): Promise<Use> {
  const client = new FastlyClient(http);
  if (!(await client.isProductOn(service, 'ngwaf'))) return { isOn: false };
  const settings = Configuration.safeParse(await client.productConfiguration(service, 'ngwaf')).data;
  if (!settings) throw new Failure('Fastly does not say which workspace it uses.');
  return { isOn: true, workspace: settings.workspace_id, ramp: settings.traffic_ramp ?? undefined };
}

function productFindings({ isOn, workspace, ramp = 100, expected }: Use): Finding[] {
  const about = (setting: string): { path: Path; acceptable: true } => ({
    path: [...PRODUCT, setting],
    acceptable: true,
  });
  const off: Finding = {
    ...about('enabled'),
    rule: PRODUCT_OFF,
    severity: 'high',
    title: 'The WAF is off for this service',
    message: `The Next-Gen WAF is switched off for this service, so workspace ${expected} inspects none of its requests. Switch it on, or accept this if it is meant.`,
    mayBeChoice: true,
  };
  const rampedDown: Finding = {
    ...about('traffic_ramp'),
    rule: RAMPED_DOWN,
    severity: ramp === 0 ? 'high' : 'medium',
    title: `The WAF inspects ${ramp}% of the traffic`,
    message: `The traffic ramp is ${ramp}, so ${100 - ramp}% of this service's requests pass the Next-Gen WAF by. Set it to 100, or accept this if it is meant.`,
    mayBeChoice: true,
  };
  const moved: Finding = {
    ...about('workspace_id'),
    rule: MOVED,
    severity: 'medium',
    title: 'The WAF has another workspace',
    message: `This service used workspace ${expected}, and now uses ${workspace}, whose mode and rules may stop less. Declare the workspace in the code, or accept this.`,
  };
  if (!isOn) return expected ? [off] : [];
  return [...(ramp < 100 ? [rampedDown] : []), ...(expected && workspace && workspace !== expected ? [moved] : [])];
}

const workspacesIn = oncePerObject(
  (fleet: readonly ManagedService[]) =>
    new Set(
      fleet.flatMap(({ resources }) => resources.flatMap(({ kind, id }) => (kind === 'waf-workspace' ? id : []))),
    ),
);

/** A workspace that a state has speaks for itself. */
async function workspaceFindings({ isOn, workspace: id }: Use, context: ReadContext): Promise<Finding[]> {
  if (!isOn || !id || workspacesIn(context.fleet).has(id)) return [];
  const key = `mode of ${id}`;
  const workspace = await context.once(key, () =>
    context.inTurn(key, '', (http) => findWorkspace(id, { ...context, http })),
  );
  if (!workspace) throw new Failure(`Fastly does not show workspace ${id} to this token.`);
  const subject = `This service's WAF workspace ${quoted(workspace.name)}, which is in no state,`;
  return modeFindings(workspace.mode, subject, [...PRODUCT, 'mode']);
}
