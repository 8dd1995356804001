import { useState } from "react";
import type { Clarification, Decision } from "../bindings";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { FailureNote } from "../controls/FailureNote";
import { TextField } from "../controls/fields";
import { useAction } from "../controls/hooks";
import { t } from "../words/catalogue";

export interface DecisionProps {
  open: boolean;
  onClose: () => void;
  decide: (decision: Decision) => Promise<unknown>;
}

export function ClarifyDialog({ questions, open, onClose, decide }: DecisionProps & { questions: Clarification[] }) {
  const [answers, setAnswers] = useState(questions.map(() => ""));
  const { act, busy, failure, retry } = useAction();
  const answer = (index: number, text: string) => setAnswers(answers.with(index, text));
  const send = (given: string[]) => act(() => decide({ kind: "answer", answers: given.some(Boolean) ? given : [] }));
  if (!open) return null;
  return (
    <Dialog
      title={t("plan-clarify-title")}
      onClose={onClose}
      onSubmit={() => send(answers.map((text) => text.trim()))}
      actions={
        <>
          <Button className="pushed" onClick={() => send([])}>
            {t("plan-skip")}
          </Button>
          <Button look="primary" type="submit" busy={busy}>
            {t("plan-continue")}
          </Button>
        </>
      }
    >
      {questions.map(({ question, suggestions }, index) => (
        <fieldset key={index} className="clarification">
          <legend dir="auto">{question}</legend>
          <div className="row">
            {suggestions.map((suggestion, position) => (
              <button
                key={position}
                type="button"
                dir="auto"
                className={suggestion === answers[index] ? "chip on" : "chip"}
                aria-pressed={suggestion === answers[index]}
                onClick={() => answer(index, suggestion)}
              >
                {suggestion}
              </button>
            ))}
          </div>
          <TextField
            labelHidden
            label={question}
            placeholder={t("plan-own-answer")}
            value={answers[index] ?? ""}
            onChange={(text) => answer(index, text)}
          />
        </fieldset>
      ))}
      {failure && <FailureNote failure={failure} retry={retry} />}
    </Dialog>
  );
}
