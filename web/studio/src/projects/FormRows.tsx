import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { useWords } from "../i18n";
import { Button } from "../ui/Button";
import { Check, Field } from "../ui/Field";
import { type AccountDraft, blankValue, isFilled, isRepeated, storedFor, type ValueDraft } from "./draft";

type Props<Row> = {
  rows: Row[];
  blank: () => Row;
  addLabel: string;
  rowLabel: (position: number) => string;
  onChange: (rows: Row[]) => void;
  children: (row: Row, change: (change: Partial<Row>) => void) => ReactNode;
};

/** A form's repeated group of fields. */
export function FormRows<Row extends object>({ rows, blank, addLabel, rowLabel, onChange, children }: Props<Row>) {
  const { t } = useWords();
  return (
    <>
      {rows.map((row, index) => (
        <fieldset key={"key" in row ? String(row.key) : index} className="form-row" aria-label={rowLabel(index + 1)}>
          <div className="fields">{children(row, (change) => onChange(rows.with(index, { ...row, ...change })))}</div>
          <Button
            tone="quiet"
            icon={X}
            aria-label={t("common.removeNamed", { name: rowLabel(index + 1) })}
            onClick={() => onChange(rows.toSpliced(index, 1))}
          />
        </fieldset>
      ))}
      <div>
        <Button small icon={Plus} onClick={() => onChange([...rows, blank()])}>
          {addLabel}
        </Button>
      </div>
    </>
  );
}

type CredentialsProps = { account: AccountDraft; change: (change: Partial<AccountDraft>) => void };

export function Credentials({ account, change }: CredentialsProps) {
  const { t } = useWords();
  return (
    <>
      <Field
        label={t("settings.user")}
        required={isFilled(account)}
        value={account.user}
        onChange={(user) => change({ user })}
      />
      {!account.byHand && (
        <Field
          label={t("settings.password")}
          type="password"
          autoComplete="new-password"
          placeholder={storedFor(account)?.has_password ? t("settings.stored") : undefined}
          value={account.password ?? ""}
          onChange={(password) => change({ password })}
        />
      )}
    </>
  );
}

export function AccountFields({ account, change }: CredentialsProps) {
  const { t } = useWords();
  const keepsKey = storedFor(account)?.has_totp && account.totp === undefined;
  return (
    <>
      <Field
        label={t("settings.role")}
        placeholder={t("settings.roleExample")}
        value={account.role}
        onChange={(role) => change({ role })}
      />
      <Credentials account={account} change={change} />
      {account.byHand ? null : keepsKey ? (
        <Button onClick={() => change({ totp: "" })}>{t("settings.removeTotp")}</Button>
      ) : (
        <Field
          label={t("settings.totp")}
          type="password"
          autoComplete="new-password"
          placeholder={t("common.optional")}
          value={account.totp ?? ""}
          onChange={(totp) => change({ totp })}
        />
      )}
      <div className="whole small">
        <Check
          label={t("settings.byHand")}
          checked={account.byHand ?? false}
          onChange={(byHand) => change({ byHand })}
        />
      </div>
    </>
  );
}

type ValuesProps = { values: ValueDraft[]; withSecrets?: boolean; onChange: (values: ValueDraft[]) => void };

export function ValueRows({ values, withSecrets, onChange }: ValuesProps) {
  const { t } = useWords();
  return (
    <FormRows
      rows={values}
      blank={blankValue}
      addLabel={t("settings.addValue")}
      rowLabel={(position) => t("settings.valueAt", { position })}
      onChange={onChange}
    >
      {({ name, value, secret = false, storedAs }, change) => (
        <>
          <Field
            label={t("settings.valueName")}
            required={Boolean(value)}
            problem={isRepeated(values, name) ? t("settings.valueRepeated") : undefined}
            value={name}
            onChange={(name) => change({ name })}
          />
          <Field
            label={t("settings.value")}
            type={secret ? "password" : "text"}
            autoComplete={secret ? "new-password" : "off"}
            placeholder={secret && storedAs === name.trim() ? t("settings.stored") : undefined}
            value={value}
            onChange={(value) => change({ value })}
          />
          {withSecrets && (
            <div className="whole small">
              <Check label={t("settings.secret")} checked={secret} onChange={(secret) => change({ secret })} />
            </div>
          )}
        </>
      )}
    </FormRows>
  );
}
