// Where the code has what a report speaks of. It is worked out when shown, and never stored with the report.
import type { ServiceView } from '../../../api/views.ts';
import type { CodeLocation } from '../../../core/code/code.ts';
import { oncePerObject } from '../../../core/collections.ts';
import type { Finding } from '../../../core/diff/finding.ts';
import { ownKeyOf, subjectOf } from '../../../core/diff/keys.ts';
import type { ResourceReport, ServiceReport } from '../../../core/diff/report.ts';
import type { Resource } from '../../../core/value/resource.ts';
import type { Path } from '../../../core/value/value.ts';
import type { Code } from '../../../hcl/trace/code.ts';
import type { Repository } from '../../../repositories/repository.ts';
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

/** By code, resource and path. */
const located = oncePerObject((_code: Code) =>
  oncePerObject((_resource: object) => new Map<string, CodeLocation | undefined>()),
);

export class Locator {
  readonly #deps: LocatorDeps;

  constructor(deps: LocatorDeps) {
    this.#deps = deps;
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
    const resource = provider && this.#inState(reported);
    const [known, key] = [located(code)(resource ?? reported), JSON.stringify(path)];
    if (!known.has(key)) {
      const { address } = reported;
      const place = !provider ? reportedPlace(code, address, path) : resource ? provider.codePath(resource, path) : [];
      const location = code.locate(address, place);
      known.set(key, location && linked(location, code, repository));
    }
    return known.get(key);
  }

  #inState(reported: ResourceReport): Resource | undefined {
    const stateSet = this.#deps.stateSet();
    const resource = stateSet && resourcesOfState(stateSet, reported.stateName).get(reported.address);
    return resource?.key === ownKeyOf(reported) ? resource : undefined;
  }
}

export function linked(location: CodeLocation, { tree }: Code, repository: Repository): CodeLocation {
  return { ...location, url: repository.linkTo?.(location, tree.revision) };
}
