import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Check, Field, SelectField } from "../ui/Field";
import { Fold } from "../ui/Page";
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

type RoleProps = { roles: string[]; role?: string | null; onChange: (role: string | undefined) => void };

/** The default account. A role that the project no longer has stays in the list until another is chosen. */
export function RoleField({ roles, role, onChange }: RoleProps) {
  const { t } = useWords();
  const choices = [...new Set(["", ...roles, role ?? ""])];
  return (
    <SelectField
      label={t("overrides.account")}
      value={role ?? ""}
      options={choices.map((choice) => [choice, choice || t("overrides.asProject")])}
      onChange={(choice) => onChange(choice || undefined)}
    />
  );
}

type ConditionProps = { conditions: Api["Conditions"]; onChange: (conditions: Api["Conditions"]) => void };

/** The tags stay as they were typed, spaces and all, until they are saved. */
export function TagsField({ conditions, onChange }: ConditionProps) {
  const { t } = useWords();
  return (
    <Field
      label={t("environment.tags")}
      hint={t("environment.tagsHint")}
      value={conditions.tags?.join(",") ?? ""}
      onChange={(tags) => onChange({ ...conditions, tags: tags.split(",") })}
    />
  );
}

export function ConditionFields({ conditions, onChange }: ConditionProps) {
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
  roles,
  change,
}: {
  environment: EnvironmentDraft;
  roles: string[];
  change: (change: Partial<EnvironmentDraft>) => void;
}) {
  const { t } = useWords();
  const { conditions } = environment;
  const setConditions = (conditions: Api["Conditions"]) => change({ conditions });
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
      <ConditionFields conditions={conditions} onChange={setConditions} />
      <RoleField roles={roles} role={conditions.role} onChange={(role) => setConditions({ ...conditions, role })} />
      <div className="whole">
        <Fold title={t("settings.advanced")} open={Boolean(conditions.tags?.length)}>
          <TagsField conditions={conditions} onChange={setConditions} />
        </Fold>
      </div>
    </>
  );
}
