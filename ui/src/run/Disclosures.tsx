import type { Disclosure } from "../bindings";
import { Note } from "../controls/Note";
import { t } from "../words/catalogue";
import { serviceName } from "../words/engine";
import { list } from "../words/format";

/** Who receives what. */
export function Disclosures({ disclosures }: { disclosures: Disclosure[] }) {
  if (disclosures.length === 0) return t("plan-nothing-leaves");
  return (
    <ul className="disclosures">
      {disclosures.map(({ service, address, local, receives }, index) => (
        <li key={index}>
          <strong>{serviceName(service)}</strong>
          {address && (
            <>
              {" "}
              <bdi className="muted">{address}</bdi>
            </>
          )}
          {t("common-labelled", {
            label: local ? ` (${t("plan-on-this-computer")})` : "",
            text: list(receives.map((what) => t(`disclosed-${what}`))),
          })}
        </li>
      ))}
    </ul>
  );
}

/** Warns when the analyst's own files would leave this computer. */
export function FileTextWarning({ disclosures }: { disclosures: Disclosure[] }) {
  const readers = disclosures.filter(({ local, receives }) => !local && receives.includes("file_text"));
  if (readers.length === 0) return null;
  return (
    <Note caution icon="warning">
      {t("plan-file-text-leaves", { services: list([...new Set(readers.map(({ service }) => serviceName(service)))]) })}
    </Note>
  );
}
