import { useState } from "react";
import type { Price } from "../bindings";
import { Button, IconButton } from "../controls/Button";
import { TextField } from "../controls/fields";
import { Problem, SavedField } from "../controls/SavedField";
import { Mistyped, readNumber, readOptionalNumber, writeNumber } from "../controls/typed";
import { changeSettings, useSetup } from "../state/settings";
import { attempt } from "../state/toasts";
import { t } from "../words/catalogue";
import { Section } from "./Section";

const SIDES = ["input", "output"] as const;

export function Prices() {
  const { settings } = useSetup();
  const change = (model: string, changed: Partial<Price>) =>
    changeSettings(({ prices }) => ({
      prices: prices.map((price) => (price.model === model ? { ...price, ...changed } : price)),
    }));
  const remove = (model: string) =>
    changeSettings(({ prices }) => ({ prices: prices.filter((price) => price.model !== model) }));
  const unpriced = [settings.writer, settings.reader, settings.judge].find(
    (choice) => choice && !settings.prices.some((price) => price.model === choice.name),
  );
  return (
    <Section heading={t("settings-prices")} hint={t("settings-prices-hint")}>
      {settings.prices.length > 0 && (
        <table className="grid">
          <thead>
            <tr>
              <th scope="col">{t("settings-model")}</th>
              <th scope="col">{t("settings-input")}</th>
              <th scope="col">{t("settings-output")}</th>
              <td className="tools" />
            </tr>
          </thead>
          <tbody>
            {settings.prices.map((price) => (
              <tr key={price.model}>
                <th scope="row">{price.model}</th>
                {SIDES.map((side) => (
                  <td key={side}>
                    <SavedField
                      labelHidden
                      label={`${t(`settings-${side}`)}, ${price.model}`}
                      inputMode="decimal"
                      value={writeNumber(price[side])}
                      save={(typed) => change(price.model, { [side]: readNumber(typed) })}
                    />
                  </td>
                ))}
                <td className="tools">
                  <IconButton
                    icon="close"
                    label={t("common-remove", { what: price.model })}
                    onClick={() => attempt(() => remove(price.model))}
                  />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <NewPrice key={settings.prices.length} suggested={unpriced?.name ?? ""} />
      <div className="setting">
        <SavedField
          label={t("settings-credit-price")}
          placeholder={t("common-unknown")}
          inputMode="decimal"
          value={writeNumber(settings.credit_price)}
          save={(typed) => changeSettings({ credit_price: readOptionalNumber(typed) })}
        />
      </div>
    </Section>
  );
}

/** Both figures must be given, because a price left at 0 would show a cost that is not known. */
function NewPrice({ suggested }: { suggested: string }) {
  const [typed, setTyped] = useState({ model: suggested, input: "", output: "" });
  const [problem, setProblem] = useState<string | null>(null);

  function add() {
    try {
      const price = { model: typed.model.trim(), input: readNumber(typed.input), output: readNumber(typed.output) };
      setProblem(null);
      attempt(() =>
        changeSettings(({ prices }) => ({ prices: [...prices.filter(({ model }) => model !== price.model), price] })),
      );
    } catch (error) {
      if (!(error instanceof Mistyped)) throw error;
      setProblem(t(...error.wording));
    }
  }

  return (
    <form
      className="setting"
      onSubmit={(event) => {
        event.preventDefault();
        add();
      }}
    >
      <div className="field-row">
        {(["model", ...SIDES] as const).map((part) => (
          <TextField
            key={part}
            required
            label={t(`settings-${part}`)}
            spellCheck={false}
            value={typed[part]}
            onChange={(text) => setTyped({ ...typed, [part]: text })}
          />
        ))}
        <Button type="submit">{t("settings-add-price")}</Button>
      </div>
      {problem && <Problem text={problem} />}
    </form>
  );
}
