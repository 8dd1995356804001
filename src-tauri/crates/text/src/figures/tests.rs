use fastrand::Rng;

use super::*;

/// Whether the claim has figures, and the source bears out each.
fn bears_out(source: &str, claim: &str) -> bool {
    let (claimed, found) = (figures(claim), Notation::of(source).mentions(source));
    assert!(!claimed.is_empty(), "no figure in {claim:?}");
    claimed.iter().all(|figure| found.iter().any(|other| figure.is_supported_by(other)))
}

/// Each line is a source, `=>` or `=/>`, and a claim.
fn assert_all(lines: &str) {
    let is_wrong = |line: &&str| match line.split_once(" => ") {
        Some((source, claim)) => !bears_out(source, claim),
        None => line.split_once(" =/> ").is_none_or(|(source, claim)| bears_out(source, claim)),
    };
    assert_eq!(lines.lines().map(str::trim).filter(is_wrong).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_figure_spans_its_sign_scale_and_unit() {
    let text = "In 2023 it lost -$4.2bn, or 12.5 %, on 3 May 2024 [7].";
    let found: Vec<_> = figures(text).into_iter().map(|figure| (&text[figure.range], figure.unit)).collect();
    let expected = [
        ("2023", Unit::Date),
        ("-$4.2bn", Unit::Currency("USD")),
        ("12.5 %", Unit::Percent),
        ("3 May 2024", Unit::Date),
    ];
    assert_eq!(found, expected);
}

#[test]
fn ways_of_writing_a_number_are_equal() {
    let ways = "4.2 million; 4,2 millions; 4 200 000; 4\u{202f}200\u{202f}000; 4.200.000; 4,200,000; 4,2 Mio.; 420万; \
        四百二十万; 4.2M; 4'200'000; 42,00,000; 42 lakh; ４２０万; ٤٢٠٠٠٠٠; ४२,००,०००; ๔,๒๐๐,๐๐๐; 4,2 млн; \
        four million two hundred thousand";
    for source in ways.split("; ") {
        for claim in ways.split("; ") {
            assert!(bears_out(source, claim), "{source} => {claim}");
        }
        assert!(!bears_out(source, "4.2 billion") && !bears_out(source, "4.3 million"), "{source}");
    }
}

#[test]
fn number_words_are_read() {
    assert_all(
        "douze => twelve
        zwölf => 12
        quatre-vingt-douze => 92
        zweihundertvierundzwanzig => 224
        two hundred and five => 205
        two hundred thousand => 200,000
        half a million => 500,000
        two and a half million => 2.5 million
        the twenty-first time => the 21st time
        百分之五 => 5%
        1亿2000万 => 120 million
        4.2万亿 => 4.2 trillion
        two thirds => 67%
        twelve =/> thirteen",
    );
}

#[test]
fn units_and_signs_matter() {
    assert_all(
        "$4.2bn => 4,2 milliards de dollars
        4,2 Mrd. Euro => €4.2 billion
        42亿美元 => US$4.2 billion
        $5 =/> €5
        5 million =/> $5 million
        A$5 =/> US$5
        a $5 fee => US$5
        5% =/> 5
        5 =/> 5%
        5% =/> 5 percentage points
        50 basis points => 0.5 percentage points
        4.2 GW =/> 4.2 MW
        4.2 GW => 4,200 MW
        -3% => it fell 3%
        a 3% drop => −3%
        -3% =/> it rose 3%
        -3% =/> it fell to 3%
        3% =/> -3%
        $4.2 million => Revenue ($ million): 4.2",
    );
}

#[test]
fn a_qualified_dollar_and_a_bound_must_be_kept() {
    assert_all(
        "HK$300 million =/> $300 million
        $300 million => HK$300 million
        US$300 million => $300 million
        300元 => ¥300
        fewer than 500 =/> more than 500
        more than 500 =/> fewer than 500
        no fewer than 500 => at least 500
        more than 4.8 million => nearly 5 million",
    );
}

#[test]
fn tenths_and_scales_joined_to_a_currency_are_read() {
    assert_all(
        "30% => 约三成
        30% =/> 约五成
        七成半 => 75%
        4.200 TEUR => 4,2 Mio. €
        TEUR 4.200 => 4,2 Mio. €
        420 T€ => €420,000
        42 MEUR => €42 million
        420 TEUR =/> €420",
    );
}

#[test]
fn the_language_settles_ambiguous_forms() {
    assert_all(
        "Die Stadt hat 1.234 Einwohner und ist sehr alt. => The town has 1,234 people.
        The rate was 1.234 at the close. =/> The rate was 1,234 at the close.
        Die Schulden liegen bei einer Billion und steigen. => The debt is 1 trillion.
        1.234 => The town has 1,234 people.",
    );
}

#[test]
fn only_honest_rounding_passes() {
    assert_all(
        "4,187,000 => 4.2 million
        4,187,000 => 4,200,000
        4,187,000 => about 4 million
        4,187,000 => more than 4 million
        4,187,000 =/> more than 4.2 million
        4,187,000 =/> 4.1 million
        4.2 million =/> 4,187,000
        4,400,000 =/> 4,000,000
        96 => nearly 100
        96 =/> 100
        140 =/> about 100
        in 2003 =/> around 2000
        in 2019 =/> about 2,000 people",
    );
}

#[test]
fn ranges_share_what_is_written_once() {
    assert_all(
        "4-5 million => from 4 million to 5 million
        $4–5 million => $5 million
        4-5 million =/> 4
        10, 20 and 30% => 10%
        from 500 to 2 million => 500
        1914–18 => from 1914 to 1918
        1999/00 => 2000
        3–5 May 2020 => May 3, 2020",
    );
}

#[test]
fn dates_match_across_formats_and_languages() {
    let ways = "26 November 1966; Nov. 26, 1966; November 26th, 1966; 1966-11-26; 26/11/1966; 11/26/1966; 26.11.1966; \
        26 novembre 1966; 26. November 1966; 26 de noviembre de 1966; 26 ноября 1966; 1966年11月26日; \
        一九六六年十一月二十六日";
    for source in ways.split("; ") {
        for claim in ways.split("; ").chain(["November 1966", "1966", "the 1960s", "the 20th century", "XXe siècle"]) {
            assert!(bears_out(source, claim), "{source} => {claim}");
        }
        for claim in ["27 November 1966", "26 October 1966", "1967", "the 1970s", "the 19th century"] {
            assert!(!bears_out(source, claim), "{source} =/> {claim}");
        }
    }
    assert_all("1966 =/> November 1966\n15:30 => 3:30 pm\n3:30 am =/> 3:30 pm");
}

#[test]
fn digits_in_names_are_neither_negative_nor_counts() {
    assert_all(
        "Covid-19 => COVID-19
        GPT 4 => GPT-4
        GPT-3 =/> GPT-4
        B-52 =/> F-52
        COVID-19 =/> 19 people
        the third quarter => Q3",
    );
    assert_eq!(figures("the B-52")[0].value, 52.0);
}

fn written(value: u64, rng: &mut Rng) -> String {
    let digits = value.to_string();
    let mark = rng.choice(["", ",", ".", " ", "\u{a0}", "\u{202f}", "'"]).unwrap();
    let zero = rng.choice([0x30, 0x660, 0x966, 0xe50, 0xff10]).unwrap();
    let digit = |(index, digit): (usize, char)| {
        let mark = if index > 0 && (digits.len() - index).is_multiple_of(3) { mark } else { "" };
        format!("{mark}{}", char::from_u32(zero + digit.to_digit(10).unwrap()).unwrap())
    };
    digits.chars().enumerate().map(digit).collect()
}

#[test]
fn any_number_matches_itself_in_any_style_and_not_its_neighbour() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let length = rng.u32(1..11);
        // Neither it nor its neighbour ends in a zero, which could be rounding.
        let value = rng.u64(..10_u64.pow(length)) * 10 + rng.u64(1..9);
        let source = written(value, &mut rng);
        let (same, next) = (written(value, &mut rng), written(value + 1, &mut rng));
        assert!(bears_out(&source, &same), "{source} => {same}");
        assert!(!bears_out(&source, &next), "{source} =/> {next}");
    }
}

