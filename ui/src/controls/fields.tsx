import { useId, type ComponentProps, type ReactNode } from "react";

export type Options<Value> = readonly (readonly [value: Value, label: string])[];

export function optionsOf<Value extends string>(names: Record<Value, string>): Options<Value> {
  return Object.entries(names) as [Value, string][];
}

export interface Labelled {
  label: string;
  hint?: ReactNode;
  /** Where a table's header or a placeholder already says it. Screen readers still get it. */
  labelHidden?: boolean;
}

type Control = (names: { id: string; "aria-describedby"?: string }) => ReactNode;

export function Field({ label, hint, labelHidden, children }: Labelled & { children: Control }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id} className={labelHidden ? "unseen" : undefined}>
        {label}
      </label>
      {children({ id, "aria-describedby": hint ? `${id}hint` : undefined })}
      {hint && (
        <p className="hint" id={`${id}hint`}>
          {hint}
        </p>
      )}
    </div>
  );
}

export type TextFieldProps = Labelled &
  Omit<ComponentProps<"input">, "onChange"> & { value: string; onChange: (text: string) => void };

export function TextField({ label, hint, labelHidden, onChange, ...input }: TextFieldProps) {
  return (
    <Field {...{ label, hint, labelHidden }}>
      {(names) => (
        <input dir="auto" autoComplete="off" {...names} {...input} onChange={(event) => onChange(event.target.value)} />
      )}
    </Field>
  );
}

interface ChoiceProps<Value> extends Labelled {
  value: Value;
  options: Options<Value>;
  onChange: (value: Value) => void;
}

export function Select<Value extends string | null>({ value, options, onChange, ...labelled }: ChoiceProps<Value>) {
  return (
    <Field {...labelled}>
      {(names) => (
        <span className="select">
          <select
            {...names}
            value={value ?? ""}
            onChange={(event) => {
              const chosen = options[event.target.selectedIndex];
              if (chosen) onChange(chosen[0]);
            }}
          >
            {options.map(([option, text]) => (
              <option key={option ?? ""} value={option ?? ""}>
                {text}
              </option>
            ))}
          </select>
        </span>
      )}
    </Field>
  );
}

export function Segmented<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>) {
  const name = useId();
  return (
    <div className="segmented" role="radiogroup" aria-label={label}>
      {options.map(([option, text]) => (
        <label key={option}>
          <input type="radio" name={name} value={option} checked={option === value} onChange={() => onChange(option)} />
          <span>{text}</span>
        </label>
      ))}
    </div>
  );
}

export function Switch({ label, hint, on, onChange }: Labelled & { on: boolean; onChange: (on: boolean) => void }) {
  const id = useId();
  return (
    <div className="switch">
      <div>
        <label htmlFor={id}>{label}</label>
        {hint && (
          <p className="hint" id={`${id}hint`}>
            {hint}
          </p>
        )}
      </div>
      <input
        id={id}
        type="checkbox"
        role="switch"
        aria-describedby={hint ? `${id}hint` : undefined}
        checked={on}
        onChange={(event) => onChange(event.target.checked)}
      />
    </div>
  );
}

/** A text area as tall as its text. Enter calls `onEnter`, and Shift+Enter breaks the line. */
export function GrowingText({
  value,
  onChange,
  onEnter,
  ...area
}: Omit<ComponentProps<"textarea">, "onChange"> & {
  value: string;
  onChange: (text: string) => void;
  onEnter: () => void;
}) {
  return (
    <div className="growing" data-text={value}>
      <textarea
        dir="auto"
        rows={1}
        {...area}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={(event) => {
          // WebKit ends an input method's composition before the Enter that confirmed it, which only `which` tells.
          // eslint-disable-next-line @typescript-eslint/no-deprecated
          const composing = event.nativeEvent.isComposing || event.which === 229;
          if (event.key !== "Enter" || event.shiftKey || composing) return;
          event.preventDefault();
          onEnter();
        }}
      />
    </div>
  );
}
