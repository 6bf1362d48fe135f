import { useMutation } from "@tanstack/react-query";
import { Sparkles } from "lucide-react";
import { useState } from "react";
import { client, unwrap } from "../api/client";
import { queryClient } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { useHasModel } from "../model/ModelButton";
import { Button } from "../ui/Button";
import { Field, TextField } from "../ui/Field";
import { Form } from "../ui/Form";
import { Section } from "../ui/Page";
import { Problem } from "../ui/states";

type Props = { sheet: Api["Sheet"]; notes: string; onChange: (notes: string) => void };

export function Notes(props: Props) {
  const { t } = useWords();
  const hasModel = useHasModel();
  return (
    <Section title={t("playbook.notes")} hint={t("playbook.notesHint")}>
      <div className="panel divided">
        <div className="cell">
          <TextField
            label={t("playbook.notesLabel")}
            rows={8}
            maxLength={4000}
            value={props.notes}
            onChange={props.onChange}
          />
        </div>
        {hasModel ? <Drafting {...props} /> : <p className="cell small muted">{t("playbook.needsModel")}</p>}
      </div>
    </Section>
  );
}

/** A draft is shown beside the notes, and never written over them unasked. */
function Drafting({ sheet, notes, onChange }: Props) {
  const { t } = useWords();
  const [repository, setRepository] = useState("");
  const draft = useMutation({
    mutationFn: () =>
      unwrap(
        client.POST("/api/sheets/{sheet}/playbook/notes-draft", {
          params: { path: { sheet: sheet.id } },
          body: { repository },
        }),
      ),
    onSettled: () => queryClient.invalidateQueries({ queryKey: ["usage"] }),
  });
  const submit = () => {
    if (!draft.isPending) draft.mutate();
  };
  const take = (text: string) => {
    onChange([notes.trim(), text].filter(Boolean).join("\n\n"));
    draft.reset();
  };
  const { data } = draft;
  return (
    <Form className="cell stack tight" onSubmit={submit}>
      <Field
        label={t("playbook.repository")}
        hint={t("playbook.repositoryHint")}
        placeholder={t("common.optional")}
        value={repository}
        onChange={setRepository}
      />
      <div>
        <Button type="submit" icon={Sparkles} busy={draft.isPending}>
          {t(draft.isPending ? "model.asking" : "playbook.draftNotes")}
        </Button>
      </div>
      <Problem error={draft.error} />
      {data && (
        <div className="proposal stack tight">
          <p className="small muted">{t("playbook.drafted", { pages: data.pages, files: data.files })}</p>
          <p className="written">{data.notes}</p>
          <div>
            <Button small onClick={() => take(data.notes)}>
              {t("playbook.takeDraft")}
            </Button>
          </div>
        </div>
      )}
    </Form>
  );
}
