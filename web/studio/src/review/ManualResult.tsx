import { useMutation } from "@tanstack/react-query";
import { PencilLine, Undo2 } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import { client, unwrap } from "../api/client";
import { refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { paths } from "../shell/paths";
import { Button } from "../ui/Button";
import { TextField } from "../ui/Field";
import { Form } from "../ui/Form";
import { Modal, ModalActions } from "../ui/Modal";
import { Segments } from "../ui/Segments";
import { Problem } from "../ui/states";
import { useDraft } from "../ui/useDraft";

const MANUAL_RESULT = "/api/runs/{run}/cases/{position}/manual-result";

export type ManualVerdict = "pass" | "fail";
type Place = Pick<Api["CaseResult"], "run" | "position" | "heading">;
type Props = Place & { initial: ManualVerdict; onClose: () => void; onRecorded?: () => Promise<unknown> };

export function ManualDialog({ run, position, heading, initial, onClose, onRecorded }: Props) {
  const { t } = useWords();
  const [verdict, setVerdict] = useState(initial);
  const [note, setNote] = useDraft(`note ${run} ${position}`, "");
  const record = useMutation({
    mutationFn: () =>
      unwrap(client.PUT(MANUAL_RESULT, { params: { path: { run, position } }, body: { verdict, note } })),
    onSuccess: async () => {
      await onRecorded?.();
      await refreshAll();
      setNote(undefined);
      onClose();
    },
  });
  const submit = () => {
    if (!record.isPending) record.mutate();
  };
  return (
    <Modal title={heading.title} about={t("decision.forThisRun")} onClose={onClose}>
      <Form className="stack" onSubmit={submit}>
        <Segments
          label={t("decision.verdict")}
          value={verdict}
          options={(["pass", "fail"] as const).map((each) => [each, t(`verdict.${each}`)] as const)}
          onChange={setVerdict}
        />
        <TextField
          label={t("decision.note")}
          rows={3}
          autoFocus
          required={verdict === "fail"}
          value={note}
          onChange={setNote}
          onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) =>
            key === "Enter" && (ctrlKey || metaKey) && currentTarget.form?.requestSubmit()
          }
        />
        <Problem error={record.error} />
        <ModalActions>
          <Button tone="primary" type="submit" busy={record.isPending}>
            {t("decision.save")}
          </Button>
        </ModalActions>
      </Form>
    </Modal>
  );
}

export function ManualButton({ small, run, position, heading }: Place & { small?: boolean }) {
  const { t } = useWords();
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button small={small} tone={small ? "quiet" : "plain"} icon={PencilLine} onClick={() => setOpen(true)}>
        {t("decision.record")}
      </Button>
      {open && (
        <ManualDialog run={run} position={position} heading={heading} initial="fail" onClose={() => setOpen(false)} />
      )}
    </>
  );
}

export function UndoManualButton({
  sheet,
  result: { run, position },
}: {
  sheet: Api["Sheet"];
  result: Api["CaseResult"];
}) {
  const { t } = useWords();
  const [, navigate] = useLocation();
  const undo = useMutation({
    mutationFn: () => unwrap(client.DELETE(MANUAL_RESULT, { params: { path: { run, position } } })),
    onSuccess: ({ verdict }) => {
      // A case that never ran has no result left to show.
      if (!verdict) navigate(paths.run(sheet, run), { replace: true });
      return refreshAll();
    },
  });
  return (
    <>
      <Problem error={undo.error} />
      <Button icon={Undo2} busy={undo.isPending} onClick={() => undo.mutate()}>
        {t("decision.undo")}
      </Button>
    </>
  );
}
