import type { IncomingHttpHeaders } from 'node:http';

// biome-ignore lint/suspicious/noExplicitAny: tests reach into several vendors' wire formats
export type Json = any;

/** What the scripted model does with one call. Content fields combine: the text goes out before the tool call. */
export interface Step {
  text?: string;
  /** A structured answer, by tool call or as JSON text, whichever the CLI asked for. */
  answer?: Json;
  /** A command for the CLI's own shell tool. */
  shell?: string;
  /** Any tool, offered or not. A string `input` makes it a freeform call, as Codex's `exec` takes. */
  tool?: string;
  /** Codex's, for `tool`. */
  namespace?: string;
  /** One of our repository tools, such as `read`, called in whichever way this reviewer offers it. */
  repo?: string;
  input?: Json;
  /** A policy refusal, marked as the API marks one. */
  refusal?: string;
  /** Citations on the text. Only the Responses API carries them. */
  annotations?: Json[];
  /** A complete reply that holds nothing. */
  empty?: true;
  /** The stream's events as they stand, for a dialect that the fields above cannot give. */
  events?: Json[];

  /** Fails with this HTTP status, and with `body` in place of a typical error. */
  status?: number;
  body?: Json;
  headers?: Record<string, string>;
  /** Never sends even the headers. */
  silent?: true;
  /** After the content: hold the connection open, drop it, or report the output limit. */
  stall?: true;
  cut?: true;
  truncated?: true;
  /** The model that the reply claims to come from. */
  model?: string;
}

/** An array is several steps' content in a single reply. */
export type Reply = Step | Step[];
export type Script = Reply | ((request: ModelRequest) => Reply | Promise<Reply>);

export interface ModelRequest {
  api: 'responses' | 'messages' | 'chat' | 'gemini';
  model: string;
  /** The user's messages. */
  prompt: string;
  /** Every string that was sent, for asking whether something leaked. */
  text: string;
  toolResults: string[];
  tools: { name: string; namespace?: string; parameters?: Json }[];
  /** The JSON Schema of the answer, when one is wanted. */
  schema?: Json;
  /** The CLI's own housekeeping, such as a title. The script never sees these. */
  side: boolean;
  path: string;
  /** As it was asked for: with the query, and with the origin when this server is the proxy. */
  url: string;
  headers: IncomingHttpHeaders;
  body: Json;
  bytes: number;
  at: number;
}

export type Block =
  | { kind: 'text'; text: string; annotations?: Json[] }
  | { kind: 'refusal'; text: string }
  | { kind: 'call'; id: string; name: string; namespace?: string; input: Json };

/** A reply, before it is put in any API's terms. */
export interface Turn {
  model: string;
  blocks: Block[];
  ending: 'done' | 'call' | 'limit' | 'refusal';
}

/** A stalled or cut stream stops after `content`. */
export interface Stream {
  content: Json[];
  closing: Json[];
}
