import { useCallback, useState } from "react";
import { backend } from "../backend";
import type { Run, SourceInfo } from "../bindings";
import { Button, IconButton } from "../controls/Button";
import { ActionDialog } from "../controls/Dialog";
import { Awaiting } from "../controls/FailureNote";
import { focusOnMount, useEscape, useLoaded } from "../controls/hooks";
import { Menu } from "../controls/Menu";
import { Note } from "../controls/Note";
import { startSequel } from "../state/runs";
import { changeSettings } from "../state/settings";
import { attempt, toast } from "../state/toasts";
import { t } from "../words/catalogue";
import { dotted, list, siteOf } from "../words/format";
import { sourceFacts, SourceFlags } from "./badges";
import type { Opened } from "./opening";
import { SourceText } from "./SourceText";
import { locatorText } from "./phrases";

const NOWHERE = { start: 0, end: 0 };

export function SourcePane({
  run,
  opened: { source, citation },
  onClose,
}: {
  run: Run;
  opened: Opened;
  onClose: () => void;
}) {
  const { id } = run;
  const view = useLoaded(
    useCallback(
      () => backend.source(id, source, citation?.passage ?? NOWHERE, citation?.range ?? NOWHERE),
      [id, source, citation],
    ),
  );
  useEscape(onClose);
  const info = view.value?.info;
  return (
    <section className="source-pane" aria-label={t("report-stored-source")}>
      <header>
        <div className="source-title">
          <h2 ref={focusOnMount} tabIndex={-1} dir="auto">
            {info?.title || t("report-stored-source")}
          </h2>
          <IconButton icon="close" label={t("report-close-source")} onClick={onClose} />
        </div>
        {info && (
          <>
            <p className="hint">
              {dotted(list(info.authors.slice(0, 3)), sourceFacts(info), locatorText(citation?.locator ?? null))}
            </p>
            <div className="row">
              <Button icon="external" title={info.url} onClick={() => attempt(() => backend.openSource(id, source))}>
                {info.kind === "own_file" ? t("report-open-file") : t("report-open-live")}
              </Button>
              <SourceMenu run={run} info={info} />
              <SourceFlags source={info} />
            </div>
          </>
        )}
        {citation?.addresses_assistant && (
          <Note caution icon="warning">
            {t("report-gives-orders-hint")}
          </Note>
        )}
        {!view.value && <Awaiting {...view} />}
      </header>
      {view.value && <SourceText view={view.value} />}
    </section>
  );
}

function SourceMenu({ run, info }: { run: Run; info: SourceInfo }) {
  const [banning, setBanning] = useState(false);
  const site = siteOf(info.url);
  const onWeb = info.kind !== "own_file";
  const revisable = run.status === "done";

  async function rate(trusted: boolean) {
    const listed = (sites: string[], belongs: boolean) => [
      ...sites.filter((other) => other !== site),
      ...(belongs ? [site] : []),
    ];
    await changeSettings(({ trusted_sites, banned_sites }) => ({
      trusted_sites: listed(trusted_sites, trusted),
      banned_sites: listed(banned_sites, !trusted),
    }));
    toast(trusted ? t("report-trusted", { site }) : t("report-banned", { site }));
  }

  if (!onWeb && !revisable) return null;
  return (
    <>
      <Menu
        icon="more"
        label={t("report-source-actions")}
        items={[
          revisable && { label: t("report-ban-source"), act: () => setBanning(true) },
          onWeb && { label: t("report-trust-site", { site }), act: () => attempt(() => rate(true)) },
          onWeb && { label: t("report-ban-site", { site }), danger: true, act: () => attempt(() => rate(false)) },
        ]}
      />
      {banning && (
        <ActionDialog
          title={t("report-ban-title")}
          confirm={t("report-revise")}
          work={() => startSequel(run.id, { kind: "ban_source", url: info.url })}
          onClose={() => setBanning(false)}
        >
          <strong dir="auto">{info.title}</strong>
          <p className="muted">{t("report-ban-hint")}</p>
        </ActionDialog>
      )}
    </>
  );
}
