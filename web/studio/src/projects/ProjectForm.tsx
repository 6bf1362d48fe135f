import { useMutation } from "@tanstack/react-query";
import { refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Button } from "../ui/Button";
import { Check, Field, TextField } from "../ui/Field";
import { Form } from "../ui/Form";
import { Section } from "../ui/Page";
import { Problem } from "../ui/states";
import { useDraft } from "../ui/useDraft";
import { useRefusal } from "../ui/useRefusal";
import { Mark } from "../ui/verdicts";
import { blankAccount, blankProject, draftOf, environmentLike, inputOf, isRepeated, type ProjectDraft } from "./draft";
import { ConditionFields, EnvironmentFields, Suggestions, TagsField } from "./EnvironmentFields";
import { AccountFields, Credentials, FormRows, ValueRows } from "./FormRows";

type Props = {
  project?: Api["Project"];
  save: (input: Api["ProjectInput"]) => Promise<Api["Project"]>;
  onSaved?: (project: Api["Project"]) => void;
};

const OWN_FIELDS = ["name", "url", "locale", "trusted_origins"] as const;

export function ProjectForm({ project, save, onSaved }: Props) {
  const { t, say, language } = useWords();
  const unedited = project ? draftOf(project) : blankProject(language === "ko" ? "ko-KR" : "en-US");
  const [draft, setDraft] = useDraft(`project ${project?.id}`, unedited);
  const edited = draft !== unedited;
  const change = (changes: Partial<ProjectDraft>) => setDraft({ ...draft, ...changes });

  const saving = useMutation({
    mutationFn: save,
    onSuccess: async () => {
      await refreshAll();
      setDraft(undefined);
    },
  });
  const submit = () => saving.mutate(inputOf(draft), { onSuccess: onSaved });

  const { refusal, form } = useRefusal(saving.error);
  const fieldAtFault = OWN_FIELDS.find((field) => field === refusal?.field);
  const problemWith = (field: (typeof OWN_FIELDS)[number]) =>
    refusal && field === fieldAtFault ? say(refusal.message) : undefined;
  const bind = (field: "name" | "url" | "locale") => ({
    label: t(`settings.${field}`),
    required: true,
    value: draft[field],
    problem: problemWith(field),
    onChange: (value: string) => change({ [field]: value }),
  });
  const roles = draft.accounts.map(({ role }) => role.trim());
  const namesClash = draft.values.some(({ name }) => isRepeated(draft.values, name));

  return (
    <Form ref={form} className="stack loose" onSubmit={submit}>
      <Section title={t("settings.target")}>
        <div className="panel padded stack">
          <Field {...bind("name")} />
          <Field
            {...bind("url")}
            inputMode="url"
            placeholder="https://staging.example.com"
            readOnly={project?.demo}
            hint={t(project?.demo ? "settings.urlDemo" : "settings.urlHint")}
          />
          <Field {...bind("locale")} list="locales" hint={t("settings.localeHint")} />
          <div className="fields">
            <ConditionFields conditions={draft.conditions} onChange={(conditions) => change({ conditions })} />
          </div>
          <Suggestions />
        </div>
      </Section>

      <Section title={t("settings.accounts")} hint={t("settings.accountsHint")}>
        <div className="panel padded stack">
          <FormRows
            rows={draft.accounts}
            blank={blankAccount}
            addLabel={t("settings.addAccount")}
            rowLabel={(position) => t("settings.account", { position })}
            onChange={(accounts) => change({ accounts })}
          >
            {(account, changeRow) => <AccountFields account={account} change={changeRow} />}
          </FormRows>
        </div>
      </Section>

      <Section title={t("settings.values")} hint={t("settings.valuesHint")}>
        <div className="panel padded stack">
          <ValueRows withSecrets values={draft.values} onChange={(values) => change({ values })} />
        </div>
      </Section>

      {project && (
        <Section title={t("environment.title")} hint={t("environment.hint")}>
          <div className="panel padded stack">
            <FormRows
              rows={draft.environments}
              blank={() => environmentLike(draft)}
              addLabel={t("environment.add")}
              rowLabel={(position) => t("environment.at", { position })}
              onChange={(environments) => change({ environments })}
            >
              {(environment, changeRow) => (
                <EnvironmentFields environment={environment} roles={roles} change={changeRow} />
              )}
            </FormRows>
          </div>
        </Section>
      )}

      <details className="panel">
        <summary>{t("settings.advanced")}</summary>
        <div className="padded stack">
          <Check
            label={t("settings.anyOrder")}
            hint={t("settings.anyOrderHint")}
            checked={draft.any_order}
            onChange={(any_order) => change({ any_order })}
          />
          <Check
            label={t("settings.selfSigned")}
            hint={t("settings.selfSignedHint")}
            checked={draft.accept_self_signed}
            onChange={(accept_self_signed) => change({ accept_self_signed })}
          />
          <TextField
            label={t("settings.trustedOrigins")}
            hint={t("settings.trustedOriginsHint")}
            problem={problemWith("trusted_origins")}
            rows={2}
            spellCheck={false}
            placeholder="https://login.example.com"
            value={draft.trusted_origins.join("\n")}
            onChange={(lines) => change({ trusted_origins: lines.split("\n") })}
          />
          <Field
            label={t("settings.keepRuns")}
            hint={t("settings.keepRunsHint")}
            type="number"
            value={draft.keep_runs || ""}
            onChange={(runs) => change({ keep_runs: Math.max(0, Math.round(Number(runs))) })}
          />
          <TagsField conditions={draft.conditions} onChange={(conditions) => change({ conditions })} />
          <Section title={t("settings.basicAuth")} hint={t("settings.basicAuthHint")}>
            <div className="fields">
              <Credentials
                account={draft.basicAuth}
                change={(changes) => change({ basicAuth: { ...draft.basicAuth, ...changes } })}
              />
            </div>
          </Section>
        </div>
      </details>

      <div className="action-bar">
        {!fieldAtFault && <Problem error={saving.error} />}
        <div className="row">
          <Button tone="primary" type="submit" busy={saving.isPending} disabled={namesClash}>
            {t(project ? "common.save" : "settings.create")}
          </Button>
          {project && edited && (
            <Button tone="quiet" onClick={() => setDraft(undefined)}>
              {t("common.discard")}
            </Button>
          )}
          <span role="status">{saving.isSuccess && !edited && <Mark tone="pass">{t("common.saved")}</Mark>}</span>
        </div>
      </div>
    </Form>
  );
}
