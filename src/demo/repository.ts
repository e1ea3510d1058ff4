import { search } from '../../mocks/demo/fleet/platform.ts';
import { type Applied, applyChanged, applyImports } from '../../mocks/demo/pipeline.ts';
import type { DemoWorld } from '../../mocks/demo/world.ts';
import type { HostSimulator } from '../../mocks/hosts/simulator.ts';
import type { CauseView, DemoRequest, HotfixView, RepositoryAction } from '../api/demo.ts';
import { memoryTree } from '../core/code/memory-tree.ts';
import { quotedList } from '../core/text/words.ts';
import type { Engine } from '../engine/engine.ts';
import { Refusal } from '../engine/refusal.ts';
import { loadCode } from '../hcl/trace/load.ts';
import { DEMO_FILES, DEMO_ROOT, evaluated } from './code.ts';

export const HOTFIXED = { provider: 'fastly', id: search.declaration.id, name: search.declaration.name };

interface RepositoryDeps {
  engine: Engine;
  world: DemoWorld;
  host: HostSimulator;
}

/** The visitor as the reviewer at the host, and as the pipeline. The engine is only asked to look again. */
export class DemoRepository {
  readonly #deps: RepositoryDeps;
  readonly #applied = new Set<number>();
  #appliedFiles = DEMO_FILES;

  constructor(deps: RepositoryDeps) {
    this.#deps = deps;
  }

  requests(): DemoRequest[] {
    return this.#deps.host.repository.pulls.toReversed().map(({ number, title, description, status }) => ({
      number,
      title,
      description,
      status: this.#applied.has(number) ? 'applied' : status,
    }));
  }

  /** It goes by what the engine has found out, so that the tour says no more than the page below it. */
  async hotfix(): Promise<HotfixView> {
    const { engine } = this.#deps;
    const [latest] = (await engine.requests.view(HOTFIXED)).requests;
    const stage = latest?.status;
    if (stage === 'open' || stage === 'merged' || stage === 'applied')
      return { service: HOTFIXED, stage, request: latest?.number };
    const { episodes } = await engine.views.service(HOTFIXED, { hours: 1 });
    return { service: HOTFIXED, stage: episodes.some(({ endedAt }) => endedAt === undefined) ? 'drifted' : 'gone' };
  }

  async act(asked: RepositoryAction): Promise<CauseView> {
    const answer = asked.action === 'apply' ? await this.#apply() : this.#review(asked.action, asked.request);
    const { engine, world } = this.#deps;
    // A difference shows the merged code's value only after a scan.
    if (asked.action === 'merge') await engine.scanner.refresh();
    const ids = [...world.team.services.keys()];
    await Promise.all(ids.map((id) => engine.requests.check({ provider: 'fastly', id })));
    return answer;
  }

  #review(action: 'merge' | 'close', number: number): CauseView {
    const { repository } = this.#deps.host;
    const pull = repository.pulls.find((one) => one.number === number);
    if (!pull) throw new Refusal('not-found', `There is no pull request #${number}.`);
    if (pull.status !== 'open') throw new Refusal('conflict', `Pull request #${number} is ${pull.status} already.`);
    if (action === 'close') {
      repository.close(number);
      return { message: `You closed #${number} without merging it, so whatever it held alerts again.` };
    }
    try {
      repository.merge(number);
    } catch (error) {
      const cause = error instanceof Error ? error.message : '';
      throw new Refusal('conflict', `#${number} cannot be merged. ${cause} Ask for it again, which updates it.`);
    }
    return { message: `You merged #${number}. State stays as it was until the next apply.` };
  }

  async #apply(): Promise<CauseView> {
    const { engine, world, host } = this.#deps;
    const merged = this.requests().filter(({ status }) => status === 'merged');
    if (merged.length === 0) return { message: 'Nothing has been merged since the last apply.' };
    const files = Object.fromEntries(Object.entries(host.repository.files()).map(([path, text = '']) => [path, text]));
    const before = await loadCode(memoryTree(this.#appliedFiles), DEMO_ROOT);
    const after = await loadCode(memoryTree(files), DEMO_ROOT);
    const applied = [
      ...applyChanged(world.team, evaluated(before), evaluated(after)),
      ...applyImports(world.team, Object.values(files)),
    ];
    this.#appliedFiles = files;
    for (const { number } of merged) this.#applied.add(number);

    const services = applied.map(
      ({
        service: {
          declaration: { id, name },
        },
      }) => ({ provider: 'fastly', id, name }),
    );
    for (const service of services) await engine.scanner.refresh(service);
    return { message: inWords(applied), service: services[0] };
  }
}

function inWords(applied: readonly Applied[]): string {
  const undone = applied
    .filter(({ undone }) => undone.length > 0)
    .map(({ service, undone }) => `On ${service.declaration.name} it undid what was not kept: ${quotedList(undone)}.`);
  return ['The pipeline applied the merged code, and wrote prod.tfstate.', ...undone].join(' ');
}
