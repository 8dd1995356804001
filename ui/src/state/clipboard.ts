import { t } from "../words/catalogue";
import { createStore } from "./store";
import { toast } from "./toasts";

/** Text that the web view would not copy. It has no standing access to the clipboard, where a key may lie. */
export const uncopied = createStore<string | null>(null);

/** WebKit copies only straight after a click in the page, so this is called before the text has come. */
export async function copy(text: string | Promise<string>) {
  const type = "text/plain";
  const content = Promise.resolve(text).then((ready) => new Blob([ready], { type }));
  try {
    await Promise.all([content, navigator.clipboard.write([new ClipboardItem({ [type]: content })])]);
    uncopied.set(null);
    toast(t("common-copied"));
  } catch {
    uncopied.set(await text);
  }
}
