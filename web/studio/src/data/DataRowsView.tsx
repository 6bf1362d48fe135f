import "./data.css";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { client, unwrap } from "../api/client";
import { dataQuery, refreshAll, routinesQuery } from "../api/queries";
import type { Api } from "../api/types";
import { asBody } from "../api/uploads";
import { useWords } from "../i18n";
import { PlaybookTabs } from "../playbook/PlaybookTabs";
import { useStartRun } from "../runs/useStartRun";
import { Button } from "../ui/Button";
import { DeleteDialog } from "../ui/DeleteDialog";
import { Field, SelectField } from "../ui/Field";
import { FileButton } from "../ui/FileButton";
import { Form } from "../ui/Form";
import { Page, Section } from "../ui/Page";
import { Empty, Loaded, Problem } from "../ui/states";
import { useDraft } from "../ui/useDraft";
import { Boundaries } from "./Boundaries";
import { RowsTable } from "./RowsTable";

const LONGEST_INTERVAL_SECONDS = 3600;

type Props = { sheet: Api["Sheet"] };

export function DataRowsView({ sheet }: Props) {
  const { t } = useWords();
  const params = { path: { sheet: sheet.id } };
  const data = useQuery(dataQuery(sheet.id));
  const start = useStartRun(sheet);
  const upload = useMutation({
    mutationFn: (file: File) =>
      unwrap(
        client.PUT("/api/sheets/{sheet}/data/file/{name}", {
          params: { path: { sheet: sheet.id, name: file.name.normalize() } },
          ...asBody(file),
        }),
      ),
    onSuccess: refreshAll,
  });
  const picker = { busy: upload.isPending, onPick: upload.mutate };

  return (
    <Page
      title={t("views.data")}
      about={t("data.about", { column: `{{${t("data.column")}}}` })}
      actions={<PlaybookTabs sheet={sheet} />}
    >
      <Problem error={upload.error ?? start.error} />
      <Loaded query={data}>
        {({ tables, options }) => {
          const file = tables.find(({ is_a_file }) => is_a_file);
          if (tables.length === 0) {
            return (
              <Empty title={t("data.empty")} hint={t("data.emptyHint")}>
                <FileButton tone="primary" {...picker}>
                  {t("data.upload")}
                </FileButton>
              </Empty>
            );
          }
          return (
            <>
              {tables.map((table) => (
                <RowsTable key={`${table.is_a_file} ${table.name}`} table={table} />
              ))}
              <div className="row">
                <Button tone="primary" icon={Play} busy={start.isPending} onClick={() => start.run()}>
                  {t("run.all")}
                </Button>
                <FileButton {...picker}>{t(file ? "data.replace" : "data.upload")}</FileButton>
                {file && (
                  <DeleteDialog
                    label={t("data.removeFile")}
                    name={file.name}
                    whatGoes={t("data.fileGoes")}
                    remove={() => unwrap(client.DELETE("/api/sheets/{sheet}/data/file", { params }))}
                  />
                )}
                {tables.some(({ added }) => added > 0) && (
                  <DeleteDialog
                    label={t("data.removeAdded")}
                    name={t("data.addedRows")}
                    whatGoes={t("data.addedGo")}
                    remove={() => unwrap(client.DELETE("/api/sheets/{sheet}/data/added", { params }))}
                  />
                )}
              </div>
              <Options sheet={sheet} saved={options} />
              <Boundaries sheet={sheet} />
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}

function Options({ sheet, saved }: Props & { saved: Api["DataOptions"] }) {
  const { t } = useWords();
  const routines = useQuery(routinesQuery(sheet.id)).data?.routines ?? [];
  const stored = { routine: saved.routine ?? "", interval: String(saved.interval_seconds ?? 0) };
  const [form, setForm] = useDraft(`data options ${sheet.id}`, stored);
  const save = useMutation({
    mutationFn: () =>
      unwrap(
        client.PUT("/api/sheets/{sheet}/data", {
          params: { path: { sheet: sheet.id } },
          body: { routine: form.routine || undefined, interval_seconds: Number(form.interval) },
        }),
      ),
    onSuccess: () => refreshAll().then(() => setForm(undefined)),
  });
  return (
    <Section title={t("data.options")}>
      <Form className="panel cell stack tight narrow" onSubmit={() => save.mutate()}>
        <div className="fields">
          <SelectField
            label={t("data.routine")}
            value={form.routine}
            options={[["", t("routines.none")], ...routines.map(({ routine: { name } }) => [name, name] as const)]}
            onChange={(routine) => setForm({ ...form, routine })}
          />
          <Field
            label={t("data.interval")}
            type="number"
            min={0}
            max={LONGEST_INTERVAL_SECONDS}
            step="any"
            value={form.interval}
            onChange={(interval) => setForm({ ...form, interval })}
          />
        </div>
        <Problem error={save.error} />
        <div className="row">
          <Button type="submit" unready={form === stored} busy={save.isPending}>
            {t("common.save")}
          </Button>
          <p className="small muted" role="status">
            {form === stored ? save.isSuccess && t("common.saved") : t("playbook.draft")}
          </p>
        </div>
      </Form>
    </Section>
  );
}
