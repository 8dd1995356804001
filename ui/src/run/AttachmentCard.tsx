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
import { summaryLine } from "../report/words";
import { copy } from "../state/clipboard";
import { startSequel } from "../state/runs";
import { toast } from "../state/toasts";
import { dotted, fileName, languageOptions, siteOf } from "../words/format";
import { formatNames, t } from "./words";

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
    if (path !== null) toast(t.saved(fileName(path)));
  }
  async function warnOrSave(format: Format) {
    const sources = format === "bundle" ? (view ?? (await backend.report(id))).report.sources : [];
    const own = sources.filter((source) => source.kind === "own_file");
    if (own.length > 0) setOwnFiles(own);
    else await save(format);
  }

  const { pages, changes } = attachment;
  return (
    <section className="card attachment" aria-label={t.attachment}>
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
            {pages !== null && <span> · {t.pageCount(pages)}</span>}
          </span>
        </div>
        <div className="row">
          <Button look="primary" busy={action.busy} onClick={openPdf}>
            {t.openPdf}
          </Button>
          <Menu
            label={t.saveAs}
            items={optionsOf(formatNames).map(([format, label]) => ({
              label,
              act: () => action.act(() => warnOrSave(format)),
            }))}
          />
          <Menu
            icon="more"
            label={t.reportActions}
            items={[
              { label: t.copyMarkdown, act: () => action.act(() => copy(backend.markdown(id))) },
              { label: t.showInFolder, act: () => action.act(() => backend.showInFolder(id)) },
              { label: t.translate, act: () => setTranslating(true) },
            ]}
          />
        </div>
      </div>
      <p className="hint summary-line">
        {dotted(
          view?.report.quoted && t.evidenceBrief,
          summaryLine(view?.counts ?? attachment.counts, view?.report.quoted ?? false),
          changes !== null && t.changeCount(changes),
        )}
      </p>
      {failure && (
        <FailureNote failure={failure} retry={action.retry ?? openPdf}>
          {failure.code === "missing_font" && (
            <Button onClick={() => action.act(() => startSequel(id, { kind: "translate", language: "en" }))}>
              {t.englishPdf}
            </Button>
          )}
        </FailureNote>
      )}
      {ownFiles.length > 0 && (
        <ActionDialog
          title={t.bundleTitle}
          confirm={t.bundleConfirm}
          work={() => save("bundle")}
          onClose={() => setOwnFiles([])}
        >
          <p>{t.bundleWarning}</p>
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
      title={t.translateTitle}
      confirm={t.translateConfirm}
      work={() => startSequel(id, { kind: "translate", language })}
      onClose={onClose}
    >
      <Select
        label={t.language}
        hint={t.translateHint}
        value={language}
        options={languageOptions().filter(([code]) => code !== from)}
        onChange={setLanguage}
      />
    </ActionDialog>
  );
}
