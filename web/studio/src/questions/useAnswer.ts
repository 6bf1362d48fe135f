import { useMutation } from "@tanstack/react-query";
import { useLocation } from "wouter";
import { client, unwrap } from "../api/client";
import { refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { paths } from "../shell/paths";

export type Reply = Api["AnswerInput"]["reply"];

/** Sends an answer, and follows the cases that it frees unless the user has gone elsewhere meanwhile. */
export function useAnswer(sheet: Api["Sheet"], { question, cases: [first] }: Api["QuestionDetail"]) {
  const [, navigate] = useLocation();
  const { mutate, isPending, error } = useMutation({
    mutationFn: (reply: Reply) =>
      unwrap(
        client.POST("/api/sheets/{sheet}/questions/{question}", {
          params: { path: { sheet: sheet.id, question: question.id } },
          body: { run: first?.run ?? 0, position: first?.case.position ?? 0, reply },
        }),
      ),
    onSettled: () => void refreshAll(),
  });
  const send = (reply: Reply, onKept?: () => void) =>
    mutate(reply, {
      onSuccess: ({ runs, problem }) => {
        onKept?.();
        const ids = runs.map(({ id }) => id);
        const to = problem ? paths.questions(sheet) : paths.answered(sheet, ids);
        navigate(to, { replace: true, state: { problem } });
      },
    });
  return { send, isPending, error };
}
