import { useMutation } from "@tanstack/react-query";
import { client, unwrap } from "../api/client";
import type { Api } from "../api/types";
import { useWords } from "../i18n";

/** How long the browser has to start saving. */
const KEPT_MILLIS = 60_000;

/** Fetches an export and then saves it. A plain link could show neither the wait nor the reason for a refusal. */
export function useDownload(run: number) {
  const { language } = useWords();
  return useMutation({
    mutationFn: async (format: Api["Format"]) => {
      const request = client.GET("/api/runs/{run}/exports/{format}", {
        params: { path: { run, format }, query: { lang: language } },
        parseAs: "blob",
      });
      const href = URL.createObjectURL(await unwrap(request));
      const name = (await request).response.headers.get("content-disposition")?.split("''")[1] ?? "";
      Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
      setTimeout(() => URL.revokeObjectURL(href), KEPT_MILLIS);
    },
  });
}
