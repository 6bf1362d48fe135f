import type { components } from "./schema";

/** The server's types by name, as in `Api["Run"]`. They are generated from openapi.json on every build. */
export type Api = components["schemas"];