#[test]
fn any_rounding_to_three_digits_passes_at_its_own_scale_only() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..200 {
        let value = rng.u64(1_000_000..9_000_000);
        let (source, rounded) = (written(value, &mut rng), format!("{:.2}", value as f64 / 1e6));
        assert!(bears_out(&source, &format!("{rounded} million")), "{source} => {rounded}");
        assert!(!bears_out(&source, &format!("{rounded} billion")), "{source} =/> {rounded}");
    }
}

#[test]
fn any_jumble_gives_ordered_ranges_on_character_boundaries() {
    let pieces: Vec<&str> =
        "0|1|12|000|2019|99999999999|٣|,|.|-|–|/|:|'| | |\n|(|)|%|$|€|万|十|三|点|年|月|May|sept|one|\
        hundred|and|a|half|million|m|e|s|century|XIX|Q|tausend|minus|é"
            .split('|')
            .collect();
    let mut rng = Rng::with_seed(3);
    let notation = Notation::of("");
    for _ in 0..5000 {
        let text: String = (0..rng.usize(..14)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        let found = notation.mentions(&text);
        assert!(found.is_sorted_by_key(|figure| figure.range.start), "{text:?}");
        for figure in &found {
            assert!(text.get(figure.range.clone()).is_some_and(|shown| !shown.is_empty()), "{text:?}");
            assert!(figure.is_supported_by(figure), "{text:?}");
        }
    }
}
