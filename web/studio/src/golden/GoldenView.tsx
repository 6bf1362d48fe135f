import { goldenOf } from "../api/lists";
import type { Api } from "../api/types";
import { CaseName } from "../cases/CaseName";
import { useWords } from "../i18n";
import { PlaybookTabs } from "../playbook/PlaybookTabs";
import { useEnvironment } from "../projects/EnvironmentPicker";
import { paths } from "../shell/paths";
import { LinkButton } from "../ui/Button";
import { LongList } from "../ui/LongList";
import { Page } from "../ui/Page";
import { Empty } from "../ui/states";
import { Mark, Verdict } from "../ui/verdicts";
import { RetireButton } from "./RetireButton";

export function GoldenView({ sheet }: { sheet: Api["Sheet"] }) {
  const { t, moment, day } = useWords();
  const { all, nameOf } = useEnvironment(sheet.project);
  return (
    <Page title={t("views.golden")} about={t("golden.about")} actions={<PlaybookTabs sheet={sheet} />}>
      <LongList
        list={goldenOf(sheet.id)}
        label={t("views.golden")}
        rowHeight={68}
        empty={
          <Empty title={t("golden.empty")} hint={t("golden.emptyHint")}>
            <LinkButton to={paths.latestRun(sheet)}>{t("golden.toRun")}</LinkButton>
          </Empty>
        }
      >
        {({ id, heading, verdict, origin, added_at, environment, retired_at, retired_for }) => (
          <div key={id} className={retired_at ? "verdict-row muted" : "verdict-row"}>
            {retired_at ? <Mark tone="idle">{t(`verdict.${verdict}`)}</Mark> : <Verdict verdict={verdict} />}
            <div className="verdict-case">
              <CaseName heading={heading} />
              <p className="facts small muted">
                <span>{t(`golden.${origin}`, { time: moment(added_at) })}</span>
                {(all.length > 1 || environment > 0) && <span>{nameOf(environment)}</span>}
                {retired_at && (
                  <span>
                    {t("golden.retiredFor", { day: day(retired_at), reason: retired_for ?? t("golden.replaced") })}
                  </span>
                )}
              </p>
            </div>
            {!retired_at && <RetireButton sheet={sheet.id} golden={id} heading={heading} />}
          </div>
        )}
      </LongList>
    </Page>
  );
}
