import { backend } from "../backend";
import { Button } from "../controls/Button";
import { Icon, type IconName } from "../controls/Icon";
import { addPaths, changeDraft, draft } from "../state/draft";
import { useSetup } from "../state/settings";
import { useStore } from "../state/store";
import { attempt } from "../state/toasts";
import { common, providerNames } from "../words/common";
import { fileName } from "../words/format";
import { t } from "./words";

export function SourcePicker() {
  const { settings, readiness } = useSetup();
  const { leftOut, paths } = useStore(draft);
  const choose = (kind: "folders" | "files") => attempt(async () => addPaths(await backend.choosePaths(kind)));
  return (
    <div className="row chips" role="group" aria-label={t.searchIn}>
      <span className="hint">{t.searchIn}</span>
      {readiness.providers.map((provider) => (
        <Toggle
          key={provider}
          icon="globe"
          label={providerNames[provider]}
          on={!leftOut.includes(provider)}
          onClick={() => changeDraft({ leftOut: toggled(leftOut, provider) })}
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
            aria-label={common.remove(fileName(path))}
            onClick={() => changeDraft({ paths: toggled(paths, path) })}
          >
            <bdi className="clipped">{fileName(path)}</bdi>
            <Icon name="close" />
          </button>
        ))}
      <Button look="quiet" icon="folder" onClick={() => choose("folders")}>
        {t.addFolder}
      </Button>
      <Button look="quiet" icon="file" onClick={() => choose("files")}>
        {t.addFiles}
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
