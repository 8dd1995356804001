import { useState } from "react";
import { Button } from "../controls/Button";
import { FailureNote } from "../controls/FailureNote";
import { useAction } from "../controls/hooks";
import { Icon } from "../controls/Icon";
import { afterSaves } from "../state/settings";
import { t } from "../words/catalogue";

/** `test` resolves to a sentence that says what it found. */
export function TestButton({ of, test }: { of: string; test: () => Promise<string> }) {
  const [found, setFound] = useState<string | null>(null);
  const { act, busy, failure } = useAction();
  function run() {
    setFound(null);
    act(async () => setFound(await afterSaves(test)));
  }
  return (
    <>
      <div className="row">
        <Button aria-label={t("settings-test-of", { what: of })} busy={busy} onClick={run}>
          {t("settings-test")}
        </Button>
        <p className="works" role="status">
          {found && <Icon name="done" />}
          {found}
        </p>
      </div>
      {failure && <FailureNote failure={failure} retry={run} />}
    </>
  );
}
