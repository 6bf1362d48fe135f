import { useMutation, useQuery } from "@tanstack/react-query";
import { FileUp, RefreshCw } from "lucide-react";
import { useState } from "react";
import { client, unwrap } from "../api/client";
import { refreshAll, sheetQuery } from "../api/queries";
import type { Api } from "../api/types";
import { importSheet } from "../api/uploads";
import { SheetSchedule } from "../automation/SheetSchedule";
import { useWords } from "../i18n";
import { paths } from "../shell/paths";
import { Button, LinkButton } from "../ui/Button";
import { DeleteDialog } from "../ui/DeleteDialog";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { Page } from "../ui/Page";
import { Loaded, Problem } from "../ui/states";
import { useDraft } from "../ui/useDraft";
import { ChangeReport, useLastChange } from "./ChangeReport";
import { OverridesForm } from "./OverridesForm";
import { Workbench } from "./Workbench";

const paramsOf = (sheet: Api["Sheet"]) => ({ path: { sheet: sheet.id } });

const update = (sheet: Api["Sheet"], body: Api["SheetUpdate"]) =>
  unwrap(client.PATCH("/api/sheets/{sheet}", { params: paramsOf(sheet), body }));

export function SourceView({ sheet }: { sheet: Api["Sheet"] }) {
  const { t, moment } = useWords();
  const detail = useQuery(sheetQuery(sheet.id));
  const [change, setChange] = useLastChange(sheet);
  const [corrected, setCorrected] = useDraft<Api["Mapping"] | undefined>(`mapping ${sheet.id}`, undefined);
  const report = async (outcome: Api["SheetChange"]) => {
    await refreshAll();
    setChange(outcome);
    scrollTo(0, 0);
  };
  const fetching = useMutation({ mutationFn: () => importSheet(sheet.id, {}), onSuccess: report });
  const saving = useMutation({
    mutationFn: () => update(sheet, { mapping: corrected }),
    onSuccess: (outcome) => report(outcome).then(() => setCorrected(undefined)),
  });
  const { origin } = sheet;
  const params = paramsOf(sheet);

  return (
    <Page
      title={t("views.source")}
      about={
        <>
          <span>
            {origin.kind === "file" ? origin.name : origin.kind === "google" ? origin.link : t("source.pasted")}
          </span>
          <span>{t("source.importedAt", { time: moment(sheet.imported_at) })}</span>
        </>
      }
      actions={
        <>
          {origin.kind === "google" && (
            <Button icon={RefreshCw} busy={fetching.isPending} onClick={() => fetching.mutate()}>
              {t("source.fetchAgain")}
            </Button>
          )}
          <LinkButton icon={FileUp} to={paths.importAgain(sheet)}>
            {t("source.importAgain")}
          </LinkButton>
          <DeleteDialog
            label={t("source.delete")}
            name={sheet.name}
            whatGoes={t("source.whatGoes", { count: sheet.counts.cases })}
            remove={() => unwrap(client.DELETE("/api/sheets/{sheet}", { params }))}
            thenTo={paths.project(sheet.project)}
          />
        </>
      }
    >
      <Problem error={fetching.error} />
      {change && <ChangeReport change={change} onDismiss={() => setChange(undefined)} />}
      <Rename sheet={sheet} />
      {detail.data && (
        <OverridesForm
          sheet={sheet}
          overrides={detail.data.overrides}
          save={(overrides) => update(sheet, { overrides })}
        />
      )}
      <SheetSchedule sheet={sheet} />
      <Loaded query={detail}>
        {({ mapping }) => (
          <Workbench
            contentKey={[sheet.id, sheet.imported_at, mapping]}
            read={(body) => unwrap(client.POST("/api/sheets/{sheet}/preview", { params, body }))}
            mapping={corrected ?? mapping}
            onChange={setCorrected}
            error={saving.error}
            confirm={(usable) =>
              corrected && (
                <>
                  <Button onClick={() => setCorrected(undefined)}>{t("common.discard")}</Button>
                  <Button tone="primary" disabled={!usable} busy={saving.isPending} onClick={() => saving.mutate()}>
                    {t("mapping.save")}
                  </Button>
                </>
              )
            }
          />
        )}
      </Loaded>
    </Page>
  );
}

function Rename({ sheet }: { sheet: Api["Sheet"] }) {
  const { t } = useWords();
  const [name, setName] = useState(sheet.name);
  const renaming = useMutation({ mutationFn: () => update(sheet, { name }), onSuccess: refreshAll });
  return (
    <>
      <Form className="rename" onSubmit={() => renaming.mutate()}>
        <Field label={t("source.name")} required value={name} onChange={setName} />
        <Button type="submit" busy={renaming.isPending} unready={name.trim() === sheet.name}>
          {t("source.rename")}
        </Button>
      </Form>
      <Problem error={renaming.error} />
    </>
  );
}
