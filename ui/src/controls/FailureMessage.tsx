import type { Failure } from "../bindings";
import { messageParts } from "../words/engine/translate";

/** The engine's own account of a failure, in the window's language as far as it is known. */
export function FailureMessage({ failure }: { failure: Failure }) {
  return messageParts(failure.message).map(({ text, english }, index) =>
    english ? (
      <span key={index} lang="en">
        {text}
      </span>
    ) : (
      text
    ),
  );
}
