// The real engine and proxy, on sql.js and the simulator, all inside the page.
import initSqlJs from 'sql.js';
import wasmUrl from 'sql.js/dist/sql-wasm.wasm?url';
import { DEMO_OPERATOR } from '../../src/demo/demo.ts';
import { createDemoEngine } from '../../src/demo/engine.ts';
import { createApi } from '../../src/proxy/api.ts';
import { sqlJsDialect } from '../../src/store/drivers/sql-js.ts';
import { Store } from '../../src/store/store.ts';

const clock = { now: Date.now, sleep: (ms) => new Promise((resolve) => setTimeout(resolve, ms)) };

async function playIncident() {
  const { Database } = await initSqlJs({ locateFile: () => wasmUrl });
  const { engine } = await createDemoEngine(await Store.open(sqlJsDialect(new Database())), clock, console);
  const api = createApi({ engine: () => engine, identify: () => DEMO_OPERATOR, logger: console });
  const call = async (path, body?) => {
    const init = body && {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    };
    return (await api.request(`/api${path}`, init)).json();
  };

  const [before] = (await call('/scans', {})).services;
  const repair = await call('/repairs', { service: before, offer: before.offer.id });
  await call(`/repairs/${repair.id}/confirm`, { fingerprint: repair.fingerprint });
  await engine.idle();
  const after = await call(`/services/${before.provider}/${before.id}`);
  return {
    name: before.name,
    before: before.verdicts.serving,
    repair: after.repairs[0].status,
    after: after.verdicts.serving,
  };
}

Object.assign(window, { result: playIncident() });
