import { DEMO_OPERATOR } from '../../demo/demo.ts';
import { openSignIn } from '../../proxy/access-token.ts';
import { serveDashboard } from '../http-server.ts';
import { startDemoInNode } from '../node-demo.ts';
import { print } from '../terminal.ts';

export async function demo({ port }: { port?: number }): Promise<void> {
  const url = await serveDashboard({ ...(await startDemoInNode()), signIn: openSignIn(DEMO_OPERATOR), port });
  print(`Driftline's demo is running at ${url}`);
}
