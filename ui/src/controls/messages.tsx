// The engine's own words, in the window's language as far as it is known.

import type { Failure, Sentence } from "../bindings";
import { messageParts, type Part } from "../words/engine";

export function FailureMessage({ failure }: { failure: Failure }) {
  return marked(messageParts(failure.message, failure.wording));
}

/** A judge's reason is in no known language, and is left as it is. */
export function Reason({ claim: { reason, objection } }: { claim: Sentence }) {
  return objection ? marked(messageParts(reason, objection)) : reason;
}

function marked(parts: Part[]) {
  return parts.map(({ text, english }, index) =>
    english ? (
      <span key={index} lang="en">
        {text}
      </span>
    ) : (
      text
    ),
  );
}
