//! Replies that come as a stream of events.

use std::cell::RefCell;

use sourcier_engine::models::Completion;

use super::*;

fn events(all: Vec<Value>) -> Response {
    Response::Events(Box::new(all.into_iter().map(|event| event.as_str().map_or(event.to_string(), str::to_owned))))
}

fn delta(delta: Value) -> Value {
    json!({"choices": [{"delta": delta}], "usage": null})
}

/// The outcome of a streamed call, and the parts that were seen on the way.
async fn streamed(server: &Server, preset: Preset) -> (sourcier_engine::Result<Completion>, Vec<Value>) {
    let parts = RefCell::new(Vec::new());
    let on_part = |so_far: &Value| parts.borrow_mut().push(so_far.clone());
    (connect(server, preset, "m").complete_in_parts(&prompt(), Some(on_part)).await, parts.take())
}

#[tokio::test]
async fn a_stream_gives_its_parts_and_then_what_a_whole_reply_would() {
    const PIECES: [&str; 3] = [r#"{"no"#, r#"tes": [""#, r#"a"]}"#];
    let chat = |piece: fn(&str) -> Value| {
        let usage = json!({"choices": [], "usage": {"prompt_tokens": 70, "completion_tokens": 9}});
        let end = [json!({"choices": [{"delta": {}, "finish_reason": "stop"}]}), usage, json!("[DONE]")];
        let thought = delta(json!({"reasoning_content": "A list: [1]"}));
        [vec![thought], PIECES.map(|text| delta(piece(text))).to_vec(), end.to_vec()].concat()
    };
    let anthropic = |field: &str| {
        let start = json!({"type": "message_start", "message": {"usage": {"input_tokens": 70, "output_tokens": 1}}});
        let thought = json!({"type": "content_block_delta", "delta": {"thinking": "A list: [1]"}});
        let pieces = PIECES.map(|text| json!({"type": "content_block_delta", "delta": {field: text}}));
        let usage = json!({"input_tokens": null, "output_tokens": 9});
        let end = json!({"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": usage});
        [vec![start, json!({"type": "ping"}), thought], pieces.to_vec(), vec![end]].concat()
    };
    for (preset, sent) in [
        (Preset::Openai, chat(|text| json!({"content": text}))),
        (Preset::Mistral, chat(|text| json!({"content": [{"type": "text", "text": text}]}))),
        (Preset::Gemini, chat(|text| json!({"tool_calls": [{"index": 0, "function": {"arguments": text}}]}))),
        (Preset::Anthropic, anthropic("text")),
        (Preset::Anthropic, anthropic("partial_json")),
    ] {
        let server = serve(json!({}), move |_| events(sent.clone()));
        let (completion, parts) = streamed(&server, preset).await;
        let Completion { answer: given, cut_short, spent } = completion.unwrap();
        assert_eq!((given, cut_short, spent.input_tokens, spent.output_tokens), (answer(), false, 70, 9), "{preset:?}");
        assert_eq!(parts, [json!({"notes": []})]);
        let sent = &chats(&server)[0];
        assert_eq!(sent["stream"], true);
        assert_eq!(sent["stream_options"].is_null(), matches!(preset, Preset::Anthropic | Preset::Mistral));
    }
}

#[tokio::test]
async fn a_stream_that_goes_wrong_names_the_cause() {
    let start = || delta(json!({"role": "assistant", "content": ""}));
    let long = delta(json!({"content": " ".repeat(1 << 20)}));
    for (sent, cause) in [
        (vec![start()], Cause::ConnectionLost),
        (vec![start(), json!({"error": {"code": 429, "message": "Slow down"}})], Cause::RateLimited),
        (vec![start(), json!({"type": "error", "error": {"type": "overloaded_error"}})], Cause::ServerError),
        (vec![start(), json!({"choices": [{"delta": {}, "finish_reason": "error"}]})], Cause::ServerError),
        (vec![long; 49], Cause::TooLarge),
    ] {
        let server = serve(json!({}), move |_| events(sent.clone()));
        assert_eq!(streamed(&server, Preset::Openrouter).await.0.unwrap_err().code, cause);
    }
}

#[tokio::test]
async fn a_server_that_will_not_stream_is_asked_for_a_whole_reply() {
    for wording in ["Your organization must be verified to stream this model.", "Unknown field stream_options", "No."] {
        let server =
            serve(json!({}), move |sent| if sent["stream"] == true { refusal(400, wording) } else { says(ANSWER) });
        assert_eq!(streamed(&server, Preset::Openai).await.0.unwrap().answer, answer());
        let sent = chats(&server);
        assert!(sent.len() == 2 && sent[1]["stream_options"].is_null() && sent[1]["store"] == false, "{wording}");
    }
}
