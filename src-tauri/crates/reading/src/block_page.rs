//! Recognises what a site sends in place of a page. Only short texts qualify, so an article about captchas is safe.

use std::sync::LazyLock;

use regex::Regex;
use sourcier_text::{fold, one_line, word_count};
use sourcier_types::{Failure, Result, failure, source::Document};

pub fn check(document: &Document) -> Result<()> {
    if document.text.len() > 4_000 {
        return Ok(());
    }
    let words = word_count(&document.text);
    let folded = |text: &str| one_line(&fold(text)).replace('’', "'");
    let (title, text) = (folded(&document.title), folded(&document.text));
    let opening = document.text.lines().next().map(|line| folded(line.trim_start_matches('#'))).unwrap_or_default();
    let is_blocked = words < 250 && (HEADLINE.is_match(&title) || HEADLINE.is_match(&opening))
        || words < 150 && CHALLENGE.is_match(&text)
        || words < 50 && DEMAND.is_match(&text);
    if is_blocked { Err(failure()) } else { Ok(()) }
}

pub fn failure() -> Failure {
    failure!(BlockPage, block_page)
}

/// A whole title or first line, folded.
static HEADLINE: LazyLock<Regex> = LazyLock::new(|| {
    let headlines = [
        "just a moment|one moment,? please|attention required|access (?:is )?denied|403 forbidden",
        "access to this page has been denied|pardon our interruption|are you a (?:robot|human)|robot check",
        "human verification|request (?:rejected|blocked)|too many requests|(?:log|sign) ?in(?: required)?",
        "before you continue(?: to .*)?|we value your privacy",
        "un instant|acces refuse|avant de continuer|zugriff verweigert|bevor sie (?:zu .* )?weitergehen",
        "acceso denegado|un momento|访问被拒绝|安全验证|请稍候",
    ];
    Regex::new(&format!(r"^(?:{})(?:[.!?](?: .*)?|[.!?]*| [|-] .*)$", headlines.join("|"))).unwrap()
});

/// Words that a challenge addresses to its visitor.
static CHALLENGE: LazyLock<Regex> = LazyLock::new(|| {
    let phrases = [
        "(?:verify|verifying|confirm|prove|make sure) (?:that )?you(?: a|')re (?:a |not a )?(?:human|robot|bot)",
        "checking (?:your browser|if the site connection is secure)|review the security of your connection",
        "enable (?:javascript|js) and (?:cookies|disable any ad ?blocker)|unusual (?:traffic|activity) from your",
        "complete the (?:security check|captcha)|(?:sorry|why have i been|you have been),? (?:you have been )?blocked",
        "you don't have permission to access|cloudflare ray id|incapsula incident id|made us think you were a bot",
        "vous (?:etes (?:un )?humain|n'etes pas un robot)|sie (?:ein mensch|kein roboter) sind|eres (?:un )?humano",
        "请完成安全验证|您是真人",
    ];
    Regex::new(&phrases.join("|")).unwrap()
});

/// Words that also stand at the foot of real pages, and so count only where there is little else.
static DEMAND: LazyLock<Regex> = LazyLock::new(|| {
    let phrases = [
        "(?:please|need to|must) (?:enable|turn on) (?:javascript|cookies)|javascript is (?:required|disabled)",
        "(?:log ?in|sign in|subscribe|register|accept (?:all )?cookies) to (?:continue|read|view|access)",
        "you must be (?:logged|signed) in|^we use cookies|^this (?:web)?site uses cookies",
        "veuillez activer (?:le )?javascript|connectez-vous pour|aktivieren sie javascript",
    ];
    Regex::new(&phrases.join("|")).unwrap()
});
