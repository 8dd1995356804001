import { useState } from "react";
import { TextField } from "../controls/fields";
import { Icon } from "../controls/Icon";
import { t } from "../words/catalogue";

const FEW = 6;

/** One click chooses a model. A name that the server does not list can be typed. */
export function ModelList({
  models,
  testing,
  onChoose,
}: {
  models: string[];
  testing?: string;
  onChoose: (name: string) => void;
}) {
  const [typed, setTyped] = useState("");
  const wanted = typed.trim();
  const matching = models.filter((name) => name.toLowerCase().includes(wanted.toLowerCase()));
  const offered = matching.length > 0 || wanted === "" ? matching : [wanted];
  return (
    <div className="model-list">
      {(models.length > FEW || models.length === 0) && (
        <TextField
          labelHidden
          label={t("settings-find-model")}
          placeholder={t("settings-find-model")}
          hint={models.length === 0 && t("settings-no-models-listed")}
          spellCheck={false}
          value={typed}
          onChange={setTyped}
        />
      )}
      <ul aria-label={t("settings-available-models")}>
        {offered.map((name) => (
          <li key={name}>
            <button type="button" title={name} onClick={() => onChoose(name)}>
              <span className="clipped">{matching.length > 0 ? name : t("settings-use-typed", { name })}</span>
              <Icon name={name === testing ? "spinner" : "arrowRight"} />
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
