import { t } from "./catalogue";
import { language, localeOf } from "./language";

const formats = new Map<string, Intl.NumberFormat | Intl.DateTimeFormat>();

export function number(value: number, options: Intl.NumberFormatOptions = { maximumFractionDigits: 1 }) {
  return cached(Intl.NumberFormat, options).format(value);
}

export function compact(value: number) {
  return number(value, { notation: "compact", maximumFractionDigits: 1 });
}

/** An unknown price is never shown as nothing, and a small one is not rounded to it. */
export function dollars(value: number | null) {
  if (value === null) return t("common-unknown");
  const digits = value > 0 && value < 0.01 ? { maximumSignificantDigits: 2 } : {};
  return number(value, { style: "currency", currency: "USD", currencyDisplay: "narrowSymbol", ...digits });
}

export function clock(seconds: number) {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** A calendar day such as `2025-03-01`, which no time zone may move. */
export function day(date: string, lang?: string) {
  return cached(Intl.DateTimeFormat, { dateStyle: "medium", timeZone: "UTC" }, lang).format(new Date(date));
}

export function moment(
  time: string,
  options: Intl.DateTimeFormatOptions = { dateStyle: "medium", timeStyle: "short" },
) {
  return cached(Intl.DateTimeFormat, options).format(new Date(time));
}

/** The time for today, the day for this year, and the year too before that. */
export function briefMoment(time: string) {
  const [then, now] = [new Date(time), new Date()];
  if (then.toDateString() === now.toDateString()) return moment(time, { timeStyle: "short" });
  return moment(
    time,
    then.getFullYear() === now.getFullYear() ? { day: "numeric", month: "short" } : { dateStyle: "medium" },
  );
}

export function list(items: string[]) {
  return new Intl.ListFormat(language.get()).format(items);
}

export function dotted(...parts: (string | false | null | undefined)[]) {
  return parts.filter(Boolean).join(" · ");
}

export function fileName(path: string) {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}

/** A page's site, or a file's name. */
export function siteOf(address: string) {
  try {
    const url = new URL(address);
    return url.protocol === "file:" ? decodeURIComponent(fileName(url.pathname)) : url.hostname.replace(/^www\./, "");
  } catch {
    return address;
  }
}

const REPORT_LANGUAGES = "ar cs da de el en es fa fi fr he hi hu id it ja ko nb nl pl pt ro ru sv th tr uk vi zh".split(
  " ",
);

export function languageOptions(): [code: string, name: string][] {
  const display = new Intl.DisplayNames(language.get(), { type: "language" });
  return REPORT_LANGUAGES.map((code): [string, string] => [code, display.of(code) ?? code]).sort((a, b) =>
    a[1].localeCompare(b[1], language.get()),
  );
}

/** Making a formatter costs far more than using one. */
function cached<Options, Format extends Intl.NumberFormat | Intl.DateTimeFormat>(
  Kind: new (locale: string, options: Options) => Format,
  options: Options,
  lang: string = language.get(),
): Format {
  const locale = localeOf(lang);
  const key = Kind.name + locale + JSON.stringify(options);
  if (!formats.has(key)) formats.set(key, new Kind(locale, options));
  return formats.get(key) as Format;
}
