import { useMutation } from "@tanstack/react-query";
import { refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { isRepeated, valueDrafts, valuesOf } from "../projects/draft";
import { RoleField } from "../projects/EnvironmentFields";
import { ValueRows } from "../projects/FormRows";
import { useProject } from "../projects/useProject";
import { Button } from "../ui/Button";
import { Field, SelectField } from "../ui/Field";
import { Form } from "../ui/Form";
import { Problem } from "../ui/states";
import { useDraft } from "../ui/useDraft";
import { Mark } from "../ui/verdicts";

type Props = {
  sheet: Api["Sheet"];
  overrides: Api["Overrides"];
  save: (overrides: Api["Overrides"]) => Promise<unknown>;
};

export function OverridesForm({ sheet, overrides, save }: Props) {
  const { t } = useWords();
  const roles = useProject(sheet.project)?.accounts.map(({ role }) => role) ?? [];
  const unedited = { ...overrides, values: valueDrafts(overrides.values) };
  const [draft, setDraft] = useDraft(`overrides ${sheet.id}`, unedited);
  const change = (changes: Partial<typeof draft>) => setDraft({ ...draft, ...changes });
  const saving = useMutation({ mutationFn: save, onSuccess: () => refreshAll().then(() => setDraft(undefined)) });
  const submit = () => saving.mutate({ ...draft, values: valuesOf(draft.values) });
  const asProject = t("overrides.asProject");

  return (
    <details className="panel">
      <summary>{t("overrides.title")}</summary>
      <div>
        <Form className="padded stack" onSubmit={submit}>
          <div className="fields">
            <Field
              label={t("overrides.start")}
              placeholder="/admin/orders"
              value={draft.start ?? ""}
              onChange={(start) => change({ start })}
            />
            <RoleField roles={roles} role={draft.role} onChange={(role) => change({ role })} />
            <Field
              label={t("settings.locale")}
              placeholder={asProject}
              value={draft.locale ?? ""}
              onChange={(locale) => change({ locale })}
            />
            <SelectField
              label={t("overrides.order")}
              value={String(draft.any_order ?? "")}
              options={[
                ["", asProject],
                ["false", t("overrides.inOrder")],
                ["true", t("overrides.anyOrder")],
              ]}
              onChange={(order) => change({ any_order: order ? order === "true" : undefined })}
            />
          </div>
          <ValueRows values={draft.values} onChange={(values) => change({ values })} />
          <Problem error={saving.error} />
          <div className="row">
            <Button
              type="submit"
              busy={saving.isPending}
              disabled={draft.values.some(({ name }) => isRepeated(draft.values, name))}
            >
              {t("common.save")}
            </Button>
            <span role="status">
              {saving.isSuccess && draft === unedited && <Mark tone="pass">{t("common.saved")}</Mark>}
            </span>
          </div>
        </Form>
      </div>
    </details>
  );
}
