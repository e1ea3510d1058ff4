import { DEMO_OPERATOR } from '../../demo/demo.ts';
import { openSignIn } from '../../proxy/sign-in/sign-in.ts';
import { startDemoInNode } from '../node-demo.ts';
import { serveDashboard } from '../server/http-server.ts';
import { print } from '../terminal.ts';

export async function demo({ port }: { port?: number }): Promise<void> {
  const url = await serveDashboard({ ...(await startDemoInNode()), signIn: () => openSignIn(DEMO_OPERATOR), port });
  print(`Driftline's demo is running at ${url}/`);
}
