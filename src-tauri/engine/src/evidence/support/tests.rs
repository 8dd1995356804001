use super::*;
use crate::evidence::passages::tests::{cut, source_of};

/// What is missing when the claim cites the page's first passage.
fn missing(claim: &str, page: &str) -> Vec<String> {
    let found = support(claim, &cut(page)[..1]);
    assert_eq!(support_within(&found.text, &found.passages).missing, found.missing, "{claim}");
    found.missing
}

fn passes(claim: &str, page: &str) -> bool {
    missing(claim, page).is_empty()
}

#[test]
fn a_changed_scale_fails_and_another_notation_passes() {
    assert_eq!(missing("The city has 4.2 billion people.", "The city has 4.2 million people."), ["4.2 billion"]);
    assert!(passes("The city has 4.2 million people.", "La ville compte 4,2 millions d'habitants."));
    assert!(passes("The city has 4.2 million people.", "La ville compte 4 200 000 habitants."));
    assert_eq!(support("It cost $5.", &[]).missing, ["$5"]);
}

#[test]
fn a_header_or_caption_gives_its_cells_a_scale_and_unit() {
    let table = "| Firm | Sales (€ million) | Share (%) | Power (GW) |\n| Alpha | 4.2 | 31 | 7 |";
    assert!(passes("Alpha sold €4.2 million, a share of 31%, and has 7 GW.", table));
    assert_eq!(
        missing("Alpha sold $4.2 million, or €31 million, and has 7 MW.", table),
        ["$4.2 million", "€31 million", "7 MW"]
    );
    let long =
        cut(&format!("In millions of euros\n\n| Firm | 2023 |\n{}| Omega | 1850 |", "| Alpha | 4.2 |\n".repeat(100)));
    assert!(support_within("Omega sold €1.85 billion in 2023.", &long[1..]).missing.is_empty());
}

#[test]
fn the_title_headings_and_date_of_a_page_count() {
    let text = "# Results for 2021\n\nThe plant closed on Wednesday. Its dam opened in 1966.".to_owned();
    let published = NaiveDate::from_ymd_opt(2024, 3, 7);
    let cited =
        Passage::cut(&source_of(Document { title: "All 24 turbines".into(), text, published, ..Document::default() }));
    for claim in
        ["In 2021 there were 24 turbines.", "The plant closed in March 2024.", "The plant closed on 6 March 2024."]
    {
        assert_eq!(support(claim, &cited).missing, [""; 0], "{claim}");
    }
    assert_eq!(support("The plant closed on 5 March 2024.", &cited).missing, ["5 March 2024"]);
    assert_eq!(support("The dam opened in 2024.", &cited).missing, ["2024"]);
}

#[test]
fn support_elsewhere_is_cited_if_it_is_about_the_claim() {
    let page = "The barrage spans the estuary.\n\n# Machines\n\nThe barrage has 24 bulb turbines.\n\n\
        # Visits\n\nThe car park holds 30 coaches.";
    let found = support("The barrage has 24 bulb turbines.", &cut(page)[..1]);
    assert_eq!((found.missing.len(), &found.passages[..]), (0, &cut(page)[..2]));
    assert_eq!(support_within("The barrage has 24 bulb turbines.", &cut(page)[..1]).missing, ["24"]);
    assert_eq!(missing("The barrage has 30 bulb turbines.", page), ["30"]);
}

#[test]
fn a_day_takes_its_year_from_the_dateline() {
    let page = "The founder died on May 7 in Calgary.\n\n# About\n\nPosted May 10, 2018";
    assert!(passes("The founder died on 7 May 2018.", page));
    assert!(!passes("The founder died on 7 May 2017.", page));
    assert!(!passes("The founder died on 8 May 2018.", page));
}

#[test]
fn a_figure_borrowed_from_another_sentence_fails() {
    let page = "The Rance barrage has 24 bulb turbines. Tickets are sold at 30 kiosks. It pays 300 people.";
    assert_eq!(missing("The Rance barrage has 30 bulb turbines.", page), ["30"]);
    assert!(passes("The Rance barrage, with its bulb turbines, has a staff of 300.", page));
    assert_eq!(
        missing("The centre serves people aged 10–30.", "The centre serves people aged 10–24. It has 30 rooms."),
        ["30"]
    );
}

#[test]
fn small_number_words_need_only_go_uncontradicted() {
    assert!(passes("The two firms merged.", "Alpha merged with Beta."));
    assert_eq!(missing("She has five children.", "She lives with her three children."), ["five"]);
    assert_eq!(missing("The plant opened in March.", "The plant opened in June."), ["March"]);
}

#[test]
fn arithmetic_is_redone() {
    let cited = cut("Sales were 40 million in 2022 and 50 million in 2023. The margin went from 12% to 15%.");
    for (claim, working) in [
        ("Sales rose 25%, from 40 million to 50 million.", "(50 − 40) ÷ 40 = 25%"),
        ("Sales of 40 million and 50 million make 90 million.", "40 + 50 = 90 million"),
        ("At 50 million, sales were 1.25 times the earlier 40 million.", "50 ÷ 40 = 1.25"),
        ("The margin gained 3 percentage points, from 12% to 15%.", "15 − 12 = 3 percentage points"),
    ] {
        let found = support(claim, &cited);
        assert_eq!((found.missing, found.computed), (Vec::new(), vec![working.to_owned()]), "{claim}");
    }
    for claim in [
        "Sales rose 20%, from 40 million to 50 million.",
        "Sales rose 25%.",
        "Sales rose 50%, from 40 million to 60 million.",
    ] {
        assert!(!support(claim, &cited).missing.is_empty(), "{claim}");
    }
}

#[test]
fn quotation_marks_stay_only_around_the_words_of_the_source() {
    let cited = cut("The mayor called it a quiet success.\n\n# Later\n\nShe spoke of a lasting gift.");
    for (claim, text) in [
        ("The mayor's words were “a quiet success.”", "The mayor's words were “a quiet success.”"),
        ("She called it \"a triumph\" and 'a lasting gift'.", "She called it a triumph and 'a lasting gift'."),
        ("Elle parle d'« un triomphe ».", "Elle parle d'un triomphe."),
    ] {
        assert_eq!(support(claim, &cited[..1]).text, text);
    }
}

#[test]
fn a_whole_page_is_narrowed_to_what_matches() {
    let filler = "Visitors may walk along the shore.\n".repeat(300);
    let page = format!("The car park holds 30 coaches.\n{filler}The barrage has 24 turbines.\n{filler}");
    let found = check_against_text("The barrage has 24 turbines.", &page);
    assert!(found.missing.is_empty());
    assert!(found.passages.iter().map(|passage| passage.range.len()).sum::<usize>() <= MOST_EVIDENCE_CHARACTERS);
    assert_eq!(check_against_text("The barrage has 30 turbines.", &page).missing, ["30"]);
    assert_eq!(check_against_text("The barrage has 24 turbines.", "").missing, ["24"]);
}
