import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { client, unwrap } from "../api/client";
import { baselinesOf } from "../api/lists";
import { refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { CaseName } from "../cases/CaseName";
import { useWords } from "../i18n";
import { useEnvironment } from "../projects/EnvironmentPicker";
import { paths } from "../shell/paths";
import { Button, LinkButton } from "../ui/Button";
import { LongList } from "../ui/LongList";
import { Modal, ModalActions } from "../ui/Modal";
import { Page } from "../ui/Page";
import { Empty, Problem } from "../ui/states";
import { ReviewTabs } from "./ReviewTabs";

export function ApprovalsView({ sheet }: { sheet: Api["Sheet"] }) {
  const { t, moment } = useWords();
  const { all, nameOf } = useEnvironment(sheet.project);
  return (
    <Page title={t("views.approvals")} actions={<ReviewTabs sheet={sheet} />}>
      <LongList
        list={baselinesOf(sheet.id)}
        label={t("views.approvals")}
        rowHeight={84}
        empty={
          <Empty title={t("approvals.empty")} hint={t("approvals.emptyHint")}>
            <LinkButton to={paths.queue(sheet)}>{t("approvals.toReview")}</LinkButton>
          </Empty>
        }
      >
        {(baseline) => {
          const { id, heading, screenshot, approved_at, environment, masks, in_force } = baseline;
          return (
            <div key={id} className="cell approval">
              {screenshot && (
                <a href={screenshot.src} target="_blank" rel="noreferrer" title={t("result.fullSize")}>
                  <img src={screenshot.src} loading="lazy" alt={t("approvals.picture", { name: heading.title })} />
                </a>
              )}
              <div className="grow">
                <CaseName heading={heading} />
                <p className="facts small muted">
                  <span>{t("approvals.at", { time: moment(approved_at) })}</span>
                  {(all.length > 1 || environment > 0) && <span>{nameOf(environment)}</span>}
                  {masks.length > 0 && <span>{t("approvals.masks", { count: masks.length })}</span>}
                  {!in_force && <span className="warn">{t("approvals.lapsed")}</span>}
                </p>
              </div>
              <RevokeButton small baseline={baseline} />
            </div>
          );
        }}
      </LongList>
    </Page>
  );
}

export function RevokeButton({ baseline: { id, heading }, small }: { baseline: Api["Baseline"]; small?: boolean }) {
  const { t } = useWords();
  const [asking, setAsking] = useState(false);
  const revoke = useMutation({
    mutationFn: () => unwrap(client.DELETE("/api/baselines/{baseline}", { params: { path: { baseline: id } } })),
    onSuccess: () => refreshAll().then(() => setAsking(false)),
  });
  return (
    <>
      <Button small={small} onClick={() => setAsking(true)}>
        {t("approvals.revoke")}
      </Button>
      {asking && (
        <Modal
          title={t("approvals.ask")}
          about={t("approvals.whatGoes", { name: heading.title })}
          onClose={() => setAsking(false)}
        >
          <Problem error={revoke.error} />
          <ModalActions>
            <Button tone="danger" busy={revoke.isPending} onClick={() => revoke.mutate()}>
              {t("approvals.revoke")}
            </Button>
          </ModalActions>
        </Modal>
      )}
    </>
  );
}
