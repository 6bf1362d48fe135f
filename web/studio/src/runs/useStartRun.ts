import { useMutation } from "@tanstack/react-query";
import { useLocation } from "wouter";
import { client, unwrap } from "../api/client";
import { type List, loadAll } from "../api/lists";
import { refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { useEnvironment } from "../projects/EnvironmentPicker";
import { paths } from "../shell/paths";

/** Case keys, a list of cases, those that failed or had an error, or a stage and all after it. With none, the whole sheet runs. */
type Choice = string[] | List<{ heading: Api["CaseHeading"] }> | "trouble" | Api["Stage"] | undefined;

async function inputOf(choice: Choice): Promise<Api["RunInput"]> {
  if (choice === "trouble") return { failed: true };
  if (choice && "name" in choice) return { from_stage: choice.name };
  return { cases: choice && "load" in choice ? (await loadAll(choice)).map(({ heading }) => heading.key) : choice };
}

/** Starts a run, by default in the chosen environment, and opens it unless the user has gone elsewhere meanwhile. */
export function useStartRun(
  sheet: Api["Sheet"],
  { environment, onStarted }: { environment?: number; onStarted?: () => void } = {},
) {
  const [, navigate] = useLocation();
  const { chosen } = useEnvironment(sheet.project);
  const { mutate, isPending, error } = useMutation({
    mutationFn: async (choice: Choice) => {
      const body = { ...(await inputOf(choice)), environment: environment ?? chosen };
      return unwrap(client.POST("/api/sheets/{sheet}/runs", { params: { path: { sheet: sheet.id } }, body }));
    },
    onSuccess: () => onStarted?.(),
    onSettled: () => void refreshAll(),
  });
  const run = (choice?: Choice) => mutate(choice, { onSuccess: ({ id }) => navigate(paths.run(sheet, id)) });
  return { run, isPending, error };
}
