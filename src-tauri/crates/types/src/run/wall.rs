use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Cause, Message, message};

/// What stopped research.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Wall {
    Calls,
    Steps,
    Clock,
    Tokens,
    Money,
    /// The search provider's quota is spent.
    Quota,
    /// The analyst pressed "Write now with what you have".
    WriteNow,
}

impl Wall {
    /// Of a run that met this wall before it had any evidence.
    pub fn cause(self) -> Cause {
        match self {
            Self::Quota => Cause::OutOfCredit,
            Self::WriteNow => Cause::NoEvidence,
            _ => Cause::LimitReached,
        }
    }

    /// A clause that can follow "when".
    pub fn message(self) -> Message {
        match self {
            Self::Calls => message!(wall_calls),
            Self::Steps => message!(wall_steps),
            Self::Clock => message!(wall_clock),
            Self::Tokens => message!(wall_tokens),
            Self::Money => message!(wall_money),
            Self::Quota => message!(wall_quota),
            Self::WriteNow => message!(wall_write_now),
        }
    }

    /// The same in English.
    pub fn reason(self) -> &'static str {
        use Wall::*;
        static REASONS: LazyLock<[String; 7]> = LazyLock::new(|| {
            [Calls, Steps, Clock, Tokens, Money, Quota, WriteNow].map(|wall| wall.message().to_string())
        });
        &REASONS[self as usize]
    }
}
