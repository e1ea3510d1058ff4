import { getResponse, HttpResponse, http } from 'msw';

export interface LockTable {
  /** Each item's other attributes, by `LockID`. */
  items: Map<string, Record<string, { S: string }>>;
  /** The `LockID`s that the caller's policy leaves out. */
  forbidden: Set<string>;
  fetch(request: Request): Promise<Response>;
}

/** A DynamoDB table as Terraform uses one for locks. It answers `GetItem` and refuses all else. */
export function lockTable(name: string): LockTable {
  const items: LockTable['items'] = new Map();
  const forbidden = new Set<string>();

  const getItem = http.post('*', async ({ request }) => {
    if (!request.headers.get('authorization')?.includes('/dynamodb/aws4_request')) {
      return refusal('MissingAuthenticationTokenException');
    }
    if (request.headers.get('x-amz-target') !== 'DynamoDB_20120810.GetItem') return refusal('AccessDeniedException');
    const { TableName, Key } = (await request.json()) as { TableName: string; Key: { LockID: { S: string } } };
    if (TableName !== name) return refusal('ResourceNotFoundException');
    if (forbidden.has(Key.LockID.S)) return refusal('AccessDeniedException');
    const item = items.get(Key.LockID.S);
    return HttpResponse.json(item ? { Item: { ...Key, ...item } } : {});
  });

  return {
    items,
    forbidden,
    fetch: async (request) => (await getResponse([getItem], request)) ?? refusal('UnknownOperationException'),
  };
}

function refusal(type: string): Response {
  return HttpResponse.json({ __type: `com.amazonaws.dynamodb.v20120810#${type}` }, { status: 400 });
}
