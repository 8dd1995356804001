// Every word in the window comes from src-tauri/catalogue, in the window's language at the moment that it is asked for.

import { FluentBundle, FluentNumber, FluentResource, type FluentVariable } from "@fluent/bundle";
import type { ArgumentsOf, PlainId } from "./ids";
import { language, localeOf, type Language } from "./language";

/** An id, with the arguments that it takes. */
export type Wording =
  | [id: PlainId]
  | { [Id in keyof ArgumentsOf]: [id: Id, values: Record<ArgumentsOf[Id], string | number>] }[keyof ArgumentsOf];

type Ending<Id, Prefix extends string> = Id extends `${Prefix}-${infer Rest}` ? Rest : never;

export function t(...[id, values]: Wording): string {
  const shown = Object.entries<string | number>(values ?? {}).map(
    ([name, value]) =>
      [name, typeof value === "number" ? new FluentNumber(value, { maximumFractionDigits: 1 }) : value] as const,
  );
  return lookUp(id, Object.fromEntries(shown)) ?? id;
}

/** The words for every value of an enum, in the catalogue's order. */
export function namesOf<Prefix extends string>(prefix: Prefix) {
  const ids = current().ids.filter((id) => id.startsWith(`${prefix}-`));
  const names = ids.map((id) => [id.slice(prefix.length + 1), lookUp(id)]);
  return Object.fromEntries(names) as Record<Ending<PlainId, Prefix>, string>;
}

/** For an id that the compiler cannot vouch for. Gives nothing if it is unknown, or if its arguments do not fit. */
export function lookUp(id: string, values: Record<string, FluentVariable> = {}): string | undefined {
  const { bundle } = current();
  const pattern = bundle.getMessage(id)?.value;
  if (!pattern) return undefined;
  const errors: Error[] = [];
  const text = bundle.formatPattern(pattern, values, errors);
  return errors.length === 0 ? text : undefined;
}

// shell.ftl words the native menus and notifications, which the page never draws.
const FILES = import.meta.glob<string>("../../../src-tauri/catalogue/*/{engine,window}.ftl", {
  query: "?raw",
  import: "default",
  eager: true,
});

const loaded: Partial<Record<Language, ReturnType<typeof load>>> = {};

function current() {
  return (loaded[language.get()] ??= load(language.get()));
}

function load(lang: Language) {
  const bundle = new FluentBundle(localeOf(lang), { useIsolating: false });
  const resources = Object.entries(FILES)
    .filter(([path]) => path.includes(`/catalogue/${lang}/`))
    .map(([, text]) => new FluentResource(text));
  for (const resource of resources) bundle.addResource(resource);
  return { bundle, ids: resources.flatMap(({ body }) => body.map(({ id }) => id)) };
}
