//! A scripted model that answers each of the product's prompts as a competent one would, from the prompt alone.

use std::collections::HashSet;

use serde_json::{Map, Value, json};
use sourcier_engine::text::sentences;

use super::server::{Received, Response};

/// One request to the model.
pub struct Asked {
    /// `plan`, `aim`, `read`, `review`, `report`, `verdicts`, `repair`, `smooth` or `translate`.
    pub name: String,
    /// The user's message.
    pub prompt: String,
    /// With the system message.
    pub characters: usize,
    pub schema: Value,
    pub streamed: bool,
}

impl Asked {
    pub fn of(request: &Received) -> Option<Self> {
        let body = request.path.ends_with("/chat/completions").then(|| request.json())?;
        let texts: Vec<&str> =
            body["messages"].as_array()?.iter().filter_map(|message| message["content"].as_str()).collect();
        let format = &body["response_format"]["json_schema"];
        Some(Self {
            name: format["name"].as_str()?.to_owned(),
            prompt: texts.last()?.to_string(),
            characters: texts.iter().map(|text| text.chars().count()).sum(),
            schema: format["schema"].clone(),
            streamed: body["stream"] == true,
        })
    }

    /// The rest of the last line that starts with `label`.
    pub fn line(&self, label: &str) -> &str {
        self.prompt.lines().rev().find_map(|line| line.strip_prefix(label)).unwrap_or_default()
    }

    /// Each fenced block's label and text.
    pub fn fenced(&self) -> Vec<(&str, &str)> {
        self.prompt.split("\n⟦end⟧").filter_map(|block| block.rsplit_once('⟦')?.1.split_once("⟧\n")).collect()
    }

    /// The sentences to judge or reword, by id.
    pub fn sentences(&self) -> Vec<(&str, &str)> {
        let lines =
            self.fenced().into_iter().filter(|(label, _)| *label == "sentences").flat_map(|(_, text)| text.lines());
        let with_id = lines.filter_map(|line| Some((line.split([' ', ':']).next()?, line)));
        with_id
            .filter_map(|(id, line)| {
                Some((id, line.split_once(if line[id.len()..].starts_with(':') { ": " } else { "): " })?.1))
            })
            .collect()
    }

    /// An answer with an entry for each sentence.
    pub fn each(&self, entry: impl Fn(&str) -> Value) -> Value {
        Value::Object(
            self.sentences().into_iter().map(|(id, text)| (id.to_owned(), entry(text))).collect::<Map<_, _>>(),
        )
    }

    /// An answer's text, with its sentences in the form that the schema asks for.
    pub fn written(&self, answer: &Value) -> String {
        in_form(answer, &self.schema).to_string()
    }

    pub fn competent_answer(&self) -> Value {
        match self.name.as_str() {
            "plan" => {
                plan(self.line("Question: ").split_inclusive('?').map(str::trim).filter(|part| part.ends_with('?')))
            }
            "aim" => json!({ "query": self.line("Sub-question: "), "terms": [] }),
            "read" => self.reading(3),
            "review" => json!({ "tasks": [] }),
            "report" => self.report(),
            "verdicts" => self.each(|_| json!({ "reason": "The passage states it.", "verdict": "supported" })),
            "repair" => self.each(|_| json!("")),
            "smooth" | "translate" => self.each(|text| json!(text)),
            _ => json!({ "ready": true }),
        }
    }

    /// Notes the sentences that share the most with the sub-question.
    pub fn reading(&self, most_notes: usize) -> Value {
        let wanted = words(self.line("Sub-question: "));
        let mut found: Vec<(usize, &str, &str)> = Vec::new();
        for (id, passage) in self.fenced().into_iter().filter(|(label, _)| label.starts_with('p')) {
            let text = passage.split_once('\n').map_or(passage, |(_, text)| text);
            for sentence in sentences(text).into_iter().map(|range| &text[range]) {
                found.push((words(sentence).intersection(&wanted).count(), id.split(',').next().unwrap(), sentence));
            }
        }
        found.sort_by_key(|&(shared, _, _)| std::cmp::Reverse(shared));
        found.retain(|&(shared, _, _)| shared >= 2);
        let notes: Vec<Value> =
            found.iter().take(most_notes).map(|(_, id, text)| json!({ "cites": [id], "text": text })).collect();
        json!({ "notes": notes, "finding": found.first().map_or("", |best| best.2), "missing": "", "enough": true })
    }

