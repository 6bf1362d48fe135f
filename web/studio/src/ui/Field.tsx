import { type ComponentProps, useId } from "react";

type Props = Omit<ComponentProps<"input">, "onChange"> & {
  label: string;
  hint?: string;
  problem?: string;
  onChange: (value: string) => void;
};

export function Field({ label, hint, problem, onChange, ...input }: Props) {
  const id = useId();
  const note = problem ?? hint;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        className="input"
        autoComplete="off"
        spellCheck={false}
        aria-invalid={Boolean(problem)}
        aria-describedby={note && `${id}-note`}
        onChange={(event) => onChange(event.target.value)}
        {...input}
      />
      {note && (
        <p id={`${id}-note`} className={problem ? "small fail" : "small muted"} role={problem && "alert"}>
          {note}
        </p>
      )}
    </div>
  );
}

type TextProps = Omit<ComponentProps<"textarea">, "onChange"> & Pick<Props, "label" | "onChange">;

export function TextField({ label, onChange, ...textarea }: TextProps) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <textarea id={id} className="input" onChange={(event) => onChange(event.target.value)} {...textarea} />
    </div>
  );
}

type CheckProps = { label: string; hint?: string; checked: boolean; onChange: (checked: boolean) => void };

export function Check({ label, hint, checked, onChange }: CheckProps) {
  return (
    <label className="check">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      <span>
        {label}
        {hint && <span className="small muted block">{hint}</span>}
      </span>
    </label>
  );
}

type SelectProps<Value> = {
  label: string;
  value: Value;
  options: (readonly [Value, string])[];
  onChange: (value: Value) => void;
};

/** The label is for screen readers: the options must make sense without it. */
export function Select<Value extends string>({ label, value, options, onChange }: SelectProps<Value>) {
  return (
    <select
      className="input"
      aria-label={label}
      value={value}
      onChange={({ target }) => onChange(target.value as Value)}
    >
      {options.map(([option, name]) => (
        <option key={option} value={option}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function SelectField<Value extends string>(props: SelectProps<Value>) {
  return (
    <div className="field">
      <span aria-hidden>{props.label}</span>
      <Select {...props} />
    </div>
  );
}
