import { useQuery } from "@tanstack/react-query";
import { releaseQuery } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { PlaybookTabs } from "../playbook/PlaybookTabs";
import { Page } from "../ui/Page";
import { Loaded } from "../ui/states";
import { SignOff } from "./SignOff";
import { Stages } from "./Stages";

export function ReleaseView({ sheet }: { sheet: Api["Sheet"] }) {
  const { t } = useWords();
  return (
    <Page title={t("views.release")} about={t("signOff.about")} actions={<PlaybookTabs sheet={sheet} />}>
      <Loaded query={useQuery(releaseQuery(sheet.id))}>
        {(release) => (
          <div className="loose narrow">
            <SignOff sheet={sheet} release={release} />
            <Stages sheet={sheet} release={release} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}
