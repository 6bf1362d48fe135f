import { useQuery } from "@tanstack/react-query";
import { MousePointerClick } from "lucide-react";
import { useState } from "react";
import { routinesQuery } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { paths } from "../shell/paths";
import { Button, LinkButton } from "../ui/Button";
import { Select } from "../ui/Field";
import { Section } from "../ui/Page";
import type { useAnswer } from "./useAnswer";

type Props = { sheet: Api["Sheet"]; question: Api["Question"]; leads: boolean; answer: ReturnType<typeof useAnswer> };

export function ByRoutine({ sheet, question, leads, answer }: Props) {
  const { t } = useWords();
  const usable = useQuery(routinesQuery(sheet.id)).data?.routines.filter(({ lacks }) => !lacks) ?? [];
  const [name, setName] = useState("");
  const routine = usable.find((entry) => entry.routine.name === name)?.routine;
  return (
    <Section title={t("questions.byRoutine")} hint={t("questions.byRoutineHint")}>
      <div className="row">
        <LinkButton
          tone={leads ? "primary" : "plain"}
          icon={MousePointerClick}
          to={paths.routineFor(sheet, question.id, "show")}
        >
          {t("show.it")}
        </LinkButton>
        <LinkButton to={paths.routineFor(sheet, question.id)}>{t("questions.write")}</LinkButton>
      </div>
      {usable.length > 0 && (
        <div className="existing-routine">
          <Select
            label={t("questions.existing")}
            value={name}
            options={[["", t("questions.existing")], ...usable.map(({ routine: { name } }) => [name, name] as const)]}
            onChange={setName}
          />
          <Button
            unready={!routine}
            busy={answer.isPending}
            onClick={() => routine && answer.send({ kind: "routine", routine })}
          >
            {t("questions.useIt")}
          </Button>
        </div>
      )}
    </Section>
  );
}
