import { useMutation, useQuery } from "@tanstack/react-query";
import { MessageSquareText } from "lucide-react";
import { useState } from "react";
import { client, unwrap } from "../api/client";
import { caseQuery, refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { CaseCard } from "../cases/CaseCard";
import { useWords } from "../i18n";
import { useStartRun } from "../runs/useStartRun";
import { Button } from "../ui/Button";
import { TextField } from "../ui/Field";
import { Form } from "../ui/Form";
import { Modal } from "../ui/Modal";
import { Loaded, Problem } from "../ui/states";
import { useHasModel } from "./ModelButton";

type Props = { sheet: Api["Sheet"]; heading: Api["CaseHeading"] };

export const isInterpreted = ({ steps, claims }: Api["CaseResult"]) =>
  steps.some((step) => step.by_model) || claims.some((claim) => claim.reading.by_model);

type ButtonProps = Props & { interpreted: boolean; small?: boolean; iconOnly?: boolean };

/** `interpreted` keeps it on offer with no model connected, so that an accepted reading can still be thrown away. */
export function CorrectButton({ interpreted, small, iconOnly, ...props }: ButtonProps) {
  const { t } = useWords();
  const [open, setOpen] = useState(false);
  const hasModel = useHasModel();
  const label = iconOnly && {
    title: t("correction.open"),
    "aria-label": `${t("correction.open")}: ${props.heading.title}`,
  };
  return (
    <>
      {(hasModel || interpreted) && (
        <Button
          small={small}
          tone={small ? "quiet" : "plain"}
          icon={MessageSquareText}
          onClick={() => setOpen(true)}
          {...label}
        >
          {!iconOnly && t("correction.open")}
        </Button>
      )}
      {open && <CorrectionDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function CorrectionDialog({ sheet, heading: { key }, onClose }: Props & { onClose: () => void }) {
  const { t } = useWords();
  const hasModel = useHasModel();
  const testCase = useQuery(caseQuery(sheet.id, key));
  const start = useStartRun(sheet);
  const [words, setWords] = useState("");
  const [address, path] = ["/api/sheets/{sheet}/cases/{key}/interpretation", { sheet: sheet.id, key }] as const;
  const correct = useMutation({
    mutationFn: () => unwrap(client.POST(address, { params: { path }, body: { words } })),
    onSuccess: () => refreshAll().then(() => setWords("")),
  });
  const discard = useMutation({
    mutationFn: (rules_only: boolean) => unwrap(client.DELETE(address, { params: { path, query: { rules_only } } })),
    onMutate: correct.reset,
    onSuccess: refreshAll,
  });
  const interpreted = testCase.data?.interpreted;

  return (
    <Modal wide title={t("correction.title")} about={t("correction.about")} onClose={onClose}>
      <div className="panel">
        <Loaded query={testCase}>{(loaded) => <CaseCard testCase={loaded} />}</Loaded>
      </div>
      {interpreted && (
        <div className="row small">
          {interpreted === "rules_only" && <p className="muted">{t("correction.isRulesOnly")}</p>}
          <Button small busy={discard.isPending} onClick={() => discard.mutate(false)}>
            {t("correction.askAgain")}
          </Button>
          <Button small busy={discard.isPending} onClick={() => discard.mutate(true)}>
            {t("correction.rulesOnly")}
          </Button>
        </div>
      )}
      <Form className="stack" onSubmit={() => correct.mutate()}>
        {hasModel && (
          <TextField
            label={t("correction.words")}
            placeholder={t("correction.example")}
            required
            maxLength={1000}
            rows={2}
            value={words}
            onChange={setWords}
          />
        )}
        <Problem error={correct.error ?? discard.error ?? start.error} />
        {correct.isSuccess && <p role="status">{t("correction.done")}</p>}
        <div className="row end">
          <Button onClick={onClose}>{t("common.close")}</Button>
          <Button busy={start.isPending} onClick={() => start.run([key])}>
            {t("run.one")}
          </Button>
          {hasModel && (
            <Button tone="primary" type="submit" busy={correct.isPending}>
              {t(correct.isPending ? "model.asking" : "correction.send")}
            </Button>
          )}
        </div>
      </Form>
    </Modal>
  );
}
