import { backend } from "../backend";
import { Button } from "../controls/Button";
import { Icon, type IconName } from "../controls/Icon";
import { addPaths, changeDraft, draft } from "../state/draft";
import { useSetup } from "../state/settings";
import { useStore } from "../state/store";
import { attempt } from "../state/toasts";
import { t } from "../words/catalogue";
import { fileName } from "../words/format";
import { providerWords } from "../words/providers";

export function SourcePicker() {
  const { settings, readiness, providers } = useSetup();
  const { leftOut, paths } = useStore(draft);
  const connected = providers.filter(({ name }) => readiness.providers.includes(name));
  const choose = (kind: "folders" | "files") => attempt(async () => addPaths(await backend.choosePaths(kind)));
  return (
    <div className="row chips" role="group" aria-label={t("ask-search-in")}>
      <span className="hint">{t("ask-search-in")}</span>
      {connected.map((provider) => (
        <Toggle
          key={provider.name}
          icon="globe"
          label={providerWords(provider).label}
          on={!leftOut.includes(provider.name)}
          onClick={() => changeDraft({ leftOut: toggled(leftOut, provider.name) })}
        />
      ))}
      {settings.folders.map((folder) => (
        <Toggle
          key={folder}
          icon="folder"
          label={fileName(folder)}
          title={folder}
          on={paths.includes(folder)}
          onClick={() => changeDraft({ paths: toggled(paths, folder) })}
        />
      ))}
      {paths
        .filter((path) => !settings.folders.includes(path))
        .map((path) => (
          <button
            key={path}
            type="button"
            className="chip on"
            title={path}
            aria-label={t("common-remove", { what: fileName(path) })}
            onClick={() => changeDraft({ paths: toggled(paths, path) })}
          >
            <bdi className="clipped">{fileName(path)}</bdi>
            <Icon name="close" />
          </button>
        ))}
      <Button look="quiet" icon="folder" onClick={() => choose("folders")}>
        {t("ask-add-folder")}
      </Button>
      <Button look="quiet" icon="file" onClick={() => choose("files")}>
        {t("ask-add-files")}
      </Button>
    </div>
  );
}

function Toggle({
  icon,
  label,
  on,
  ...button
}: {
  icon: IconName;
  label: string;
  on: boolean;
  title?: string;
  onClick: () => void;
}) {
  return (
    <button type="button" className={on ? "chip on" : "chip"} aria-pressed={on} {...button}>
      <Icon name={on ? "check" : icon} />
      <bdi className="clipped">{label}</bdi>
    </button>
  );
}

function toggled<T>(items: T[], item: T) {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}
