import type { Exit, HttpInvocation } from '@adv-review/adapters/types';
import { APIError, OpenAI } from 'openai';

const REDIRECTED =
  'The endpoint answered with a redirect, which is never followed. Set the base URL to where it leads.';

/** Streams one request to an OpenAI-compatible endpoint until it ends or `stop` fires. Never throws. */
export async function runHttp(
  { baseUrl, apiKey, path, body }: HttpInvocation,
  { stop, onEvent }: { stop: AbortSignal; onEvent: (event: unknown) => void },
): Promise<Exit> {
  let errorBody: string | undefined;
  const client = new OpenAI({
    baseURL: baseUrl,
    apiKey: 'unused',
    logLevel: 'off',
    maxRetries: 0,
    timeout: 2 ** 31 - 1,
    fetch: async (url, init) => {
      // Ours replace the client's, which it draws from OPENAI_* variables that are not meant for this endpoint.
      const headers = { 'content-type': 'application/json', ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
      // Not `error`: with that, Node 20 no longer hears the abort signal once it has collected garbage.
      const response = await fetch(url, { ...init, headers, redirect: 'manual' });
      // The client keeps only the `error` key of a body, and xAI's code sits beside it.
      if (!response.ok) errorBody = response.status < 400 ? REDIRECTED : await response.clone().text();
      return response;
    },
  });
  try {
    const events = await client.post<AsyncIterable<unknown>>(path, { body, stream: true, signal: stop });
    for await (const event of events) onEvent(event);
    return { exitCode: 0, stdout: '', stderr: '' };
  } catch (error) {
    const status = error instanceof APIError ? (error.status ?? null) : null;
    return { exitCode: status, stdout: '', stderr: errorBody ?? causes(error) };
  }
}

function causes(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause ? `${error.message} ${causes(error.cause)}` : error.message;
}
