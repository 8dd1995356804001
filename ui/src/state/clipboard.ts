import { common } from "../words/common";
import { createStore } from "./store";
import { toast } from "./toasts";

/** Text that the web view would not copy: WebKit only does so straight after a click in the page. */
export const uncopied = createStore<string | null>(null);

export async function copy(text: string) {
  try {
    await navigator.clipboard.writeText(text);
    uncopied.set(null);
    toast(common.copied);
  } catch {
    uncopied.set(text);
  }
}
