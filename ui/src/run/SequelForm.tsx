import { useState } from "react";
import type { Sequel } from "../bindings";
import { Button } from "../controls/Button";
import { FailureNote } from "../controls/FailureNote";
import { TextField } from "../controls/fields";
import { useAction } from "../controls/hooks";
import { startSequel } from "../state/runs";

interface SequelFormProps {
  id: string;
  label: string;
  placeholder: string;
  hint: string;
  confirm: string;
  sequel: (text: string) => Sequel;
}

/** One line of text that starts a child run. */
export function SequelForm({ id, confirm, sequel, ...field }: SequelFormProps) {
  const [text, setText] = useState("");
  const { act, busy, failure, retry } = useAction();
  return (
    <>
      <form
        className="inline-form"
        onSubmit={(event) => {
          event.preventDefault();
          if (text.trim()) act(() => startSequel(id, sequel(text.trim())));
        }}
      >
        <TextField labelHidden {...field} value={text} onChange={setText} />
        <Button type="submit" busy={busy}>
          {confirm}
        </Button>
      </form>
      {failure && <FailureNote failure={failure} retry={retry} />}
    </>
  );
}
