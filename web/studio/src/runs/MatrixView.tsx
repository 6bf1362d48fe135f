import { useQuery } from "@tanstack/react-query";
import { isLive, LIVE_POLL_MILLIS, runQuery } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Page } from "../ui/Page";
import { Loaded } from "../ui/states";
import { RunRow } from "./RunRow";

/** The runs that were started together, one for each environment. */
export function MatrixView({ sheet, ids }: { sheet: Api["Sheet"]; ids: number[] }) {
  const { t } = useWords();
  return (
    <Page title={t("matrix.title")} about={t("matrix.later")}>
      <ul className="panel divided matrix">
        {ids.map((id) => (
          <MatrixRun key={id} sheet={sheet} id={id} />
        ))}
      </ul>
    </Page>
  );
}

/** It polls, since a browser allows a site only a few streams at a time. */
function MatrixRun({ sheet, id }: { sheet: Api["Sheet"]; id: number }) {
  const { t } = useWords();
  const query = useQuery({ ...runQuery(id), refetchInterval: ({ state }) => isLive(state.data) && LIVE_POLL_MILLIS });
  return (
    <li>
      <Loaded query={query}>
        {(run) => <RunRow sheet={sheet} run={run} title={run.environment_name ?? t("environment.own")} />}
      </Loaded>
    </li>
  );
}
