import "./demonstration.css";
import { useMutation } from "@tanstack/react-query";
import { Check as Tick } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useLocation } from "wouter";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { useEnvironment } from "../projects/EnvironmentPicker";
import { useProject } from "../projects/useProject";
import { useMoveWords } from "../routines/useMoveWords";
import { Button, LinkButton } from "../ui/Button";
import { Select } from "../ui/Field";
import { Fold, Page, Section } from "../ui/Page";
import { Loading, Problem } from "../ui/states";
import { LiveBrowser } from "./LiveBrowser";
import { openSession, type Session } from "./session";

type Props = {
  sheet: Api["Sheet"];
  about: string;
  question?: string;
  /** The steps of the first take, when this is the second. */
  first?: Api["Move"][];
  onTake: (take: Api["Take"]) => Promise<void>;
  thenTo: string;
};

export function ShowView(props: Props) {
  const [attempt, setAttempt] = useState<{ count: number; role?: string }>({ count: 0 });
  return (
    <Attempt
      key={attempt.count}
      {...props}
      role={attempt.role}
      onStartOver={(role) => setAttempt({ count: attempt.count + 1, role })}
    />
  );
}

type AttemptProps = Props & { role?: string; onStartOver: (role?: string) => void };

function Attempt({ sheet, about, question, first, onTake, thenTo, role, onStartOver }: AttemptProps) {
  const { t } = useWords();
  const [, navigate] = useLocation();
  const accounts = useProject(sheet.project)?.accounts ?? [];
  const { chosen } = useEnvironment(sheet.project);
  const [state, setState] = useState<Api["Demonstration"]>();
  const [error, setError] = useState<Error | null>(null);
  const session = useRef<Session>(undefined);
  useEffect(() => {
    const input = question ? { question } : { role, environment: chosen };
    session.current = openSession(sheet.id, input, { onState: setState, onError: setError });
    return session.current.close;
  }, [sheet.id, question, role, chosen]);
  const finish = useMutation({ mutationFn: async () => session.current?.finish().then(onTake) });
  const send = (gesture: Api["Gesture"]) => {
    // A refusal or a list of choices stays until the person does something on purpose, and no longer.
    if (gesture.kind !== "move" && gesture.kind !== "look") {
      setError(null);
      setState((state) => state && { ...state, options: [], wants_file: false });
    }
    session.current?.send(gesture);
  };

  return (
    <Page
      title={t(first ? "show.again" : "show.it")}
      about={about}
      actions={
        <>
          {!question && accounts.length > 1 && (
            <Select
              label={t("show.account")}
              value={role ?? ""}
              options={[
                ["", t("overrides.account")],
                ...accounts.filter(({ role }) => role).map(({ role }) => [role, role] as const),
              ]}
              onChange={(role) => onStartOver(role || undefined)}
            />
          )}
          <LinkButton tone="quiet" to={thenTo}>
            {t("common.cancel")}
          </LinkButton>
          <Button onClick={() => onStartOver(role)}>{t("show.startOver")}</Button>
          <Button
            tone="primary"
            icon={Tick}
            unready={!state}
            busy={finish.isPending}
            onClick={() => finish.mutate(undefined, { onSuccess: () => navigate(thenTo, { replace: true }) })}
          >
            {t("show.done")}
          </Button>
        </>
      }
    >
      {!state &&
        (error ? <Problem error={error} /> : <Loading label={t(question ? "show.replaying" : "show.opening")} />)}
      {state && (
        <div className="beside">
          <LiveBrowser sheet={sheet} state={state} send={send} />
          <div className="stack">
            <Problem error={finish.error ?? error} />
            <Section title={t("show.steps")} hint={t(first ? "show.againHint" : "show.stepsHint")}>
              <div className="panel cell" role="log">
                {state.steps.length === 0 && <p className="muted">{t("show.noSteps")}</p>}
                <Moves steps={state.steps} />
              </div>
            </Section>
            {first && (
              <Fold title={t("show.firstTake")} open>
                <Moves steps={first} />
              </Fold>
            )}
          </div>
        </div>
      )}
    </Page>
  );
}

function Moves({ steps }: { steps: Api["Move"][] }) {
  const { actOf } = useMoveWords();
  return (
    <ol className="moves">
      {steps.map((step, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a step has no identity but its place.
        <li key={index} className="move">
          <p>
            {actOf(step)}
            {step.text && ": "}
            <span className="strong">{step.text}</span>
          </p>
        </li>
      ))}
    </ol>
  );
}
