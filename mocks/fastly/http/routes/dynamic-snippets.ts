import { found } from '../../errors.ts';
import type { DynamicSnippet } from '../../model.ts';
import { setSnippetContent } from '../../rules/entries.ts';
import type { Call } from '../call.ts';
import type { Routes } from '../router.ts';
import { dates } from '../views.ts';

export const dynamicSnippetRoutes: Routes = {
  'GET /service/:service/snippet/:id': snippetView,

  'PUT /service/:service/snippet/:id': (call) => {
    const snippet = snippetOf(call);
    setSnippetContent(call.ctx, snippet, String(call.input.content ?? snippet.content));
    return snippetView(call);
  },
};

function snippetOf({ service, param }: Call): DynamicSnippet {
  return found(service().dynamicSnippets.get(param('id')), 'snippet', param('id'));
}

function snippetView(call: Call): object {
  const snippet = snippetOf(call);
  return {
    ...dates(snippet),
    service_id: call.param('service'),
    snippet_id: call.param('id'),
    content: snippet.content,
  };
}
