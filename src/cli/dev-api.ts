// The demo's API, for the development server to mount beside the page.
import { DEMO_OPERATOR } from '../demo/demo.ts';
import { createApi } from '../proxy/api.ts';
import { startDemoInNode } from './node-demo.ts';

export const demo = await startDemoInNode();
export const api = createApi({ ...demo, identify: () => DEMO_OPERATOR });
