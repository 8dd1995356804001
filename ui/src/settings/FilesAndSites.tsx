import { useState } from "react";
import { backend } from "../backend";
import { Button, IconButton } from "../controls/Button";
import { FailureNote } from "../controls/FailureNote";
import { TextField } from "../controls/fields";
import { useAction } from "../controls/hooks";
import { readList } from "../controls/typed";
import { IndexProgress } from "../history/IndexProgress";
import { addPaths, changeDraft, draft } from "../state/draft";
import { changeSettings, indexStatus, useSetup } from "../state/settings";
import { useStore } from "../state/store";
import { attempt } from "../state/toasts";
import { t } from "../words/catalogue";
import { failureText } from "../words/engine";
import { failureTitle } from "../words/failures";
import { Section } from "./Section";

type ListName = "folders" | "trusted_sites" | "banned_sites" | "allowed_hosts";

const FIRST_SHOWN = 8;

export function FilesAndSites() {
  async function addFolders() {
    const chosen = await backend.choosePaths("folders");
    await addTo("folders", chosen);
    addPaths(chosen);
  }
  return (
    <>
      <Section heading={t("settings-folders")} hint={t("settings-folders-hint")}>
        <Entries name="folders" />
        <div className="setting">
          <IndexProgress />
          <div className="row">
            <Button icon="folder" onClick={() => attempt(addFolders)}>
              {t("settings-add-folder")}
            </Button>
          </div>
        </div>
      </Section>
      <Unreadable />
      <Sites
        name="trusted_sites"
        heading={t("settings-trusted")}
        hint={t("settings-trusted-hint")}
        example="example.org"
      />
      <Sites
        name="banned_sites"
        heading={t("settings-banned")}
        hint={t("settings-banned-hint")}
        example="example.com"
      />
      <Sites
        name="allowed_hosts"
        heading={t("settings-hosts")}
        hint={t("settings-hosts-hint")}
        example="wiki.example.internal"
      />
    </>
  );
}

function addTo(name: ListName, entries: string[]) {
  return changeSettings((now) => ({ [name]: [...new Set([...now[name], ...entries])] }));
}

function Entries({ name }: { name: ListName }) {
  async function remove(entry: string) {
    await changeSettings((now) => ({ [name]: now[name].filter((other) => other !== entry) }));
    changeDraft({ paths: draft.get().paths.filter((path) => path !== entry) });
  }
  return useSetup().settings[name].map((entry) => (
    <div key={entry} className="entry">
      <bdi>{entry}</bdi>
      <IconButton
        icon="close"
        label={t("common-remove", { what: entry })}
        onClick={() => attempt(() => remove(entry))}
      />
    </div>
  ));
}

function Sites({ name, heading, hint, example }: { name: ListName; heading: string; hint: string; example: string }) {
  const [typed, setTyped] = useState("");
  const { act, failure } = useAction();
  return (
    <Section heading={heading} hint={hint}>
      <Entries name={name} />
      <div className="setting">
        <form
          className="inline-form"
          onSubmit={(event) => {
            event.preventDefault();
            act(() => addTo(name, readList(typed)).then(() => setTyped("")));
          }}
        >
          <TextField
            labelHidden
            label={t("settings-add-to", { name: heading })}
            placeholder={example}
            spellCheck={false}
            value={typed}
            onChange={setTyped}
          />
          <Button type="submit">{t("common-add")}</Button>
        </form>
        {failure && <FailureNote failure={failure} />}
      </div>
    </Section>
  );
}

function Unreadable() {
  const { unreadable } = useStore(indexStatus);
  const [all, setAll] = useState(false);
  if (unreadable.length === 0) return null;
  return (
    <Section heading={t("settings-unreadable")}>
      {unreadable.slice(0, all ? undefined : FIRST_SHOWN).map(({ path, failure }) => (
        <div key={path} className="entry">
          <div>
            <bdi>{path}</bdi>
            <p className="hint" title={failureText(failure)}>
              {failure.code === "partly_read" ? failureText(failure) : `${failureTitle(failure)}.`}{" "}
              {t(`advice-${failure.code}`)}
            </p>
          </div>
        </div>
      ))}
      {!all && unreadable.length > FIRST_SHOWN && (
        <div className="entry">
          <Button look="link" onClick={() => setAll(true)}>
            {t("settings-show-all", { count: unreadable.length })}
          </Button>
        </div>
      )}
    </Section>
  );
}
