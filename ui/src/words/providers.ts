import type { ProviderInfo } from "../bindings";
import { lookUp } from "./catalogue";

/** A provider needs no entry in the catalogue: it then has the registry's label, and no more is said of it. */
export function providerWords({ name, label }: Pick<ProviderInfo, "name" | "label">) {
  return {
    label: lookUp(`provider-name-${name}`) ?? label,
    hint: lookUp(`provider-hint-${name}`),
    steps: lookUp(`provider-steps-${name}`),
    credit: lookUp(`provider-credit-${name}`),
  };
}
