import { useMutation } from "@tanstack/react-query";
import { ShieldCheck } from "lucide-react";
import { useState } from "react";
import { client, unwrap } from "../api/client";
import { refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { paths } from "../shell/paths";
import { Button, LinkButton } from "../ui/Button";
import { Modal, ModalActions } from "../ui/Modal";
import { Problem } from "../ui/states";
import { Totals } from "../ui/verdicts";

/** With no position, it is for every pass and fail of the run. */
const useConfirmation = (run: number, position?: number) =>
  useMutation({
    mutationFn: () =>
      unwrap(client.POST("/api/runs/{run}/confirmation", { params: { path: { run } }, body: { position } })),
    onSuccess: refreshAll,
  });

export function ConfirmVerdict({ sheet, result }: { sheet: Api["Sheet"]; result: Api["CaseResult"] }) {
  const { t } = useWords();
  const { verdict, golden } = result;
  const confirmation = useConfirmation(result.run, result.position);
  const canConfirm =
    (verdict === "pass" || verdict === "fail") && result.steps.length > 0 && golden?.verdict !== verdict;
  return (
    <div className="row">
      <Problem error={confirmation.error} />
      {golden && (
        <LinkButton small tone="quiet" icon={ShieldCheck} to={paths.golden(sheet)}>
          {t("golden.is", { verdict: t(`verdict.${golden.verdict}`) })}
        </LinkButton>
      )}
      {canConfirm && (
        <Button
          small
          tone="quiet"
          title={t("golden.confirmHint")}
          busy={confirmation.isPending}
          onClick={() => confirmation.mutate()}
        >
          {t("golden.confirm")}
        </Button>
      )}
    </div>
  );
}

export function ConfirmAll({ sheet, run }: { sheet: Api["Sheet"]; run: Api["Run"] }) {
  const { t } = useWords();
  const [asking, setAsking] = useState(false);
  const confirmation = useConfirmation(run.id);
  if (confirmation.data) {
    return (
      <LinkButton small tone="quiet" icon={ShieldCheck} to={paths.golden(sheet)}>
        {t("golden.count", { count: confirmation.data.in_force })}
      </LinkButton>
    );
  }
  return (
    <>
      <Button small tone="quiet" onClick={() => setAsking(true)}>
        {t("golden.confirmAll")}
      </Button>
      {asking && (
        <Modal title={t("golden.confirmAllAsk")} about={t("golden.confirmAllHint")} onClose={() => setAsking(false)}>
          <p className="marks">
            <Totals totals={{ ...run.totals, error: 0, needs_review: 0 }} />
          </p>
          <Problem error={confirmation.error} />
          <ModalActions>
            <Button tone="primary" busy={confirmation.isPending} onClick={() => confirmation.mutate()}>
              {t("golden.confirmAll")}
            </Button>
          </ModalActions>
        </Modal>
      )}
    </>
  );
}
