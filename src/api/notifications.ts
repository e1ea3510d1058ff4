import { z } from 'zod';

/** `POST /api/notifications/test` */
export const TestRequest = z.object({ channel: z.string() });
export type TestRequest = z.infer<typeof TestRequest>;
