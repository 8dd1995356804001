// The catalogue as it is written, read by Fluent's strict parser. The page's own parser skips what it cannot read.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Junk, Message, parse, Visitor, type VariableReference } from "@fluent/syntax";

export const FILES = ["engine", "shell", "window"] as const;

export function readCatalogue(language: string, file: (typeof FILES)[number]) {
  const text = readFileSync(join(import.meta.dirname, "../../../src-tauri/catalogue", language, `${file}.ftl`), "utf8");
  const { body } = parse(text, {});
  return {
    unreadable: body.filter((entry) => entry instanceof Junk).map(({ content }) => content),
    messages: body
      .filter((entry) => entry instanceof Message)
      .map((message) => ({ id: message.id.name, ...contentsOf(message) })),
  };
}

function contentsOf(message: Message) {
  const variables = new Set<string>();
  const texts: string[] = [];
  new (class extends Visitor {
    visitVariableReference({ id }: VariableReference) {
      variables.add(id.name);
    }
    visitTextElement({ value }: { value: string }) {
      texts.push(value);
    }
  })().visit(message);
  return { variables: [...variables].sort(), texts };
}
