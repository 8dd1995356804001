import type { Run } from "../bindings";
import { changeDraft } from "../state/draft";
import { go } from "../state/navigation";
import { setup } from "../state/settings";

/** Puts a run's question back in the composer, with the sources and options that it was asked with. */
export function editQuestion({ question, request }: Run) {
  const { mode, providers, paths, no_model, search, language } = request;
  const leftOut =
    setup.get()?.readiness.providers.filter((provider) => providers && !providers.includes(provider)) ?? [];
  changeDraft({ question, mode, leftOut, paths, no_model, search, language });
  go({ page: "ask" });
}
