import { CauseRequest, CauseView, DemoView, RepositoryAction } from '../../api/demo.ts';
import { onlyInDemo } from '../demo-controls.ts';
import { type Route, route } from '../route.ts';

export const DEMO_ROUTES: readonly Route[] = [
  {
    method: 'GET',
    path: '/demo',
    summary: 'Only in a demo: the tour’s stops and the pull requests, with their status',
    role: 'viewer',
    output: DemoView,
    handle: ({ demo }) => onlyInDemo(demo).view(),
  },
  route({
    method: 'POST',
    path: '/demo/causes',
    summary: 'Only in a demo: changes a simulator, and answers after the scan',
    role: 'operator',
    input: CauseRequest,
    output: CauseView,
    handle: ({ demo, input }) => onlyInDemo(demo).cause(input.cause),
  }),
  route({
    method: 'POST',
    path: '/demo/repository',
    summary: 'Only in a demo: merges or closes a pull request, or applies what is merged, and answers after the scan',
    role: 'operator',
    input: RepositoryAction,
    output: CauseView,
    handle: ({ demo, input }) => onlyInDemo(demo).act(input),
  }),
  {
    method: 'POST',
    path: '/demo/reset',
    summary: 'Only in a demo: starts it afresh',
    role: 'operator',
    output: DemoView,
    handle: ({ demo }) => onlyInDemo(demo).reset(),
  },
];
