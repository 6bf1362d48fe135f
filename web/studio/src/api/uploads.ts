import { client, unwrap } from "./client";
import type { Api } from "./types";

export type Source = { file: File } | { text: string } | { link: string; linked_tab_only: boolean };
type Upload = { source?: Source; mapping?: Api["Mapping"] };

function multipart({ source, mapping }: Upload) {
  const form = new FormData();
  for (const [part, value] of Object.entries({ ...source, mapping: mapping && JSON.stringify(mapping) })) {
    if (value !== undefined) form.append(part, value instanceof File ? value : String(value));
  }
  // The generated type calls a file a string, so the form goes around it.
  return { body: {}, bodySerializer: () => form };
}

export const previewSheet = (project: number, upload: Upload) =>
  unwrap(
    client.POST("/api/projects/{project}/sheets/preview", { params: { path: { project } }, ...multipart(upload) }),
  );

export const addSheet = (project: number, upload: Upload) =>
  unwrap(client.POST("/api/projects/{project}/sheets", { params: { path: { project } }, ...multipart(upload) }));

/** With no source, the sheet's Google link is fetched again. */
export const importSheet = (sheet: number, upload: Upload) =>
  unwrap(client.POST("/api/sheets/{sheet}/import", { params: { path: { sheet } }, ...multipart(upload) }));

/** A request whose whole body is the file. The generated type calls a file a string, so the file goes around it. */
export const asBody = (file: File) => ({
  body: "",
  bodySerializer: () => file,
  headers: { "content-type": "application/octet-stream" },
});
