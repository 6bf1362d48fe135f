import { type ComponentProps, type ReactNode, useId } from "react";

type Labels = { label: string; hint?: string; problem?: string };
type Props<Tag extends "input" | "textarea"> = Labels &
  Omit<ComponentProps<Tag>, "onChange"> & { onChange: (value: string) => void };

export function Field({ label, hint, problem, onChange, ...input }: Props<"input">) {
  return (
    <Labelled label={label} hint={hint} problem={problem}>
      {(control) => (
        <input
          {...control}
          autoComplete="off"
          spellCheck={false}
          onChange={(event) => onChange(event.target.value)}
          {...input}
        />
      )}
    </Labelled>
  );
}

export function TextField({ label, hint, problem, onChange, ...textarea }: Props<"textarea">) {
  return (
    <Labelled label={label} hint={hint} problem={problem}>
      {(control) => <textarea {...control} onChange={(event) => onChange(event.target.value)} {...textarea} />}
    </Labelled>
  );
}

type Control = Pick<ComponentProps<"input">, "id" | "className" | "aria-invalid" | "aria-describedby">;

function Labelled({ label, hint, problem, children }: Labels & { children: (control: Control) => ReactNode }) {
  const id = useId();
  const note = problem ?? hint;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, className: "input", "aria-invalid": Boolean(problem), "aria-describedby": note && `${id}-note` })}
      {note && (
        <p id={`${id}-note`} className={problem ? "small fail" : "small muted"} role={problem && "alert"}>
          {note}
        </p>
      )}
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
