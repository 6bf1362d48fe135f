import { useMutation } from "@tanstack/react-query";
import { useLocation } from "wouter";
import { client, unwrap } from "../api/client";
import { type List, loadAll } from "../api/lists";
import { refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { paths } from "../shell/paths";

/** Case keys, or a list of cases. With neither, the whole sheet runs. */
type Choice = string[] | List<{ heading: Api["CaseHeading"] }> | undefined;

export async function startRun(sheet: Api["Sheet"], choice?: Choice) {
  const cases = choice && "load" in choice ? (await loadAll(choice)).map(({ heading }) => heading.key) : choice;
  return unwrap(client.POST("/api/sheets/{sheet}/runs", { params: { path: { sheet: sheet.id } }, body: { cases } }));
}

/** Starts a run and opens it, unless the user has gone elsewhere meanwhile. */
export function useStartRun(sheet: Api["Sheet"], onStarted?: () => void) {
  const [, navigate] = useLocation();
  const { mutate, isPending, error } = useMutation({
    mutationFn: (choice: Choice) => startRun(sheet, choice),
    onSuccess: () => {
      onStarted?.();
      refreshAll();
    },
  });
  const run = (choice?: Choice) => mutate(choice, { onSuccess: ({ id }) => navigate(paths.run(sheet, id)) });
  return { run, isPending, error };
}
