import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { client, unwrap } from "../api/client";
import { dataQuery, refreshAll, releaseQuery } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { ValueChecks } from "../release/ValueChecks";
import { Button } from "../ui/Button";
import { Field, SelectField, TextField } from "../ui/Field";
import { Form } from "../ui/Form";
import { Modal, ModalActions } from "../ui/Modal";
import { Problem } from "../ui/states";

type Way = "byPercent" | "byValues" | "byColumn";
type Props = { sheet: Api["Sheet"]; version: number; onClose: () => void };

export function TrialDialog({ sheet, version, onClose }: Props) {
  const { t } = useWords();
  const offered = useQuery(releaseQuery(sheet.id)).data?.values ?? [];
  const columns = [...new Set(useQuery(dataQuery(sheet.id)).data?.tables.flatMap((table) => table.columns))];
  const [way, setWay] = useState<Way>("byPercent");
  const [percent, setPercent] = useState("20");
  const [values, setValues] = useState<string[]>([]);
  const [column = columns[0] ?? "", setColumn] = useState<string>();
  const [lines, setLines] = useState("");
  const shares: Record<Way, Api["Share"]> = {
    byPercent: { kind: "percent", percent: Number(percent) },
    byValues: { kind: "values", values },
    byColumn: {
      kind: "values",
      column,
      values: lines
        .split("\n")
        .map((line) => line.trim())
        .filter(Boolean),
    },
  };
  const isPossible = { byPercent: true, byValues: offered.length > 0, byColumn: columns.length > 0 };
  const ways = (Object.keys(shares) as Way[]).filter((each) => isPossible[each]);
  const start = useMutation({
    mutationFn: () =>
      unwrap(
        client.POST("/api/sheets/{sheet}/trial", {
          params: { path: { sheet: sheet.id } },
          body: { version, share: shares[way] },
        }),
      ),
    onSuccess: async () => {
      await refreshAll();
      onClose();
    },
  });
  const submit = () => {
    if (!start.isPending) start.mutate();
  };
  return (
    <Modal title={t("trial.title", { version })} about={t("trial.hint")} onClose={onClose}>
      <Form className="stack" onSubmit={submit}>
        {ways.length > 1 && (
          <SelectField
            label={t("trial.which")}
            value={way}
            options={ways.map((each) => [each, t(`trial.${each}`)] as const)}
            onChange={setWay}
          />
        )}
        {way === "byPercent" && (
          <Field
            label={t("trial.percent")}
            type="number"
            required
            min={1}
            max={99}
            value={percent}
            onChange={setPercent}
          />
        )}
        {way === "byValues" && <ValueChecks offered={offered} chosen={values} onChange={setValues} />}
        {way === "byColumn" && (
          <>
            <SelectField
              label={t("trial.column")}
              value={column}
              options={columns.map((name) => [name, name] as const)}
              onChange={setColumn}
            />
            <TextField label={t("trial.columnValues")} rows={3} required value={lines} onChange={setLines} />
          </>
        )}
        <Problem error={start.error} />
        <ModalActions>
          <Button tone="primary" type="submit" busy={start.isPending}>
            {t("trial.start")}
          </Button>
        </ModalActions>
      </Form>
    </Modal>
  );
}
