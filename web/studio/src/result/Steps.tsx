// biome-ignore-all lint/suspicious/noArrayIndexKey: a recording never changes, and it may hold the same entry twice.
import { Check, Minus, X } from "lucide-react";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { ByModel } from "../model/ByModel";
import { Section } from "../ui/Page";
import { ShowButton } from "./Claims";
import { type Focus, stepFocus } from "./focus";

const ICONS = { done: Check, stopped: X, not_run: Minus };

type Props = { steps: Api["StepResult"][] };

export function Steps({ steps, focus, onShow }: Props & { focus: Focus; onShow: (focus: Focus) => void }) {
  const { t, say, duration } = useWords();
  return (
    <Section title={t("role.steps")}>
      <ol className="panel divided">
        {steps.map((step, index) => {
          const Icon = ICONS[step.state];
          const own = stepFocus(step, index);
          return (
            <li key={index} className="cell step" data-state={step.state}>
              <Icon aria-hidden className="step-icon" />
              <div className="grow">
                <p className="written">
                  {step.source?.text ?? say(step.reading)} <ByModel mark={step.by_model} />
                </p>
                <p className="facts small muted">
                  {step.state !== "done" && <span className="step-state">{t(`stepState.${step.state}`)}</span>}
                  {step.phase !== "step" && <span>{t(`phase.${step.phase}`)}</span>}
                  {step.source && <span>{say(step.reading)}</span>}
                  {step.millis != null && <span>{duration(step.millis)}</span>}
                </p>
              </div>
              {own && <ShowButton pressed={focus.step === index} onClick={() => onShow(own)} />}
            </li>
          );
        })}
      </ol>
    </Section>
  );
}

/** Requests and console errors, under the step that saw them. It opens by itself when something went wrong. */
export function Traffic({ steps }: Props) {
  const { t, say } = useWords();
  const requests = steps.flatMap((step) => step.requests);
  const broken = requests.filter((request) => request.broken).length;
  const errors = steps.flatMap((step) => step.console_errors).length;
  const counts = (
    <span className="facts small muted">
      <span>{t("result.requests", { count: requests.length })}</span>
      {broken > 0 && <span className="fail">{t("result.broken", { count: broken })}</span>}
      <span className={errors > 0 ? "fail" : undefined}>{t("result.consoleErrors", { count: errors })}</span>
    </span>
  );

  return (
    <Section title={t("result.traffic")}>
      {requests.length + errors === 0 ? (
        <p className="panel cell">{counts}</p>
      ) : (
        <details className="panel" open={broken + errors > 0}>
          <summary>{counts}</summary>
          <div className="divided">
            {steps
              .filter((step) => step.requests.length + step.console_errors.length > 0)
              .map((step, index) => (
                <div key={index} className="cell small">
                  <p className="muted">{say(step.reading)}</p>
                  <StepTraffic step={step} />
                </div>
              ))}
          </div>
        </details>
      )}
    </Section>
  );
}

export function StepTraffic({ step }: { step: Api["StepResult"] }) {
  const { t } = useWords();
  return (
    <>
      {" "}
      {step.requests.map((request, order) => (
        <p key={order} className="request">
          <span className={request.broken ? "fail" : "muted"}>{request.status ?? t("result.noAnswer")}</span>
          <span>{request.method}</span>
          <span>
            {request.url} {request.background && <span className="tag">{t("result.background")}</span>}
          </span>
        </p>
      ))}
      {step.console_errors.map((message, order) => (
        <p key={order} className="written fail">
          {message}
        </p>
      ))}
    </>
  );
}
