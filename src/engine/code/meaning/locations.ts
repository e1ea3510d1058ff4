// Where the code has what a report speaks of. It is worked out when shown, and never stored with the report.

import type { ServiceView } from '../../../api/views.ts';
import type { CodeLocation, CodeStep } from '../../../core/code/code.ts';
import { oncePerObject } from '../../../core/collections.ts';
import type { Finding } from '../../../core/diff/finding.ts';
import { ownKeyOf, serviceKey, subjectOf } from '../../../core/diff/keys.ts';
import type { ResourceReport, ServiceReport } from '../../../core/diff/report.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { isBlank, type Path } from '../../../core/value/value.ts';
import type { Code } from '../../../hcl/trace/code.ts';
import type { Provider } from '../../../providers/provider.ts';
import type { Repository } from '../../../repositories/repository.ts';
import type { Cursors } from '../../../store/cursors.ts';
import type { Deps } from '../../runtime/deps.ts';
import { resourcesOfState, type StateSet } from '../../states/state-set.ts';
import { standInFor } from '../../targets/scan-targets.ts';
import { ignoredFields } from './ignored-fields.ts';
import { reportedPlace } from './reported-places.ts';

export type Locations = Pick<ServiceView, 'locations' | 'ignoreLocations'>;

type Problem = Pick<Finding, 'path' | 'covers'> & { rule?: string };

interface LocatorDeps extends Deps<'codeStore' | 'providers' | 'mask'> {
  stateSet(): StateSet | undefined;
}

/** By path. They rest on state alone, and so outlast a commit. */
const placesIn = oncePerObject((_resource: Resource) => new Map<string, CodeStep[]>());

export class Locator {
  readonly #deps: LocatorDeps;
  /** For a replica that does not scan, whose states have no fields: each resource with those that the store noted. */
  readonly #recalled = new WeakMap<Resource, { hash: string; resource: Resource }>();

  constructor(deps: LocatorDeps) {
    this.#deps = deps;
  }

  /** As `all`, on any replica. */
  async allStored(report: ServiceReport, cursors: Cursors): Promise<Locations> {
    const bare = report.resources
      .flatMap((reported) => (this.#deps.codeStore.of(reported.stateName)?.code && this.#listed(reported)) ?? [])
      .filter(({ fields }) => isBlank(fields));
    const noted = bare.length > 0 ? await cursors.state(serviceKey(report)) : undefined;
    const byKey = new Map(noted?.resources.map(({ key, fields }) => [key, fields]));
    for (const one of bare) {
      const fields = byKey.get(one.key);
      if (noted && fields && this.#recalled.get(one)?.hash !== noted.hash)
        this.#recalled.set(one, { hash: noted.hash, resource: { ...one, fields } });
    }
    return this.all(report);
  }

  /** Of every difference, finding and `ignore_changes` in it. */
  all(report: ServiceReport): Locations {
    const withCode = report.resources.filter(({ stateName }) => this.#deps.codeStore.of(stateName)?.code);
    if (withCode.length === 0) return {};
    const locations = withCode.flatMap((resource) => {
      const { key, differences, absorbed, aheadOfState, findings } = resource;
      return [...differences, ...absorbed, ...aheadOfState, ...findings].flatMap((problem) => {
        const location = this.#ofProblem(report, resource, problem);
        return location ? [[subjectOf(key, problem), location] as const] : [];
      });
    });
    return { locations: Object.fromEntries(locations), ignoreLocations: this.ofIgnores(report) };
  }

  /** `key` is its resource's. */
  ofProblem(report: ServiceReport, key: string, problem: Problem): CodeLocation | undefined {
    const resource = report.resources.find((one) => one.key === key);
    return resource && this.#ofProblem(report, resource, problem);
  }

  /** By the subject of each ignored path. */
  ofIgnores(report: ServiceReport): Record<string, CodeLocation> {
    const { codeStore, providers, mask } = this.#deps;
    const provider = providers.find(({ name }) => name === report.provider);
    const entries = report.resources.flatMap((reported) => {
      const { code, repository } =
        (reported.ignored.some(({ isFromCode }) => isFromCode) && codeStore.of(reported.stateName)) || {};
      if (!code || !repository) return [];
      const resource = this.#inState(reported) ?? standInFor(report.provider, reported, '');
      return ignoredFields(code, resource, provider, mask).map(
        (field) => [subjectOf(reported.key, field), linked(field.location, code, repository)] as const,
      );
    });
    return Object.fromEntries(entries);
  }

  /** A finding that one value makes so is where that value is. */
  #ofProblem(
    report: ServiceReport,
    resource: ResourceReport,
    { path, covers = [] }: Problem,
  ): CodeLocation | undefined {
    const [only] = covers.length === 1 ? covers : [];
    const other = only?.resource && report.resources.find(({ key }) => key === only.resource);
    return this.#at(report, other || resource, only?.path ?? path);
  }

  #at(report: ServiceReport, reported: ResourceReport, path: Path): CodeLocation | undefined {
    const { codeStore, providers } = this.#deps;
    const { code, repository } = codeStore.of(reported.stateName) ?? {};
    if (!code || !repository) return undefined;
    const provider = providers.find(({ name }) => name === report.provider);
    const { address } = reported;
    const place = provider ? this.#placeOf(provider, reported, path) : reportedPlace(code, address, path);
    const location = code.locate(address, place);
    return location && linked(location, code, repository);
  }

  #placeOf(provider: Provider, reported: ResourceReport, path: Path): CodeStep[] {
    const resource = this.#inState(reported);
    if (!resource) return [];
    const [known, key] = [placesIn(resource), JSON.stringify(path)];
    const place = known.get(key) ?? provider.codePath(resource, path);
    known.set(key, place);
    return place;
  }

  #inState(reported: ResourceReport): Resource | undefined {
    const listed = this.#listed(reported);
    return listed && (this.#recalled.get(listed)?.resource ?? listed);
  }

  #listed(reported: ResourceReport): Resource | undefined {
    const stateSet = this.#deps.stateSet();
    const resource = stateSet && resourcesOfState(stateSet, reported.stateName).get(reported.address);
    return resource?.key === ownKeyOf(reported) ? resource : undefined;
  }
}

export function linked(location: CodeLocation, { tree }: Code, repository: Repository): CodeLocation {
  return { ...location, url: repository.linkTo?.(location, tree.revision) };
}
