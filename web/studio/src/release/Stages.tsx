import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { client, unwrap } from "../api/client";
import { refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { useStartRun } from "../runs/useStartRun";
import { Button } from "../ui/Button";
import { Form } from "../ui/Form";
import { OrderedRows } from "../ui/OrderedRows";
import { Section } from "../ui/Page";
import { Problem } from "../ui/states";
import { useDraft } from "../ui/useDraft";
import { ValueChecks } from "./ValueChecks";

export function Stages({ sheet, release }: { sheet: Api["Sheet"]; release: Api["Release"] }) {
  const { t } = useWords();
  const saved = release.stages.map(({ stage }) => stage);
  const [stages, setStages] = useDraft(`stages ${sheet.id}`, saved);
  const isChanged = JSON.stringify(stages) !== JSON.stringify(saved);
  const start = useStartRun(sheet);
  const save = useMutation({
    mutationFn: () =>
      unwrap(client.PUT("/api/sheets/{sheet}/stages", { params: { path: { sheet: sheet.id } }, body: stages })),
    onSuccess: () => refreshAll().then(() => setStages(undefined)),
  });
  const submit = () => {
    if (isChanged) save.mutate();
  };
  const rowLabel = (position: number) => t("stages.at", { position });
  const fields = (stage: Api["Stage"], index: number) => {
    // The counts are of the saved stages, and any edit may move cases between them.
    const count = isChanged ? undefined : release.stages[index]?.cases;
    return (
      <fieldset className="stage" aria-label={rowLabel(index + 1)}>
        <input
          className="input"
          aria-label={t("stages.name")}
          placeholder={t("stages.example")}
          required
          value={stage.name}
          onChange={({ target }) => setStages(stages.with(index, { ...stage, name: target.value }))}
        />
        <ValueChecks
          offered={release.values}
          chosen={stage.values}
          onChange={(values) => setStages(stages.with(index, { ...stage, values }))}
        />
        {count !== undefined && (
          <div className="row">
            <span className="small muted">{t("counts.cases", { count })}</span>
            <Button small tone="quiet" icon={Play} busy={start.isPending} onClick={() => start.run(stage)}>
              {t("stages.run")}
            </Button>
          </div>
        )}
      </fieldset>
    );
  };

  return (
    <Section title={t("stages.title")} hint={t("stages.hint")}>
      {release.values.length === 0 && saved.length === 0 ? (
        <p className="panel cell muted">{t("stages.noValues")}</p>
      ) : (
        <Form className="panel cell stack tight" onSubmit={submit}>
          <OrderedRows
            rows={stages}
            blank={{ name: "", values: [] }}
            addLabel={t("stages.add")}
            rowLabel={rowLabel}
            moveLabel={(way, position) => t(`stages.${way}`, { position })}
            onChange={setStages}
          >
            {fields}
          </OrderedRows>
          <Problem error={(isChanged && save.error) || start.error} />
          {(isChanged || stages.length > 0) && (
            <div className="row">
              <Button type="submit" unready={!isChanged} busy={save.isPending}>
                {t("common.save")}
              </Button>
              {isChanged && <Button onClick={() => setStages(undefined)}>{t("common.discard")}</Button>}
              <p className="small muted" role="status">
                {isChanged ? t("playbook.draft") : save.isSuccess && t("common.saved")}
              </p>
            </div>
          )}
        </Form>
      )}
    </Section>
  );
}
