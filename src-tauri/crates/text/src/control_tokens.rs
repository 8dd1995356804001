//! The one list of the tokens that steer a chat model, as patterns.

/// The tokens of chat templates that ordinary text has no use for.
pub const CONTROL_TOKENS: &str = concat!(
    r"[<＜][|｜][^<>＜＞\s]+[>＞]|[<＜][^<>＜＞\s]+[|｜][>＞]|\[\|[a-z_]+\|\]",
    r"|<</?sys>>|◁/?think▷|\]~!?b[\[\]]|\[e~\[",
    r"|\[/?(?:inst|system_prompt|available_tools|tool_[a-z]+|call_id|think|[gs]mask)\]",
    r"|</?(?:think|thinking|im_start|im_end|im_sep|endoftext|(?:start|end|begin|beginning)_of_[a-z_]+",
    r"|(?:start_|end_)?(?:tool|function)_(?:call|response|result|output)s?|function=[a-z0-9_.-]*|arg_key|arg_value",
    r"|(?:extra_id_|special_|unused)[0-9]+|(?:seed|minimax):[a-z_]+)>",
);

/// Control tokens to some models, but also HTML, or a manual's placeholders.
pub const ORDINARY_TAGS: &str = concat!(
    r"</?(?:s|bos|eos|pad|unk|cls|sep|mask|sop|eop|system|user|human|assistant|role|tools?|thought|reasoning)>",
    r"|(?-i:\[(?:CLS|SEP|BOS|EOS|PAD|MASK|ARGS|IMG|PREFIX|MIDDLE|SUFFIX)\])",
);

/// The start of a turn, with the name of who speaks.
pub const TURN_OPENS: &str =
    r"<\|(?:im_start|start|start_header_id)\|>(?:system|user|assistant)|<start_of_turn>(?:user|model)";

/// Between these two a model reasons, before it answers.
pub const REASONING_OPENS: &str = r"[<\[◁](?:think|thinking|thought|reasoning|seed:think)[>\]▷]|<\|channel\|>analysis";
pub const REASONING_CLOSES: &str =
    r"[<\[◁]/(?:think|thinking|thought|reasoning|seed:think)[>\]▷]|<\|channel\|>final(?:<\|message\|>)?";
