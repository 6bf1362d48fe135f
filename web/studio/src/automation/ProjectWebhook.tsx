import { useMutation, useQueries } from "@tanstack/react-query";
import { client, unwrap } from "../api/client";
import { automationQuery, refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { LANGUAGES, type Language, useWords } from "../i18n";
import { Button } from "../ui/Button";
import { Field, SelectField } from "../ui/Field";
import { Form } from "../ui/Form";
import { Section } from "../ui/Page";
import { Loaded, Notice, Problem } from "../ui/states";
import { useDraft } from "../ui/useDraft";
import { useRefusal } from "../ui/useRefusal";
import { Mark } from "../ui/verdicts";

const KINDS = ["slack", "teams", "plain"] as const satisfies Api["WebhookKind"][];

/** Every sheet gives the project's webhook, and its own undelivered notice. With no sheet there is nothing to tell of. */
export function ProjectWebhook({ project }: { project: Api["Project"] }) {
  const { t, say } = useWords();
  const automations = useQueries({ queries: project.sheets.map(({ id }) => automationQuery(id)) });
  if (!automations[0]) return null;
  return (
    <Section title={t("webhook.title")} hint={t("webhook.hint")}>
      {project.sheets.map(({ id, name }, index) => {
        const { webhook, undelivered } = automations[index]?.data ?? {};
        return webhook && undelivered && <Notice key={id} tone="warn">{`${name}: ${say(undelivered)}`}</Notice>;
      })}
      <Loaded query={automations[0]}>{({ webhook }) => <WebhookForm project={project.id} stored={webhook} />}</Loaded>
    </Section>
  );
}

type Draft = { url: string; kind: Api["WebhookKind"] | ""; language: Language };

function WebhookForm({ project, stored }: { project: number; stored?: Api["Webhook"] | null }) {
  const { t, say, language } = useWords();
  const unedited: Draft = { url: "", kind: stored?.kind ?? "", language: stored?.language ?? language };
  const [draft, setDraft] = useDraft(`webhook ${project}`, unedited);
  const isEdited = draft !== unedited;
  const change = (changes: Partial<Draft>) => setDraft({ ...draft, ...changes });
  const params = { path: { project } };
  const request = useMutation({
    mutationFn: async (action: "save" | "test" | "remove") => {
      if (action === "test") return unwrap(client.POST("/api/projects/{project}/webhook/test", { params }));
      const body = { url: draft.url || null, kind: draft.kind || null, language: draft.language };
      if (action === "save") await unwrap(client.PUT("/api/projects/{project}/webhook", { params, body }));
      else await unwrap(client.DELETE("/api/projects/{project}/webhook", { params }));
      await refreshAll();
      setDraft(undefined);
    },
  });
  const { refusal, form } = useRefusal(request.error);
  const problem = refusal?.field === "url" ? say(refusal.message) : undefined;
  const busy = request.isPending;

  return (
    <Form ref={form} className="panel padded stack" onSubmit={() => request.mutate("save")}>
      <Field
        label={t("webhook.address")}
        inputMode="url"
        required={!stored}
        placeholder={stored ? t("webhook.kept") : "https://hooks.slack.com/services/…"}
        hint={stored ? t("webhook.postsTo", stored) : t("webhook.secret")}
        problem={problem}
        value={draft.url}
        // Another address may be another service's.
        onChange={(url) => change(stored && !draft.url ? { url, kind: "" } : { url })}
      />
      <div className="fields">
        <SelectField
          label={t("webhook.kind")}
          value={draft.kind}
          options={[["", t("webhook.byAddress")], ...KINDS.map((kind) => [kind, t(`webhook.${kind}`)] as const)]}
          onChange={(kind) => change({ kind })}
        />
        <SelectField
          label={t("webhook.language")}
          value={draft.language}
          options={LANGUAGES.map(([code, , name]) => [code, name] as const)}
          onChange={(language) => change({ language })}
        />
      </div>
      {!problem && <Problem error={request.error} />}
      <div className="row">
        <Button type="submit" busy={busy} unready={!isEdited}>
          {t("webhook.save")}
        </Button>
        {stored && (
          <>
            <Button busy={busy} unready={isEdited} onClick={() => request.mutate("test")}>
              {t("webhook.test")}
            </Button>
            <Button tone="quiet" busy={busy} onClick={() => request.mutate("remove")}>
              {t("webhook.remove")}
            </Button>
          </>
        )}
        <span role="status">
          {request.isSuccess && !isEdited && <Mark tone="pass">{t(`webhook.done.${request.variables}`)}</Mark>}
        </span>
      </div>
    </Form>
  );
}
