import { useState } from "react";
import { backend } from "../backend";
import type { Attachment, CitedSource, Format, ReportView } from "../bindings";
import { Button } from "../controls/Button";
import { ActionDialog } from "../controls/Dialog";
import { FailureNote } from "../controls/FailureNote";
import { optionsOf, Select } from "../controls/fields";
import { useAction } from "../controls/hooks";
import { Icon } from "../controls/Icon";
import { Menu } from "../controls/Menu";
import { summaryLine } from "../report/phrases";
import { copy } from "../state/clipboard";
import { startSequel } from "../state/runs";
import { toast } from "../state/toasts";
import { namesOf, t } from "../words/catalogue";
import { dotted, fileName, languageOptions, siteOf } from "../words/format";

export function AttachmentCard({ id, attachment, view }: { id: string; attachment: Attachment; view?: ReportView }) {
  const action = useAction();
  const [ownFiles, setOwnFiles] = useState<CitedSource[]>([]);
  const [translating, setTranslating] = useState(false);
  const [opened, setOpened] = useState(false);
  // The PDF is made again on demand, so the run's own failure to set it holds only until one opens.
  const failure = action.failure ?? (opened ? null : attachment.failure);

  const openPdf = () => action.act(() => backend.openPdf(id).then(() => setOpened(true)));
  async function save(format: Format) {
    const path = await backend.saveAs(id, format);
    if (path !== null) toast(t("run-saved", { file: fileName(path) }));
  }
  async function warnOrSave(format: Format) {
    const sources = format === "bundle" ? (view ?? (await backend.report(id))).report.sources : [];
    const own = sources.filter((source) => source.kind === "own_file");
    if (own.length > 0) setOwnFiles(own);
    else await save(format);
  }

  const { pages, changes } = attachment;
  return (
    <section className="card attachment" aria-label={t("run-attachment")}>
      <div className="row">
        <span className="attachment-icon">
          <Icon name="file" />
        </span>
        <div className="attachment-text">
          <strong dir="auto">{attachment.confirmation}</strong>
          <span className="hint attachment-file">
            <bdi className="clipped" title={attachment.file_name}>
              {attachment.file_name}
            </bdi>
            {pages !== null && <span> · {t("run-page-count", { count: pages })}</span>}
          </span>
        </div>
        <div className="row">
          <Button look="primary" busy={action.busy} onClick={openPdf}>
            {t("run-open-pdf")}
          </Button>
          <Menu
            label={t("run-save-as")}
            items={optionsOf<Format>(namesOf("format")).map(([format, label]) => ({
              label,
              act: () => action.act(() => warnOrSave(format)),
            }))}
          />
          <Menu
            icon="more"
            label={t("run-report-actions")}
            items={[
              { label: t("run-copy-markdown"), act: () => action.act(() => copy(backend.markdown(id))) },
              { label: t("run-show-in-folder"), act: () => action.act(() => backend.showInFolder(id)) },
              { label: t("run-translate"), act: () => setTranslating(true) },
            ]}
          />
        </div>
      </div>
      <p className="hint summary-line">
        {dotted(
          view?.report.quoted && t("run-evidence-brief"),
          summaryLine(view?.counts ?? attachment.counts, view?.report.quoted ?? false),
          changes !== null && t("run-change-count", { count: changes }),
        )}
      </p>
      {failure && (
        <FailureNote failure={failure} retry={action.retry ?? openPdf}>
          {failure.code === "missing_font" && (
            <Button onClick={() => action.act(() => startSequel(id, { kind: "translate", language: "en" }))}>
              {t("run-english-pdf")}
            </Button>
          )}
        </FailureNote>
      )}
      {ownFiles.length > 0 && (
        <ActionDialog
          title={t("run-bundle-title")}
          confirm={t("run-bundle-confirm")}
          work={() => save("bundle")}
          onClose={() => setOwnFiles([])}
        >
          <p>{t("run-bundle-warning")}</p>
          <ul className="bullets">
            {ownFiles.map((source) => (
              <li key={source.id}>{siteOf(source.url)}</li>
            ))}
          </ul>
        </ActionDialog>
      )}
      {translating && <TranslateDialog id={id} from={view?.report.language} onClose={() => setTranslating(false)} />}
    </section>
  );
}

function TranslateDialog({ id, from, onClose }: { id: string; from?: string; onClose: () => void }) {
  const [language, setLanguage] = useState<string>(from === "en" ? "fr" : "en");
  return (
    <ActionDialog
      title={t("run-translate-title")}
      confirm={t("run-translate-confirm")}
      work={() => startSequel(id, { kind: "translate", language })}
      onClose={onClose}
    >
      <Select
        label={t("run-language")}
        hint={t("run-translate-hint")}
        value={language}
        options={languageOptions().filter(([code]) => code !== from)}
        onChange={setLanguage}
      />
    </ActionDialog>
  );
}
