import { memo, useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Range } from "../backend";
import type { SourceView } from "../bindings";
import { Button } from "../controls/Button";
import { t } from "../words/catalogue";
import { blocksIn, toWholeLines } from "./sourceBlocks";

// In characters. Laying out a few pages around the quote is instant, however long the source.
const FIRST_REACH = 12_000;
const FURTHER_REACH = 60_000;

export const SourceText = memo(function SourceText({ view }: { view: SourceView }) {
  const text = view.before + view.passage_before + view.quote + view.passage_after + view.after;
  const quoteStart = view.before.length + view.passage_before.length;
  const quote = { start: quoteStart, end: quoteStart + view.quote.length };
  const passage = { start: view.before.length, end: text.length - view.after.length };
  const [reach, setReach] = useState({ start: passage.start - FIRST_REACH, end: passage.end + FIRST_REACH });
  const shown = toWholeLines(text, reach, FIRST_REACH);
  const scroller = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    // A change of width reflows the text, and would carry the quote out of sight.
    let width = 0;
    const showQuote = () => {
      if (element.clientWidth !== width) element.querySelector("mark")?.scrollIntoView({ block: "center" });
      width = element.clientWidth;
    };
    showQuote();
    const observer = new ResizeObserver(showQuote);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  function showEarlier() {
    const element = scroller.current;
    if (!element) return;
    const fromEnd = element.scrollHeight - element.scrollTop;
    flushSync(() => setReach({ ...reach, start: reach.start - FURTHER_REACH }));
    element.scrollTop = element.scrollHeight - fromEnd;
  }

  function highlighted({ start, end }: Range) {
    const cut = (from: number, to: number) => text.slice(Math.max(start, from), Math.min(end, to));
    if (end <= passage.start || start >= passage.end) return cut(start, end);
    const quoted = cut(quote.start, quote.end);
    return (
      <>
        {cut(start, passage.start)}
        <span className="passage">
          {cut(passage.start, quote.start)}
          {quoted && <mark>{quoted}</mark>}
          {cut(quote.end, passage.end)}
        </span>
        {cut(passage.end, end)}
      </>
    );
  }

  return (
    <div ref={scroller} className="source-text" role="group" aria-label={t("report-stored-text")} tabIndex={0}>
      {shown.start > 0 && <Button onClick={showEarlier}>{t("report-earlier")}</Button>}
      {/* A source's language is not stored, and an empty `lang` says so. */}
      <div lang="">
        {blocksIn(text, shown).map((block, index) => {
          if (block.kind !== "table") {
            const Tag = block.kind === "heading" ? "h3" : "p";
            return (
              <Tag key={index} dir="auto">
                {highlighted(block.text)}
              </Tag>
            );
          }
          return (
            <table key={index} dir="auto">
              <tbody>
                {block.rows.map((cells, row) => (
                  <tr key={row}>
                    {cells.map((cell) => (
                      <td key={cell.start}>{highlighted(cell)}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          );
        })}
      </div>
      {shown.end < text.length && (
        <Button onClick={() => setReach({ ...reach, end: reach.end + FURTHER_REACH })}>{t("report-later")}</Button>
      )}
    </div>
  );
});
