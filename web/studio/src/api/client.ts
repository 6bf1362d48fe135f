import createClient from "openapi-fetch";
import type { paths } from "./schema";
import type { Api } from "./types";

export const client = createClient<paths>();

/** The server answered, and refused. Any other error means that it did not answer. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly detail: Api["ErrorReply"]["error"],
  ) {
    super(detail.code);
  }
}

type Reply<T> = { data?: T; error?: Api["ErrorReply"]; response: Response };

export async function unwrap<T>(request: Promise<Reply<T>>): Promise<T> {
  const { data, error, response } = await request;
  if (response.ok) return data as T;
  throw error?.error ? new Refusal(response.status, error.error) : new Error(response.statusText);
}
