import { useMutation, useQuery } from "@tanstack/react-query";
import { Plus, X } from "lucide-react";
import { client, unwrap } from "../api/client";
import { automationQuery, refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Suggestions } from "../projects/EnvironmentFields";
import { useEnvironment } from "../projects/EnvironmentPicker";
import { paths } from "../shell/paths";
import { Button, LinkButton } from "../ui/Button";
import { Check, Field, SelectField } from "../ui/Field";
import { Form } from "../ui/Form";
import { Loaded, Notice, Problem } from "../ui/states";
import { useDraft } from "../ui/useDraft";
import { Mark } from "../ui/verdicts";

const DAYS = [1, 2, 3, 4, 5, 6, 7];
const BLANK: Api["Schedule"] = {
  times: [],
  days: DAYS.slice(0, 5),
  time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  environment: 0,
};

export function SheetSchedule({ sheet }: { sheet: Api["Sheet"] }) {
  const { t, say, moment } = useWords();
  return (
    <Loaded query={useQuery(automationQuery(sheet.id))}>
      {({ schedule, next_run, webhook, undelivered }) => (
        <>
          <details className="panel">
            <summary>
              <span className="facts">
                <span>{t("schedule.title")}</span>
                {next_run && <span className="small muted">{t("schedule.next", { time: moment(next_run) })}</span>}
              </span>
            </summary>
            <div>
              <ScheduleForm sheet={sheet} stored={schedule ?? BLANK} />
            </div>
            <div className="cell spread">
              <p className="small muted">{webhook ? t("webhook.postsTo", webhook) : t("schedule.noWebhook")}</p>
              <LinkButton small to={paths.settings(sheet.project)}>
                {t("project.edit")}
              </LinkButton>
            </div>
          </details>
          {webhook && undelivered && <Notice tone="warn">{say(undelivered)}</Notice>}
        </>
      )}
    </Loaded>
  );
}

function ScheduleForm({ sheet, stored }: { sheet: Api["Sheet"]; stored: Api["Schedule"] }) {
  const { t, weekday } = useWords();
  const { all, nameOf } = useEnvironment(sheet.project);
  const [draft, setDraft] = useDraft(`schedule ${sheet.id}`, stored);
  const { times, days, environment = 0 } = draft;
  const change = (changes: Partial<Api["Schedule"]>) => setDraft({ ...draft, ...changes });
  const environments = [...new Set([...all.map(({ id }) => id), environment])];
  const saving = useMutation({
    mutationFn: (body: Api["Schedule"]) =>
      unwrap(client.PUT("/api/sheets/{sheet}/schedule", { params: { path: { sheet: sheet.id } }, body })),
    onSuccess: () => refreshAll().then(() => setDraft(undefined)),
  });
  const submit = () => saving.mutate(times.length > 0 ? { ...draft, times: [...new Set(times)].sort() } : BLANK);

  return (
    <Form className="padded stack" aria-label={t("schedule.title")} onSubmit={submit}>
      <p className="muted">{t("schedule.hint")}</p>
      <div className="row">
        {times.map((time, index) => {
          const name = t("schedule.time", { position: index + 1 });
          return (
            // biome-ignore lint/suspicious/noArrayIndexKey: a time changes as it is typed, and two may be the same.
            <div key={index} className="row">
              <input
                className="input"
                type="time"
                required
                aria-label={name}
                value={time}
                onChange={({ target }) => change({ times: times.with(index, target.value) })}
              />
              <Button
                small
                tone="quiet"
                icon={X}
                aria-label={t("common.removeNamed", { name })}
                onClick={() => change({ times: times.toSpliced(index, 1) })}
              />
            </div>
          );
        })}
        <Button small icon={Plus} onClick={() => change({ times: [...times, "09:00"] })}>
          {t("schedule.addTime")}
        </Button>
      </div>
      {times.length > 0 && (
        <>
          <fieldset className="spread start" aria-label={t("schedule.days")}>
            {DAYS.map((day) => (
              <Check
                key={day}
                label={weekday(day)}
                checked={days.includes(day)}
                onChange={(on) => change({ days: DAYS.filter((each) => (each === day ? on : days.includes(each))) })}
              />
            ))}
          </fieldset>
          <div className="fields narrow">
            <Field
              label={t("environment.timeZone")}
              required
              list="zones"
              value={draft.time_zone}
              onChange={(time_zone) => change({ time_zone })}
            />
            {environments.length > 1 && (
              <SelectField
                label={t("environment.choose")}
                value={String(environment)}
                options={environments.map((id) => [String(id), nameOf(id)])}
                onChange={(id) => change({ environment: Number(id) })}
              />
            )}
          </div>
          <Suggestions />
        </>
      )}
      <Problem error={saving.error} />
      <div className="row">
        <Button type="submit" busy={saving.isPending} unready={draft === stored}>
          {t("schedule.save")}
        </Button>
        <span role="status">
          {saving.isSuccess && draft === stored && <Mark tone="pass">{t("common.saved")}</Mark>}
        </span>
      </div>
    </Form>
  );
}
