import { useState, type ReactNode } from "react";
import { asFailure } from "../backend";
import { t } from "../words/catalogue";
import { failureTitle } from "../words/failures";
import { TextField, type TextFieldProps } from "./fields";
import { FailureMessage } from "./messages";
import { Mistyped } from "./typed";

type SavedFieldProps = Omit<TextFieldProps, "onChange"> & { save: (typed: string) => Promise<unknown> };

/** Saves when it is left, or on Enter. What was refused stays in the field, with the reason under it. */
export function SavedField({ value, save, hint, ...field }: SavedFieldProps) {
  const [typed, setTyped] = useState<string | null>(null);
  const [problem, setProblem] = useState<ReactNode>(null);

  async function commit() {
    if (typed === null) return;
    try {
      await save(typed.trim());
      setTyped((latest) => (latest === typed ? null : latest));
      setProblem(null);
    } catch (error) {
      const failure = asFailure(error);
      setProblem(
        error instanceof Mistyped ? (
          t(...error.wording)
        ) : (
          <>
            {failureTitle(failure)}. <FailureMessage failure={failure} />
          </>
        ),
      );
    }
  }

  return (
    <TextField
      spellCheck={false}
      {...field}
      value={typed ?? value}
      aria-invalid={problem !== null}
      hint={problem === null ? hint : <Problem text={problem} />}
      onChange={setTyped}
      onBlur={() => void commit()}
      onKeyDown={(event) => {
        if (event.key === "Enter") void commit();
      }}
    />
  );
}

export function Problem({ text }: { text: ReactNode }) {
  return (
    <span className="problem" role="alert">
      {text}
    </span>
  );
}
