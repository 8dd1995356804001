use super::*;
use crate::passages::tests::{cut, source_of};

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
    assert!(!passes("The founder died on 7 May 2017.", &format!("{page}\n\n# Work\n\nThe founder retired in 2017.")));
    assert!(passes("The dam opened on 7 May 1966.", "Posted May 10, 2016\n\nWork ended in 1966. It opened on May 7."));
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
    let page = "The five judges meet at the Harbour Chess Open 4.";
    assert_eq!(missing("It is the Harbour Chess Open 5.", page), ["5"]);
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
fn rates_products_shares_and_spans_are_redone() {
    for (claim, page, right, wrong, working) in [
        (
            "The margin rose #, from 10.5% to 12%.",
            "It went from 10.5% to 12%.",
            "150 basis points",
            "15 basis points",
            "(12 − 10.5) × 100 =",
        ),
        (
            "Sales went from 100 in 2020 to 200 in 2024, a compound rate of #.",
            "It sold 100 in 2020 and 200 in 2024.",
            "19%",
            "25%",
            "(200 ÷ 100)^(1/4) − 1 ≈",
        ),
        ("The 2,000 licences at $50 cost #.", "It bought 2,000 licences at $50.", "$100,000", "$10,000", "2000 × 50 ="),
        (
            "The firm says that 25% of the 1,200 staff are remote, which is # people.",
            "It has 1,200 staff, and 25% are remote.",
            "300",
            "400",
            "25% × 1200 =",
        ),
        ("It ran for # years, from 1966 to 2024.", "It opened in 1966 and shut in 2024.", "58", "59", "2024 − 1966 ="),
        ("Revenue changed by #, from $40m to $50m.", "It was $40m and is $50m.", "25%", "80%", "(50 − 40) ÷ 40 ="),
    ] {
        let found = support(&claim.replace('#', right), &cut(page));
        assert_eq!((found.missing, found.computed), (Vec::new(), vec![format!("{working} {right}")]), "{claim}");
        assert_eq!(missing(&claim.replace('#', wrong), page), [wrong]);
    }
}

#[test]
fn a_figure_must_come_from_the_row_and_column_that_the_claim_names() {
    let firms = "| Company | Revenue |\n| Acme | $40 million |\n| Borel | $50 million |\n| Total | $90 million |";
    assert_eq!(missing("Company: Acme; Revenue: $50 million", firms), ["$50 million"]);
    assert!(passes("Company: Borel; Revenue: $50 million", firms));
    assert!(passes("Acme made $40 million and its rival $50 million.", firms));
    assert!(passes("Acme and Borel made $90 million together.", firms));

    let by_row = "| Year | Revenue (€ million) |\n| 2023 | 44 |\n| 2024 | 52 |";
    assert_eq!(missing("Year: 2023; Revenue: €52 million", by_row), ["€52 million"]);
    assert!(passes("Since 2023 it has reached €52 million.", by_row));

    let by_column = "| $ million | 2024 | 2023 |\n| Revenue | 391,035 | 383,285 |";
    assert_eq!(missing("Revenue was $383 billion in 2024.", by_column), ["$383 billion"]);
    assert!(passes("Revenue was $391 billion in 2024, up from $383 billion.", by_column));
}

#[test]
fn another_quarter_or_half_of_the_year_fails() {
    assert_eq!(missing("Sales peaked in H1 2024.", "Sales peaked in the second half of 2024."), ["H1"]);
    assert!(passes("Sales peaked in H2 2024.", "Sales peaked in the second half of 2024."));
    assert!(!passes("2024年第二季度收入为51亿美元。", "In Q3 2024 revenue was $5.1 billion."));
    assert!(passes("2024年第三季度收入为51亿美元。", "In Q3 2024 revenue was $5.1 billion."));
    assert!(passes("Sales rose in Q1.", "In the months to March 31 sales rose, after a weak fourth quarter."));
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
