import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Check, Field, SelectField } from "../ui/Field";
import { type EnvironmentDraft, SCREENS } from "./draft";

const COMMON_LOCALES = ["ko-KR", "en-US", "en-GB", "ja-JP", "zh-CN"];

/** What the locale and time zone fields suggest. */
export function Suggestions() {
  return Object.entries({ locales: COMMON_LOCALES, zones: Intl.supportedValuesOf("timeZone") }).map(([id, values]) => (
    <datalist key={id} id={id}>
      {values.map((value) => (
        <option key={value} value={value} />
      ))}
    </datalist>
  ));
}

export function ConditionFields({
  conditions,
  onChange,
}: {
  conditions: Api["Conditions"];
  onChange: (conditions: Api["Conditions"]) => void;
}) {
  const { t } = useWords();
  const { viewport } = conditions;
  const change = (changes: Partial<Api["Conditions"]>) => onChange({ ...conditions, ...changes });
  return (
    <>
      <Field
        label={t("environment.timeZone")}
        list="zones"
        placeholder={t("environment.machineZone")}
        value={conditions.time_zone ?? ""}
        onChange={(time_zone) => change({ time_zone })}
      />
      <SelectField
        label={t("environment.screen")}
        value={viewport.phone ? "phone" : "desktop"}
        options={(["desktop", "phone"] as const).map((kind) => [kind, t(`environment.${kind}`)] as const)}
        onChange={(kind) => change({ viewport: SCREENS[kind] })}
      />
      {(["width", "height"] as const).map((side) => (
        <Field
          key={side}
          label={t(`environment.${side}`)}
          type="number"
          required
          min={240}
          max={3840}
          value={viewport[side] || ""}
          onChange={(length) => change({ viewport: { ...viewport, [side]: Number(length) } })}
        />
      ))}
      <div className="whole">
        <Check
          label={t("environment.readOnly")}
          hint={t("environment.readOnlyHint")}
          checked={conditions.read_only}
          onChange={(read_only) => change({ read_only })}
        />
      </div>
    </>
  );
}

export function EnvironmentFields({
  environment,
  change,
}: {
  environment: EnvironmentDraft;
  change: (change: Partial<EnvironmentDraft>) => void;
}) {
  const { t } = useWords();
  return (
    <>
      <div className="whole fields">
        <Field label={t("environment.name")} required value={environment.name} onChange={(name) => change({ name })} />
        <Field
          label={t("environment.address")}
          required
          inputMode="url"
          value={environment.url}
          onChange={(url) => change({ url })}
        />
        <Field
          label={t("settings.locale")}
          required
          list="locales"
          value={environment.locale}
          onChange={(locale) => change({ locale })}
        />
      </div>
      <ConditionFields conditions={environment.conditions} onChange={(conditions) => change({ conditions })} />
    </>
  );
}