    /// Each task's title, with its notes as facts.
    pub fn notes(&self) -> Vec<(&str, Vec<Value>)> {
        let fact = |line: &str| {
            let (text, ids) = line.strip_prefix("- ")?.strip_suffix(')')?.rsplit_once(" (")?;
            Some(json!({ "kind": "fact", "cites": ids.split(", ").collect::<Vec<_>>(), "text": text }))
        };
        let tasks = self.fenced().into_iter().filter(|(label, _)| *label == "notes");
        let titled = tasks.filter_map(|(_, text)| text.strip_prefix("Sub-question: ")?.split_once('\n'));
        titled.map(|(title, lines)| (title, lines.lines().filter_map(fact).collect())).collect()
    }

    fn report(&self) -> Value {
        let notes = self.notes();
        let sections =
            notes.iter().map(|(title, facts)| json!({ "heading": title, "paragraphs": [facts], "tables": [] }));
        let leading: Vec<&Value> = notes.iter().filter_map(|(_, facts)| facts.first()).collect();
        let mut report = json!({ "sections": sections.collect::<Vec<_>>(), "disagreements": [], "key_points": leading, "conclusion": [leading[0]] });
        report.as_object_mut().unwrap().retain(|part, _| self.schema["properties"].get(part).is_some());
        report
    }
}

pub fn plan<'a>(titles: impl IntoIterator<Item = &'a str>) -> Value {
    let tasks: Vec<Value> =
        titles.into_iter().map(|title| json!({ "title": title, "query": title, "terms": [], "after": [] })).collect();
    json!({
        "language": "en", "title": "A short study", "brief": "Answer each part of the question, with the evidence for it.",
        "narrow": tasks.len() == 1, "about_present": false, "period": "none", "tasks": tasks, "clarifying": [],
    })
}

fn in_form(value: &Value, schema: &Value) -> Value {
    match value {
        Value::Object(fields) if schema["type"] == "string" && fields.contains_key("text") => {
            let ids: Vec<&str> = value["cites"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
            let kind = value["kind"].as_str().filter(|&kind| kind != "fact").unwrap_or_default();
            let tag = format!("[{}] ", format!("{kind} {}", ids.join(",")).trim()).replace("[] ", "");
            json!(tag + value["text"].as_str().unwrap())
        }
        Value::Object(fields) => {
            fields.iter().map(|(name, inner)| (name.clone(), in_form(inner, &schema["properties"][name]))).collect()
        }
        Value::Array(items) => items.iter().map(|item| in_form(item, &schema["items"])).collect(),
        _ => value.clone(),
    }
}

pub fn completion(asked: &Asked, content: &str, finish_reason: &str) -> Response {
    paced_completion(asked, content, finish_reason, |_| {})
}

/// Before each token of a stream, or before a whole reply, `wait` is given all the text that will then have been sent.
pub fn paced_completion(asked: &Asked, content: &str, finish_reason: &str, wait: impl Fn(&str) + 'static) -> Response {
    let characters: Vec<char> = content.chars().collect();
    let usage = json!({ "prompt_tokens": asked.characters / 4, "completion_tokens": characters.len() / 4 });
    if !asked.streamed {
        wait(content);
        let choice = json!({ "message": { "content": content }, "finish_reason": finish_reason });
        return Response::json(200, json!({ "choices": [choice], "usage": usage }));
    }
    let tokens: Vec<String> = characters.chunks(4).map(String::from_iter).collect();
    let deltas = tokens.into_iter().scan(String::new(), move |sent, token| {
        *sent += &token;
        wait(sent);
        Some(json!({ "choices": [{ "delta": { "content": token } }] }))
    });
    let end = json!({ "choices": [{ "delta": {}, "finish_reason": finish_reason }] });
    let events = deltas.chain([end, json!({ "choices": [], "usage": usage })]).map(|event| event.to_string());
    Response::Events(Box::new(events.chain(["[DONE]".to_owned()])))
}

pub fn words(text: &str) -> HashSet<String> {
    let small = ["what", "when", "which", "does", "much", "many", "that", "with", "from", "were", "have"];
    let all = text.split(|character: char| !character.is_alphanumeric()).map(str::to_lowercase);
    all.filter(|word| word.len() > 3 && !small.contains(&word.as_str()))
        .map(|word| word.chars().take(5).collect())
        .collect()
}
