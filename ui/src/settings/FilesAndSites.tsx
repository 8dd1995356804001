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
import { common } from "../words/common";
import { messageText } from "../words/engine/translate";
import { failureAdvice, failureTitle } from "../words/failures";
import { Section } from "./Section";
import { t } from "./words";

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
      <Section heading={t.folders} hint={t.foldersHint}>
        <Entries name="folders" />
        <div className="setting">
          <IndexProgress />
          <div className="row">
            <Button icon="folder" onClick={() => attempt(addFolders)}>
              {t.addFolder}
            </Button>
          </div>
        </div>
      </Section>
      <Unreadable />
      <Sites name="trusted_sites" heading={t.trusted} hint={t.trustedHint} example="example.org" />
      <Sites name="banned_sites" heading={t.banned} hint={t.bannedHint} example="example.com" />
      <Sites name="allowed_hosts" heading={t.hosts} hint={t.hostsHint} example="wiki.example.internal" />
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
      <IconButton icon="close" label={common.remove(entry)} onClick={() => attempt(() => remove(entry))} />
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
            label={t.addTo(heading)}
            placeholder={example}
            spellCheck={false}
            value={typed}
            onChange={setTyped}
          />
          <Button type="submit">{common.add}</Button>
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
    <Section heading={t.unreadable}>
      {unreadable.slice(0, all ? undefined : FIRST_SHOWN).map(({ path, failure }) => (
        <div key={path} className="entry">
          <div>
            <bdi>{path}</bdi>
            <p className="hint" title={messageText(failure.message)}>
              {failureTitle(failure)}. {failureAdvice[failure.code]}
            </p>
          </div>
        </div>
      ))}
      {!all && unreadable.length > FIRST_SHOWN && (
        <div className="entry">
          <Button look="link" onClick={() => setAll(true)}>
            {t.showAll(unreadable.length)}
          </Button>
        </div>
      )}
    </Section>
  );
}
